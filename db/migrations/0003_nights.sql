-- A night is one document. Its games are in `games`, under its id.
CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    state TEXT NOT NULL,
    message_id INTEGER,
    -- Its result is shown and its threads are archived, so a restart need not load it.
    closed INTEGER NOT NULL DEFAULT 0,
    damaged INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX nights_by_guild ON nights (guild_id, channel_id);
CREATE INDEX open_nights ON nights (id) WHERE NOT closed;

-- Which nights name a user, for exporting and deleting their data.
CREATE TABLE night_users (
    night_id INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (night_id, user_id)
) WITHOUT ROWID;
CREATE INDEX night_users_by_user ON night_users (user_id);
