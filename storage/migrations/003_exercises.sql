-- A row never changes: a new upload or a revision is a new row, so whatever points at one keeps its meaning.

CREATE TABLE curricula (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    title TEXT NOT NULL,
    shipped TEXT,  -- the name of an outline that comes with Homeroom
    payload TEXT,  -- or the sections of an upload
    created_at REAL NOT NULL,
    CHECK ((shipped IS NULL) != (payload IS NULL))
);
CREATE INDEX curricula_by_person ON curricula (person_id);

CREATE TABLE chosen_curricula (
    person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    curriculum_id INTEGER NOT NULL REFERENCES curricula ON DELETE CASCADE,
    created_at REAL NOT NULL
);
CREATE INDEX chosen_curricula_by_curriculum ON chosen_curricula (curriculum_id);

CREATE TABLE exercises (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    curriculum_id INTEGER REFERENCES curricula ON DELETE SET NULL,
    variant_of INTEGER REFERENCES exercises ON DELETE SET NULL,  -- on a version B, its version A
    payload TEXT NOT NULL,  -- every draft, check and review
    created_at REAL NOT NULL
);
CREATE INDEX exercises_by_person ON exercises (person_id);
CREATE INDEX exercises_by_curriculum ON exercises (curriculum_id);
CREATE INDEX exercises_by_original ON exercises (variant_of);
