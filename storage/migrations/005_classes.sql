-- Rows here belong to a class, so they do not go with a person: the class's teacher decides.

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    teacher_id INTEGER NOT NULL REFERENCES people,
    name TEXT NOT NULL,
    join_code TEXT NOT NULL UNIQUE,
    bind_code TEXT NOT NULL UNIQUE,
    zone TEXT NOT NULL,
    conversation INTEGER NOT NULL DEFAULT 1,
    self_grading INTEGER NOT NULL DEFAULT 1,
    chat TEXT,  -- the bound group or channel
    curriculum_id INTEGER REFERENCES curricula ON DELETE SET NULL,
    chosen_at REAL NOT NULL,  -- a teacher's commands apply to the class chosen last
    created_at REAL NOT NULL
);
CREATE INDEX classes_by_teacher ON classes (teacher_id);

CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    number TEXT NOT NULL DEFAULT '',
    email TEXT NOT NULL DEFAULT '',
    person_id INTEGER REFERENCES people,
    listed INTEGER NOT NULL DEFAULT 0,  -- by the teacher, rather than added by joining
    confirmed INTEGER NOT NULL DEFAULT 0,  -- the teacher vouches that this account is this pupil
    erasure_asked INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL,
    UNIQUE (person_id, class_id)
);
CREATE INDEX pupils_by_class ON pupils (class_id);

CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    topic TEXT NOT NULL,
    language TEXT NOT NULL,
    rubric TEXT NOT NULL,
    worksheet TEXT,  -- a copy of the exercise, with its key
    due_at REAL,
    published INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL
);
CREATE INDEX assignments_by_class ON assignments (class_id);

CREATE TABLE pupil_deadlines (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    due_at REAL,  -- an extension
    reminded INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (assignment_id, pupil_id)
) WITHOUT ROWID;
CREATE INDEX pupil_deadlines_by_pupil ON pupil_deadlines (pupil_id);

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER REFERENCES assignments ON DELETE CASCADE,  -- empty until the pupil says which
    pupil_id INTEGER REFERENCES pupils ON DELETE CASCADE,  -- empty until the teacher says whose
    sender_id INTEGER REFERENCES people ON DELETE SET NULL,
    uploaded INTEGER NOT NULL,  -- by the teacher
    label TEXT NOT NULL,
    text TEXT NOT NULL,
    unread TEXT,  -- why a machine could not read it
    sent_at REAL NOT NULL,
    replaced INTEGER NOT NULL DEFAULT 0,
    result TEXT,  -- the machine's grade before calibration, with its engine and prompt version
    run_id TEXT,
    welfare INTEGER NOT NULL DEFAULT 0,
    second_look TEXT,
    released_mark_id INTEGER,
    created_at REAL NOT NULL
);
CREATE INDEX submissions_by_assignment ON submissions (assignment_id, pupil_id);
CREATE INDEX submissions_by_pupil ON submissions (pupil_id);
CREATE INDEX submissions_by_sender ON submissions (sender_id);

CREATE TABLE submission_files (
    submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    media_type TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (submission_id, position)
);

-- The teacher's decisions, which are only ever added to. The latest is the mark.
CREATE TABLE marks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    change TEXT NOT NULL CHECK (change IN ('score', 'comment', 'approved', 'approved_in_bulk')),
    total REAL,
    scores TEXT NOT NULL,
    comment TEXT NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX marks_by_submission ON marks (submission_id, id);

-- Numbers fitted to a teacher's marks under one set of criteria. They hold no pupil's words.
CREATE TABLE calibrations (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    criteria TEXT NOT NULL,
    calibration TEXT NOT NULL,
    created_at REAL NOT NULL,
    PRIMARY KEY (person_id, criteria)
);
