-- People who are looking for a game. They are called in the order of `number`.
CREATE TABLE waiting (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    -- Where they asked, which is one of the places where their lobby may open.
    channel_id INTEGER NOT NULL,
    until REAL NOT NULL,
    with_computers INTEGER NOT NULL,
    -- The lobby that they have been called to.
    table_id INTEGER REFERENCES waiting_lobbies ON DELETE SET NULL,
    -- NULL until the ping for that lobby has been sent.
    answer_by REAL,
    UNIQUE (guild_id, user_id)
);

-- Lobbies that the waiting list opened, and still fills.
CREATE TABLE waiting_lobbies (table_id INTEGER PRIMARY KEY, guild_id INTEGER NOT NULL);

-- People whom a lobby's Call players may ping at any time.
CREATE TABLE on_call (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    called_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- When Call players last pinged anyone in each server.
CREATE TABLE player_calls (guild_id INTEGER PRIMARY KEY, called_at REAL NOT NULL);
