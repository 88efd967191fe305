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
