-- What a game belonged to, such as ('night', 7). NULL for one that stood alone.
ALTER TABLE games RENAME COLUMN night_id TO owner_id;
ALTER TABLE games ADD owner_kind TEXT;
UPDATE games SET owner_kind = 'night' WHERE owner_id IS NOT NULL;
UPDATE games SET owner_kind = 'daily', owner_id = day_id
FROM daily_attempts WHERE game_id = games.id;
-- A fixture's match is [sides, best of, legs, ...], and a leg is [score, game's id, ...].
UPDATE games SET owner_kind = 'league', owner_id = legs.league_id FROM (
    SELECT leagues.id AS league_id, json_extract(leg.value, '$[1]') AS game_id
    FROM leagues,
        json_each(CASE WHEN json_valid(state) THEN state ELSE '{}' END, '$.state.fixtures') AS one,
        json_each(one.value, '$.match[2]') AS leg
) AS legs WHERE game_id = games.id;
-- These have ended, and their owners have yet to hear of it.
UPDATE games SET owner_kind = tables.owner_kind, owner_id = tables.owner_id
FROM tables WHERE tables.id = games.id AND tables.owner_kind IS NOT NULL;

-- The score before anyone corrected it. NULL if nobody has.
ALTER TABLE games ADD first_score TEXT;
