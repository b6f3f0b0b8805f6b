-- What happened. Everything under "Derived", below, can be rebuilt from these four tables.

CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    started_at REAL NOT NULL,
    ended_at REAL,
    PRIMARY KEY (guild_id, number)
);
CREATE UNIQUE INDEX one_open_season ON seasons (guild_id) WHERE ended_at IS NULL;

CREATE TABLE games (
    -- The order in which games ended, which is the order in which they are rated.
    turn INTEGER PRIMARY KEY AUTOINCREMENT,
    id INTEGER NOT NULL UNIQUE,
    guild_id INTEGER NOT NULL,
    game_type TEXT NOT NULL,
    players INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    month TEXT NOT NULL,
    season INTEGER,
    night_id INTEGER,
    ending TEXT NOT NULL,
    rules TEXT NOT NULL,
    score TEXT NOT NULL,
    ranks TEXT NOT NULL,
    -- 0 for a game played in person, which has no record.
    hands INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    no_gain INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    people_only INTEGER NOT NULL,
    sealed INTEGER NOT NULL,
    voided INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX games_by_guild ON games (guild_id, turn);

-- The deals, moves and log, compressed. Apart, so that scanning games stays quick.
CREATE TABLE game_records (
    turn INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    packed BLOB NOT NULL
);

CREATE TABLE participants (
    turn INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    place INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    -- Below zero once the person's data is deleted: a stand-in that leads to nobody.
    user_id INTEGER,
    level TEXT,
    first_hand INTEGER NOT NULL,
    last_hand INTEGER,
    has_left INTEGER NOT NULL,
    helped INTEGER NOT NULL,
    -- Derived, and kept here so that one index serves a player's history and chart.
    guild_id INTEGER NOT NULL,
    game_type TEXT NOT NULL,
    counted INTEGER NOT NULL,
    rating_before INTEGER,
    rating_after INTEGER,
    PRIMARY KEY (turn, place)
) WITHOUT ROWID;
CREATE INDEX participants_by_user ON participants (user_id, guild_id, turn, game_type, counted)
WHERE user_id IS NOT NULL;

-- Derived.

CREATE TABLE boards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    game_type TEXT NOT NULL,
    -- 'all', a month such as '2026-12', or a season such as 's3'.
    period TEXT NOT NULL,
    people_only INTEGER NOT NULL,
    last_turn INTEGER NOT NULL,
    -- Above zero while its ratings await a replay. Raising it makes a running replay start over.
    stale INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, game_type, period, people_only)
);

CREATE TABLE standings (
    board_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    -- These depend on the order of the games, so a void replays them.
    mu REAL NOT NULL DEFAULT 0,
    sigma REAL NOT NULL DEFAULT 0,
    rating INTEGER NOT NULL DEFAULT 0,
    peak INTEGER NOT NULL DEFAULT 0,
    won INTEGER NOT NULL DEFAULT 0,
    lost INTEGER NOT NULL DEFAULT 0,
    tied INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,
    best_streak INTEGER NOT NULL DEFAULT 0,
    -- These, and the three tables below, are sums, so a void subtracts from them.
    loners INTEGER NOT NULL DEFAULT 0,
    euchres INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (board_id, user_id)
) WITHOUT ROWID;

-- user_id is the lower of the two.
CREATE TABLE partnerships (
    board_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    tied INTEGER NOT NULL,
    PRIMARY KEY (board_id, user_id, other_id)
) WITHOUT ROWID;
CREATE INDEX partnerships_by_other ON partnerships (board_id, other_id, won, lost, tied);
CREATE INDEX partnerships_by_wins ON partnerships (board_id, won DESC, lost, tied);
CREATE INDEX partnerships_by_games ON partnerships (board_id, won + lost + tied, won, lost, tied)
WHERE won + lost + tied > 1;

-- How user_id has done against other_id, on all-time boards only.
CREATE TABLE rivalries (
    board_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    tied INTEGER NOT NULL,
    PRIMARY KEY (board_id, user_id, other_id)
) WITHOUT ROWID;

CREATE TABLE tallies (
    guild_id INTEGER NOT NULL,
    game_type TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    counts TEXT NOT NULL,
    PRIMARY KEY (guild_id, game_type, user_id)
);

-- Every server that the bot has been in, until its data is erased.
CREATE TABLE guilds (
    guild_id INTEGER PRIMARY KEY,
    removed_at REAL,
    erasing INTEGER NOT NULL DEFAULT 0
);
