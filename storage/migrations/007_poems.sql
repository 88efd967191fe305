-- The poems that a person has been sent: the composer avoids their phrases, and their buttons find them here.
CREATE TABLE poems (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    chat TEXT NOT NULL,  -- the platform and chat where it was shown
    poem TEXT NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX poems_by_person ON poems (person_id, id);
