-- One row for each practice question that a pupil finished. What they typed is not kept.
CREATE TABLE practice_results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    skill TEXT NOT NULL,
    difficulty INTEGER NOT NULL CHECK (difficulty BETWEEN 1 AND 3),
    score REAL NOT NULL CHECK (score BETWEEN 0 AND 1),  -- 1 unaided, 0.5 after a hint, 0 missed
    created_at REAL NOT NULL
);
CREATE INDEX practice_results_by_person ON practice_results (person_id, skill, id);
