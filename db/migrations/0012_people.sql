-- Who a `user_id` is. A member needs no row: their id is their Discord account's.
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    -- 'name', 'erased' or 'linked'.
    kind TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    -- Who a linked person turned out to be.
    linked_to INTEGER,
    -- Whose place an erased person takes. Cleared when the erasure is finished.
    stands_for INTEGER
);
CREATE INDEX people_by_name ON people (guild_id, name COLLATE NOCASE);
CREATE INDEX people_by_link ON people (linked_to) WHERE linked_to IS NOT NULL;
CREATE UNIQUE INDEX stand_ins ON people (stands_for, guild_id) WHERE stands_for IS NOT NULL;

-- Erasures and links that are committed to, and not yet finished.
CREATE TABLE departures (
    number INTEGER PRIMARY KEY,
    person_id INTEGER NOT NULL,
    -- For a link, whom they become.
    new_id INTEGER,
    new_name TEXT
);

-- That someone was erased, and when. `hash` is of their id, under `key`.
CREATE TABLE tombstones (
    key TEXT NOT NULL,
    hash TEXT NOT NULL,
    erased_at REAL NOT NULL,
    PRIMARY KEY (key, hash, erased_at)
) WITHOUT ROWID;

-- Threads with a person's name in their title, which goes when they are erased.
CREATE TABLE named_threads (
    thread_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL
);
CREATE INDEX named_threads_by_user ON named_threads (user_id);

-- Until its day closes, the same hash of whoever made an attempt and was then erased.
ALTER TABLE daily_attempts ADD erased_hash TEXT;

-- Until now a name had an id of a special size, and an erased seat one below zero.
INSERT OR IGNORE INTO people (id, kind, guild_id, name)
SELECT user_id, 'name', guild_id, min(name) FROM imported_names
WHERE user_id BETWEEN 1000000000000 AND 1999999999999 GROUP BY user_id;
INSERT OR IGNORE INTO people (id, kind, guild_id, name)
SELECT user_id, iif(user_id < 0, 'erased', 'name'), guild_id, name FROM participants
WHERE user_id < 0 OR user_id BETWEEN 1000000000000 AND 1999999999999 GROUP BY user_id;

-- Everywhere else an erased person had no id at all. A daily deal's seat says who it was.
UPDATE daily_attempts SET user_id = (
    SELECT user_id FROM games JOIN participants USING (turn) WHERE id = game_id AND user_id < 0
) WHERE user_id IS NULL;
-- Each other such place gets a person.
CREATE TEMP VIEW events AS
SELECT 'night' AS kind, id, guild_id, state FROM nights WHERE json_valid(state)
UNION ALL SELECT 'league', id, guild_id, state FROM leagues WHERE json_valid(state);
CREATE TEMP TABLE nameless AS
SELECT 1100000000000 + row_number() OVER () AS person_id, * FROM (
    SELECT 'seat' AS kind, turn AS id, place, guild_id FROM participants
    WHERE user_id IS NULL AND level IS NULL
    UNION ALL
    SELECT 'daily', game_id, 0, guild_id FROM daily_attempts JOIN daily_days ON day_id = id
    WHERE user_id IS NULL
    UNION ALL
    SELECT kind, events.id, entrant.key, guild_id
    FROM events, json_each(state, iif(json_type(state) = 'array', '$[12]', '$.state.entrants')) AS entrant
    WHERE json_extract(entrant.value, iif(entrant.type = 'array', '$[0]', '$.user_id')) IS NULL
);
INSERT INTO people (id, kind, guild_id, name)
SELECT person_id, 'erased', guild_id, 'Anonymous' FROM nameless;
UPDATE participants SET user_id = person_id FROM nameless
WHERE kind = 'seat' AND turn = id AND participants.place = nameless.place;
UPDATE daily_attempts SET user_id = person_id FROM nameless WHERE kind = 'daily' AND game_id = id;
CREATE TEMP TABLE renamed AS
WITH RECURSIVE steps (kind, id, state, person_id) AS (
    SELECT kind, id, state, 0 FROM events WHERE (kind, id) IN (SELECT kind, id FROM nameless)
    UNION ALL
    SELECT kind, id, iif(
        json_type(state) = 'array',
        json_set(state, '$[12][' || place || '][0]', next.person_id),
        json_set(
            state,
            '$.state.entrants[' || place || '].user_id', next.person_id,
            '$.state.entrants[' || place || '].erased', json('true')
        )
    ), next.person_id
    FROM steps JOIN nameless AS next USING (kind, id)
    WHERE next.person_id = (
        SELECT min(person_id) FROM nameless AS later
        WHERE (later.kind, later.id) = (steps.kind, steps.id) AND later.person_id > steps.person_id
    )
)
SELECT kind, id, state, max(person_id) FROM steps GROUP BY kind, id;
UPDATE nights SET state = renamed.state FROM renamed WHERE kind = 'night' AND renamed.id = nights.id;
UPDATE leagues SET state = renamed.state FROM renamed WHERE kind = 'league' AND renamed.id = leagues.id;
DROP TABLE renamed;
DROP TABLE nameless;
DROP VIEW events;

-- An erased person's seats count towards everyone else's figures, but they have none of their own.
DELETE FROM standings WHERE user_id < 0;
CREATE VIEW erased_people AS SELECT id FROM people WHERE kind = 'erased';
CREATE TRIGGER no_erased_standing BEFORE INSERT ON standings
WHEN EXISTS (SELECT 1 FROM erased_people WHERE id = new.user_id)
BEGIN SELECT raise(IGNORE); END;
CREATE TRIGGER no_erased_tally BEFORE INSERT ON tallies
WHEN EXISTS (SELECT 1 FROM erased_people WHERE id = new.user_id)
BEGIN SELECT raise(IGNORE); END;
CREATE TRIGGER no_erased_partnership BEFORE INSERT ON partnerships
WHEN EXISTS (SELECT 1 FROM erased_people WHERE id = new.user_id OR id = new.other_id)
BEGIN SELECT raise(IGNORE); END;
CREATE TRIGGER no_erased_rivalry BEFORE INSERT ON rivalries
WHEN EXISTS (SELECT 1 FROM erased_people WHERE id = new.user_id OR id = new.other_id)
BEGIN SELECT raise(IGNORE); END;

-- Backups from before this may hold someone who has been erased.
INSERT INTO notes SELECT 'erased_at', strftime('%s') WHERE EXISTS (SELECT 1 FROM erased_people);
