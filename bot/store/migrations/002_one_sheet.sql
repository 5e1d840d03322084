-- A character's row is their one sheet, and a table has one history, in a fight or out of one.
-- one_sheet.py fills in what SQL cannot.

ALTER TABLE tables ADD COLUMN since INTEGER NOT NULL DEFAULT 0; -- prompts and forms from before this stop are void
ALTER TABLE tables ADD COLUMN posted INTEGER NOT NULL DEFAULT 0; -- the last revision that called for a new message
ALTER TABLE tables ADD COLUMN drawn INTEGER NOT NULL DEFAULT 0; -- the last that changed what the tracker shows
ALTER TABLE tables ADD COLUMN commands_only INTEGER NOT NULL DEFAULT 0; -- its server has the commands but not the bot
UPDATE tables SET posted = revision WHERE json_valid(tracker) AND json_extract(tracker, '$.stop') != stop;

-- Those of the last few minutes that changed anything, so that none is applied twice.
CREATE TABLE interactions (id INTEGER PRIMARY KEY);

ALTER TABLE steps RENAME TO old_steps;
DROP INDEX unshown_steps;
-- What one command did.
CREATE TABLE steps (
    channel_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    revision   INTEGER NOT NULL,
    guild_id   INTEGER NOT NULL,
    fight      INTEGER,                    -- NULL between fights
    round      INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    commands   TEXT,
    events     TEXT    NOT NULL,
    sheets     TEXT,                       -- each that it changed, before and after
    unshown    INTEGER NOT NULL,
    replayed   INTEGER NOT NULL DEFAULT 0, -- a player's step, applied again by an undo
    undone_by  INTEGER,                    -- the revision of an undo that can still be redone
    PRIMARY KEY (channel_id, revision)
) WITHOUT ROWID;
CREATE INDEX steps_by_fight ON steps (channel_id, fight, revision);
CREATE INDEX unshown_steps ON steps (channel_id, revision) WHERE unshown;
CREATE INDEX undone_steps ON steps (channel_id, undone_by) WHERE undone_by IS NOT NULL;
INSERT INTO steps (channel_id, revision, guild_id, fight, round, user_id, commands, events, unshown)
SELECT channel_id, revision, guild_id, fight, round, user_id, commands, events, unshown FROM old_steps;
DROP TABLE old_steps;

ALTER TABLE snapshots RENAME TO old_snapshots;
-- The table's fight just before each of the GM's last steps, or before an undo.
CREATE TABLE snapshots (
    channel_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    revision   INTEGER NOT NULL,
    guild_id   INTEGER NOT NULL,
    fight      INTEGER NOT NULL,
    for_redo   INTEGER NOT NULL DEFAULT 0,
    undone_by  INTEGER,
    state      TEXT, -- NULL where the step left that fight as it was
    rewound    TEXT, -- what an undo did to the sheets
    PRIMARY KEY (channel_id, revision)
);
CREATE INDEX snapshots_by_use ON snapshots (channel_id, for_redo, undone_by, revision);
INSERT INTO snapshots (channel_id, revision, guild_id, fight, state)
SELECT channel_id, revision, guild_id, fight - (state IS NULL), state FROM old_snapshots;
DROP TABLE old_snapshots;

ALTER TABLE characters RENAME TO old_characters;
DROP INDEX characters_by_fight;
CREATE TABLE characters (
    channel_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id         INTEGER NOT NULL,
    guild_id   INTEGER NOT NULL,
    place      INTEGER NOT NULL, -- in the party's order
    sheet      TEXT    NOT NULL,
    -- The table of the last fight that they entered, and whether they are still in it.
    fought_at  INTEGER REFERENCES tables ON DELETE SET NULL,
    fighting   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (channel_id, id)
);
CREATE INDEX characters_by_fight ON characters (fought_at);
