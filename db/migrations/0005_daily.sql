-- One server's deal for one day. It is made when the first person asks for it.
CREATE TABLE daily_days (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    -- In the server's time zone, such as '2026-12-25'.
    date TEXT NOT NULL,
    ends_at REAL NOT NULL,
    deals TEXT NOT NULL,
    -- The computers'. It never leaves the bot.
    seed INTEGER NOT NULL,
    -- How the expert did in the player's seat, once that has been played out.
    expert TEXT,
    -- Its scores are final and its games are open.
    closed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, date)
);

-- Each choice that a computer has made on an open day, so that an upgrade cannot change it.
CREATE TABLE daily_replies (
    day_id INTEGER NOT NULL REFERENCES daily_days ON DELETE CASCADE,
    position TEXT NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (day_id, position)
) WITHOUT ROWID;

-- Attempts that have ended. One in progress is a row of `tables`.
CREATE TABLE daily_attempts (
    game_id INTEGER PRIMARY KEY,
    day_id INTEGER NOT NULL REFERENCES daily_days ON DELETE CASCADE,
    -- NULL once the person's data is deleted.
    user_id INTEGER,
    name TEXT NOT NULL,
    -- NULL if time ran out first.
    hands TEXT,
    -- Set when the day closes.
    percent REAL,
    UNIQUE (day_id, user_id)
);
CREATE INDEX daily_attempts_by_user ON daily_attempts (user_id);
