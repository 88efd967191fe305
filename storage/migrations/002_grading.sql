-- Several files sent together, which get one summary once all are marked.
CREATE TABLE essay_batches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    unfinished INTEGER NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX essay_batches_by_person ON essay_batches (person_id);

CREATE TABLE essays (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    batch_id INTEGER REFERENCES essay_batches ON DELETE CASCADE,
    position INTEGER NOT NULL,  -- in its batch
    name TEXT NOT NULL,  -- of its file
    topic TEXT NOT NULL,
    text TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('read', 'to_confirm', 'waiting', 'unreadable')),
    cause TEXT,  -- why it is waiting or unreadable
    cause_limit INTEGER NOT NULL,  -- the limit that it passed, if that is the cause
    passed_on INTEGER NOT NULL DEFAULT 0,  -- its writer has sent it to a teacher
    created_at REAL NOT NULL
);
CREATE INDEX essays_by_person ON essays (person_id, id);
CREATE INDEX essays_by_batch ON essays (batch_id, position) WHERE batch_id IS NOT NULL;

-- Scans and photos, which only a person can read.
CREATE TABLE essay_files (
    id INTEGER PRIMARY KEY,
    essay_id INTEGER NOT NULL REFERENCES essays ON DELETE CASCADE,
    name TEXT NOT NULL,
    media_type TEXT NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX essay_files_by_essay ON essay_files (essay_id);

-- A grade is never changed: marking an essay again adds a row.
CREATE TABLE grades (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    essay_id INTEGER NOT NULL REFERENCES essays ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    status TEXT NOT NULL,
    total REAL,
    result TEXT NOT NULL,
    rubric TEXT NOT NULL,
    engine TEXT NOT NULL,
    prompt_version TEXT NOT NULL,
    fingerprint TEXT,  -- of everything that decided the result; null if it must not be given again
    created_at REAL NOT NULL
);
CREATE INDEX grades_by_essay ON grades (essay_id, id);
CREATE INDEX grades_by_person ON grades (person_id, id);
CREATE INDEX grades_by_fingerprint ON grades (fingerprint) WHERE fingerprint IS NOT NULL;

CREATE TABLE rubrics (
    person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    rubric TEXT NOT NULL,
    created_at REAL NOT NULL
);
