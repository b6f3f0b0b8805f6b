-- Games are rated in order of (rated_at, turn). For an imported game that is its date. For any
-- other it is when the game ended, but never before the one stored last, whatever the clock did.
ALTER TABLE games ADD rated_at REAL NOT NULL DEFAULT 0;
UPDATE games SET rated_at = latest FROM (
    SELECT turn AS own, max(ended_at) OVER (PARTITION BY guild_id ORDER BY turn) AS latest FROM games
) WHERE turn = own;
DROP INDEX games_by_guild;
CREATE INDEX games_by_guild ON games (guild_id, rated_at);

ALTER TABLE participants ADD rated_at REAL NOT NULL DEFAULT 0;
DROP INDEX participants_by_user;
UPDATE participants SET rated_at = (SELECT rated_at FROM games WHERE turn = participants.turn);
CREATE INDEX participants_by_user
ON participants (user_id, guild_id, rated_at, turn, game_type, counted) WHERE user_id IS NOT NULL;

-- All of a board's games are rated between these.
ALTER TABLE boards ADD first_at REAL NOT NULL DEFAULT 0;
ALTER TABLE boards ADD last_at REAL NOT NULL DEFAULT 0;
UPDATE boards SET last_at = coalesce((SELECT rated_at FROM games WHERE turn = last_turn), 0);

-- A peak now counts the rating that everyone starts with.
UPDATE standings SET peak = 1500 WHERE peak < 1500;

CREATE TABLE imports (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    imported_at REAL NOT NULL,
    games INTEGER NOT NULL,
    first_at REAL NOT NULL,
    last_at REAL NOT NULL
);
ALTER TABLE games ADD import_id INTEGER;
-- As the file had it, such as '2024-03-07', so that a change of time zone cannot hide a repeat.
ALTER TABLE games ADD import_day TEXT;
CREATE INDEX games_by_import ON games (import_id) WHERE import_id IS NOT NULL;

-- Who a name in a spreadsheet is: a member, or a guest with an id of the bot's own making.
CREATE TABLE imported_names (
    guild_id INTEGER NOT NULL,
    -- Without case, accents or punctuation.
    spelling TEXT NOT NULL,
    name TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    import_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, spelling)
) WITHOUT ROWID;
CREATE INDEX imported_names_by_user ON imported_names (user_id);

-- Long changes to a server's history that are committed to, and not yet finished.
CREATE TABLE chores (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    packed BLOB NOT NULL
);
CREATE INDEX chores_by_guild ON chores (guild_id);
