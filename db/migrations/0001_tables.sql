-- One counter for tables and finished games: a table keeps its number when it becomes history.
CREATE TABLE game_ids (last INTEGER NOT NULL);
INSERT INTO game_ids VALUES (0);

-- Lobbies and games in progress. A row stays until its end has been shown and announced.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    state TEXT NOT NULL,
    message_id INTEGER,
    ping_id INTEGER,
    damaged INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE table_log (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    event TEXT NOT NULL,
    seat INTEGER,
    text TEXT NOT NULL,
    made_by TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE guild_settings (guild_id INTEGER PRIMARY KEY, settings TEXT NOT NULL);

CREATE TABLE presets (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL COLLATE NOCASE,
    rules TEXT NOT NULL,
    PRIMARY KEY (guild_id, name)
);

CREATE TABLE pings_off (user_id INTEGER PRIMARY KEY);

-- What the bot remembers about itself, such as the commands that it last synced.
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
