-- A person has accounts. SQLite cannot drop a column that is part of a constraint, so `people` is made anew.

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    platform TEXT NOT NULL,
    platform_id TEXT NOT NULL,
    name TEXT NOT NULL,  -- as the platform shows it
    created_at REAL NOT NULL,
    UNIQUE (platform, platform_id)
);
CREATE INDEX accounts_by_person ON accounts (person_id);

INSERT INTO accounts (person_id, platform, platform_id, name, created_at)
SELECT id, platform, platform_id, name, created_at FROM people ORDER BY id;

CREATE TABLE new_people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    role TEXT NOT NULL DEFAULT 'stranger' CHECK (role IN ('revoked', 'stranger', 'member', 'teacher', 'owner')),
    admitted_through TEXT,  -- the group in which a stranger was last seen, while that group is admitted
    chosen_language TEXT,
    spoken_language TEXT,
    app_language TEXT,
    refused_at REAL,
    created_at REAL NOT NULL
);
INSERT INTO new_people
SELECT id, name, role, admitted_through, chosen_language, spoken_language, app_language, refused_at, created_at
FROM people;
DELETE FROM sqlite_sequence WHERE name = 'new_people';
INSERT INTO sqlite_sequence SELECT 'new_people', seq FROM sqlite_sequence WHERE name = 'people';
DROP TABLE people;
ALTER TABLE new_people RENAME TO people;
CREATE INDEX people_by_role ON people (role, refused_at);

-- What /link has issued. Only a hash of the code is kept.
CREATE TABLE link_codes (
    person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    digest TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL
);

-- A class has one lead teacher, in `classes.teacher_id`, and any number of these.
CREATE TABLE co_teachers (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people,
    created_at REAL NOT NULL,
    PRIMARY KEY (class_id, person_id)
) WITHOUT ROWID;
CREATE INDEX co_teachers_by_person ON co_teachers (person_id);

-- The class that a teacher's chat commands apply to.
CREATE TABLE chosen_classes (
    person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    created_at REAL NOT NULL
);
CREATE INDEX chosen_classes_by_class ON chosen_classes (class_id);
INSERT INTO chosen_classes SELECT teacher_id, id, max(chosen_at) FROM classes GROUP BY teacher_id;
ALTER TABLE classes DROP COLUMN chosen_at;

ALTER TABLE classes ADD COLUMN chat_platform TEXT;
ALTER TABLE classes ADD COLUMN usual_average REAL;
UPDATE classes SET chat_platform = (SELECT platform FROM accounts WHERE person_id = teacher_id) WHERE chat IS NOT NULL;

-- For a class that somebody other than its lead teacher has marked.
CREATE TABLE class_calibrations (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    criteria TEXT NOT NULL,
    calibration TEXT NOT NULL,
    created_at REAL NOT NULL,
    PRIMARY KEY (class_id, criteria)
);

ALTER TABLE pupils ADD COLUMN claimed_id INTEGER REFERENCES pupils ON DELETE SET NULL;
ALTER TABLE pupils ADD COLUMN asking_account TEXT NOT NULL DEFAULT '';
CREATE INDEX pupils_by_claim ON pupils (claimed_id) WHERE claimed_id IS NOT NULL;

ALTER TABLE assignments ADD COLUMN words INTEGER;
ALTER TABLE assignments ADD COLUMN own_numbers INTEGER NOT NULL DEFAULT 0;

CREATE TABLE assignment_files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    name TEXT NOT NULL,
    media_type TEXT NOT NULL,
    text TEXT NOT NULL,  -- what could be read of it, in which lifted passages are looked for
    data BLOB NOT NULL
);
CREATE INDEX assignment_files_by_assignment ON assignment_files (assignment_id);

-- A worksheet with one pupil's own numbers. It is kept, since a later release may draw other numbers.
CREATE TABLE pupil_sheets (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    worksheet TEXT NOT NULL,
    PRIMARY KEY (assignment_id, pupil_id)
);
CREATE INDEX pupil_sheets_by_pupil ON pupil_sheets (pupil_id);

ALTER TABLE submissions ADD COLUMN held INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN returned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN left_out TEXT NOT NULL DEFAULT '';
ALTER TABLE submissions ADD COLUMN marked_text TEXT;
ALTER TABLE submissions ADD COLUMN fingerprint TEXT;
ALTER TABLE submissions ADD COLUMN form_check TEXT;
ALTER TABLE submissions ADD COLUMN decided_draft TEXT;
ALTER TABLE submissions ADD COLUMN rubric TEXT;

ALTER TABLE grades ADD COLUMN draft TEXT;  -- the result on its sender's scale, as they were shown it

ALTER TABLE marks ADD COLUMN author_id INTEGER REFERENCES people ON DELETE SET NULL;
ALTER TABLE marks ADD COLUMN undone_at REAL;
CREATE INDEX marks_by_author ON marks (author_id, id);
UPDATE marks SET author_id = (
    SELECT teacher_id FROM submissions
    JOIN assignments ON assignments.id = assignment_id JOIN classes ON classes.id = class_id
    WHERE submissions.id = submission_id
);

-- Something that a person, or a class's group, is to be told. It goes with whatever it is about.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    person_id INTEGER REFERENCES people ON DELETE CASCADE,  -- empty for a class's group
    actor_id INTEGER REFERENCES people ON DELETE SET NULL,
    class_id INTEGER REFERENCES classes ON DELETE CASCADE,
    assignment_id INTEGER REFERENCES assignments ON DELETE CASCADE,
    pupil_id INTEGER REFERENCES pupils ON DELETE CASCADE,
    submission_id INTEGER REFERENCES submissions ON DELETE CASCADE,
    details TEXT NOT NULL,
    sent INTEGER NOT NULL DEFAULT 0,  -- to the outbox, where its parts are tagged with its id
    created_at REAL NOT NULL
);
CREATE INDEX notices_unsent ON notices (id) WHERE NOT sent;
CREATE INDEX notices_by_person ON notices (person_id, id);
CREATE INDEX notices_by_actor ON notices (actor_id);
CREATE INDEX notices_by_class ON notices (class_id);
CREATE INDEX notices_by_assignment ON notices (assignment_id);
CREATE INDEX notices_by_pupil ON notices (pupil_id);
CREATE INDEX notices_by_submission ON notices (submission_id);

CREATE TRIGGER withdrawn_notices_are_not_delivered AFTER DELETE ON notices
BEGIN
    DELETE FROM outbox WHERE tag = 'notice:' || old.id;
END;

-- Work that the classroom does by itself. A row is deleted when it is done, or with whatever it is about.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    assignment_id INTEGER REFERENCES assignments ON DELETE CASCADE,
    submission_id INTEGER REFERENCES submissions ON DELETE CASCADE,
    details TEXT NOT NULL,
    due_at REAL NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    crashes INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL
);
CREATE INDEX jobs_by_due ON jobs (due_at);
CREATE INDEX jobs_by_assignment ON jobs (assignment_id);
CREATE INDEX jobs_by_submission ON jobs (submission_id);

-- Class work that was queued in the inbox becomes jobs.
CREATE TEMP TABLE class_tasks AS
SELECT inbox.id, json_extract(payload, '$.task') AS task, json_extract(payload, '$.text') AS argument,
    due_at, person_id
FROM inbox LEFT JOIN accounts ON accounts.platform = inbox.platform AND platform_id = sender
WHERE state != 'done' AND background
    AND json_extract(payload, '$.task') IN ('work_mark', 'work_remind', 'work_announced', 'work_report');

INSERT INTO jobs (kind, submission_id, details, due_at, created_at)
SELECT 'mark', submissions.id, '{"version": 1}', due_at, due_at
FROM class_tasks JOIN submissions ON submissions.id = CAST(argument AS INTEGER)
WHERE task = 'work_mark' ORDER BY class_tasks.id;

INSERT INTO jobs (kind, assignment_id, details, due_at, created_at)
SELECT 'remind', assignments.id,
    json_object('version', 1, 'deadline', CAST(substr(argument, instr(argument, ':') + 1) AS INTEGER)),
    class_tasks.due_at, assignments.created_at
FROM class_tasks JOIN assignments ON assignments.id = CAST(argument AS INTEGER)
WHERE task = 'work_remind';

INSERT INTO jobs (kind, assignment_id, details, due_at, created_at)
SELECT iif(task = 'work_report', 'follow_release', 'follow_announcement'), assignments.id,
    json_object(
        'version', 1, 'teacher', person_id, 'tags', json_array(json_extract(argument, '$.tag')),
        'pupils', json(json_extract(argument, '$.pupils')),
        'notice', iif(json_extract(argument, '$.new'), 'work_set', 'deadline_moved')
    ),
    watches.due_at, json_extract(argument, '$.since')
FROM (SELECT * FROM class_tasks WHERE task IN ('work_announced', 'work_report')) AS watches
JOIN assignments ON assignments.id = iif(json_valid(argument), json_extract(argument, '$.assignment'), NULL);

DELETE FROM inbox WHERE id IN (SELECT id FROM class_tasks);
DROP TABLE class_tasks;
