-- Times are Unix seconds. Every JSON column carries its own "version".
-- Ids that appear in buttons are AUTOINCREMENT, so an old button never reaches a new row.

CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

INSERT INTO facts VALUES ('installation', lower(hex(randomblob(4))));

CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    platform_id TEXT NOT NULL,
    name TEXT NOT NULL,
    role TEXT NOT NULL DEFAULT 'stranger' CHECK (role IN ('revoked', 'stranger', 'member', 'teacher', 'owner')),
    admitted_through TEXT,  -- the group in which a stranger was last seen, while that group is admitted
    chosen_language TEXT,
    spoken_language TEXT,
    app_language TEXT,
    refused_at REAL,
    created_at REAL NOT NULL,
    UNIQUE (platform, platform_id)
);
CREATE INDEX people_by_role ON people (role, refused_at);

CREATE TABLE groups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    platform_id TEXT NOT NULL,
    title TEXT NOT NULL,
    admitted INTEGER NOT NULL DEFAULT 0,
    UNIQUE (platform, platform_id)
);

-- A chat keeps its first id everywhere else in this database.
CREATE TABLE moved_chats (
    platform TEXT NOT NULL,
    first_id TEXT NOT NULL,
    current_id TEXT NOT NULL,
    PRIMARY KEY (platform, first_id)
) WITHOUT ROWID;

CREATE TABLE sessions (
    key TEXT PRIMARY KEY,  -- one person in one chat and thread
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    agent TEXT NOT NULL,
    awaiting TEXT,
    state TEXT NOT NULL,
    updated_at REAL NOT NULL
);
CREATE INDEX sessions_by_person ON sessions (person_id);

CREATE TABLE turns (
    id INTEGER PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    session TEXT NOT NULL,
    asked TEXT NOT NULL,
    answered TEXT NOT NULL,
    private INTEGER NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX turns_by_session ON turns (session, id);
CREATE INDEX turns_by_person ON turns (person_id, id);

CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    job TEXT NOT NULL,
    steps TEXT NOT NULL,
    tokens INTEGER NOT NULL,
    seconds REAL NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX runs_by_person ON runs (person_id, created_at);

CREATE TABLE ratings (
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    helpful INTEGER NOT NULL,
    created_at REAL NOT NULL,
    PRIMARY KEY (run_id, person_id)
);
CREATE INDEX ratings_by_person ON ratings (person_id);

CREATE TABLE feedback (
    id INTEGER PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    text TEXT NOT NULL,
    created_at REAL NOT NULL
);
CREATE INDEX feedback_by_person ON feedback (person_id);

CREATE TABLE daily_requests (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    day TEXT NOT NULL,
    requests INTEGER NOT NULL,
    PRIMARY KEY (person_id, day)
) WITHOUT ROWID;

CREATE TABLE daily_usage (
    day TEXT PRIMARY KEY,
    tokens INTEGER NOT NULL,
    model_calls INTEGER NOT NULL,
    model_failures INTEGER NOT NULL
) WITHOUT ROWID;

-- A finished row keeps only its key and times: enough to spot a repeated delivery and to measure latency.
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    key TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'parked', 'done', 'set_aside')),
    sender TEXT,
    session TEXT,  -- whose /cancel withdraws it
    lane TEXT,
    payload TEXT,
    background INTEGER NOT NULL,
    overtakes INTEGER NOT NULL,
    edit INTEGER NOT NULL,
    file_bytes INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    crashes INTEGER NOT NULL DEFAULT 0,
    due_at REAL NOT NULL,
    finished_at REAL,
    UNIQUE (platform, key)
);
CREATE INDEX inbox_unfinished ON inbox (state, platform) WHERE state != 'done';
CREATE INDEX inbox_by_finish ON inbox (finished_at) WHERE finished_at IS NOT NULL;

-- One row a message part, deleted once it is sent.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    recipient TEXT,
    lane TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'held', 'failed')),
    address TEXT NOT NULL,
    payload TEXT NOT NULL,
    tag TEXT,
    background INTEGER NOT NULL,
    not_before REAL NOT NULL DEFAULT 0,
    created_at REAL NOT NULL
);
CREATE INDEX outbox_by_lane ON outbox (lane, state, id);
CREATE INDEX outbox_by_tag ON outbox (tag) WHERE tag IS NOT NULL;

CREATE TABLE queued_files (
    inbox_id INTEGER REFERENCES inbox ON DELETE CASCADE,
    outbox_id INTEGER REFERENCES outbox ON DELETE CASCADE,
    position INTEGER NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX queued_files_by_inbox ON queued_files (inbox_id);
CREATE INDEX queued_files_by_outbox ON queued_files (outbox_id);

CREATE TRIGGER finished_messages_drop_their_files AFTER UPDATE OF state ON inbox WHEN new.state = 'done'
BEGIN
    DELETE FROM queued_files WHERE inbox_id = new.id;
END;
