-- A league is one document, kept as a night is.
CREATE TABLE leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    state TEXT NOT NULL,
    message_id INTEGER,
    closed INTEGER NOT NULL DEFAULT 0,
    damaged INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX leagues_by_guild ON leagues (guild_id, channel_id);

CREATE TABLE league_users (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (league_id, user_id)
) WITHOUT ROWID;
CREATE INDEX league_users_by_user ON league_users (user_id);

-- Regular partners. A pair has a row for each of its two.
CREATE TABLE saved_pairs (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    partner_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
