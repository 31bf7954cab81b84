-- Released schemas never change: a later one is a further script in database.rs.

CREATE TABLE histories (
    id INTEGER PRIMARY KEY,
    is_play INTEGER NOT NULL,
    -- Identifies the puzzle being solved, whatever its file is called.
    content_key TEXT,
    path BLOB,
    -- SHA-256 of the file as it was last read or written.
    file_hash TEXT,
    head INTEGER NOT NULL DEFAULT 0,
    current INTEGER NOT NULL DEFAULT 0,
    saved INTEGER,
    -- Milliseconds since 1970.
    updated INTEGER NOT NULL,
    -- JSON that undo leaves alone, such as the help a solver took.
    record TEXT,
    seconds INTEGER NOT NULL DEFAULT 0,
    is_solved INTEGER NOT NULL DEFAULT 0,
    -- JSON for the library, derived from the current frame.
    summary TEXT
);
CREATE INDEX histories_by_path ON histories (path);
CREATE INDEX histories_by_hash ON histories (file_hash);
CREATE INDEX histories_by_content ON histories (content_key);

CREATE TABLE frames (
    history INTEGER NOT NULL,
    id INTEGER NOT NULL,
    older INTEGER,
    depth INTEGER NOT NULL,
    change_type INTEGER NOT NULL,
    stage INTEGER NOT NULL,
    is_typing INTEGER NOT NULL,
    label TEXT NOT NULL,
    time INTEGER NOT NULL,
    same_type_since INTEGER NOT NULL,
    fold INTEGER NOT NULL,
    fold_since INTEGER NOT NULL,
    abandoned_steps INTEGER NOT NULL,
    name TEXT,
    -- Keyed data, as a JSON object.
    data TEXT,
    -- CRC-32 of the encoded puzzle.
    checksum INTEGER NOT NULL,
    -- Against the older frame's encoded puzzle. NULL if this frame has a snapshot.
    delta BLOB,
    PRIMARY KEY (history, id)
) WITHOUT ROWID;
CREATE INDEX frames_by_depth ON frames (history, depth);
CREATE INDEX versions ON frames (history) WHERE abandoned_steps > 0 OR name IS NOT NULL;

CREATE TABLE snapshots (
    history INTEGER NOT NULL,
    frame INTEGER NOT NULL,
    -- The encoded puzzle, in zlib format.
    body BLOB NOT NULL,
    PRIMARY KEY (history, frame)
);

-- Folders added to the library, and what was last seen in them.
CREATE TABLE folders (path BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE folder_files (
    path BLOB PRIMARY KEY,
    -- Size and modification time, which say when to read the file again.
    stamp TEXT NOT NULL,
    content_key TEXT,
    -- NULL if the file is not a puzzle.
    summary TEXT
);
