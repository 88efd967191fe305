-- Each secret is kept only as its SHA-256 digest.

-- A link from chat or from the terminal. It signs in once.
CREATE TABLE sign_in_links (
    digest TEXT PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    expires_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX sign_in_links_by_person ON sign_in_links (person_id);

-- The code on a pupil's printed slip. It signs in until the teacher reissues it.
CREATE TABLE slips (
    pupil_id INTEGER PRIMARY KEY REFERENCES pupils ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    digest TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL
);
CREATE INDEX slips_by_person ON slips (person_id);

-- A browser that is signed in.
CREATE TABLE browsers (
    digest TEXT PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    expires_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX browsers_by_person ON browsers (person_id);

ALTER TABLE marks ADD COLUMN notes TEXT;  -- the teacher's notes on passages, and the suggestions that she dismissed

-- What a teacher has typed at the desk and not yet approved. It is no mark, and only she sees it.
CREATE TABLE mark_edits (
    submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    edits TEXT NOT NULL,
    saves INTEGER NOT NULL,
    created_at REAL NOT NULL,
    PRIMARY KEY (submission_id, person_id)
);
CREATE INDEX mark_edits_by_person ON mark_edits (person_id);

-- Remarks that a teacher has made, offered to her again.
CREATE TABLE banked_comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    text TEXT NOT NULL,
    uses INTEGER NOT NULL,
    created_at REAL NOT NULL,  -- when it was last used
    UNIQUE (person_id, text)
);

-- What a pupil has typed in a browser and not handed in. No teacher sees it.
CREATE TABLE unsent_work (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    typing TEXT NOT NULL,
    saves INTEGER NOT NULL,
    created_at REAL NOT NULL,
    PRIMARY KEY (assignment_id, person_id)
);
CREATE INDEX unsent_work_by_person ON unsent_work (person_id);
