-- A channel or thread. NULL settings or gms mean "as the parent channel".
CREATE TABLE tables (
    channel_id INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    parent_id  INTEGER,
    settings   TEXT,
    gms        TEXT,
    seed       BLOB    NOT NULL,           -- of the bot's dice; undo never touches it
    revision   INTEGER NOT NULL DEFAULT 0, -- numbers steps, and is never reused
    stop       INTEGER NOT NULL DEFAULT 0, -- what buttons belong to, and is never reused
    fight      INTEGER NOT NULL DEFAULT 0, -- the current or last fight's number
    tracker    TEXT,
    doomed_at  REAL                        -- when its channel or server was lost
);
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX doomed_tables ON tables (doomed_at) WHERE doomed_at IS NOT NULL;

CREATE TABLE fights (
    channel_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    guild_id   INTEGER NOT NULL,
    state      TEXT    NOT NULL,
    PRIMARY KEY (channel_id, number)
);

-- What one command did. A player's commands are kept, so that undo can apply them again.
CREATE TABLE steps (
    channel_id INTEGER NOT NULL,
    fight      INTEGER NOT NULL,
    revision   INTEGER NOT NULL,
    guild_id   INTEGER NOT NULL,
    round      INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    commands   TEXT,
    events     TEXT    NOT NULL,
    unshown    INTEGER NOT NULL,
    PRIMARY KEY (channel_id, fight, revision),
    FOREIGN KEY (channel_id, fight) REFERENCES fights ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX unshown_steps ON steps (channel_id, fight, revision) WHERE unshown;

-- The fight just before each of the GM's last steps. A NULL state is "before it began".
CREATE TABLE snapshots (
    channel_id INTEGER NOT NULL,
    fight      INTEGER NOT NULL,
    revision   INTEGER NOT NULL,
    guild_id   INTEGER NOT NULL,
    state      TEXT,
    PRIMARY KEY (channel_id, revision),
    FOREIGN KEY (channel_id, fight) REFERENCES fights ON DELETE CASCADE
);

CREATE TABLE characters (
    channel_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    key        TEXT    NOT NULL,
    guild_id   INTEGER NOT NULL,
    sheet      TEXT    NOT NULL,
    -- The last fight that they entered, and whether they are still in it.
    fought_at  INTEGER REFERENCES tables ON DELETE SET NULL,
    fight      INTEGER,
    fighting   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (channel_id, key)
);
CREATE INDEX characters_by_fight ON characters (fought_at);

CREATE TABLE prepared (
    channel_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    key        TEXT    NOT NULL,
    guild_id   INTEGER NOT NULL,
    name       TEXT    NOT NULL,
    foes       TEXT    NOT NULL,
    PRIMARY KEY (channel_id, key)
);

-- Facts about the bot as a whole.
CREATE TABLE notes (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
