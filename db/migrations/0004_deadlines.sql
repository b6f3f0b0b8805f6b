-- When something must next be looked at, such as ('game', 7).
CREATE TABLE deadlines (
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    due_at REAL NOT NULL,
    PRIMARY KEY (kind, subject)
) WITHOUT ROWID;
INSERT INTO deadlines SELECT 'game', id, 0 FROM tables WHERE NOT damaged;

-- What a table is found by while it is not in memory. `state` has the same facts.
ALTER TABLE tables ADD channel_id INTEGER;
ALTER TABLE tables ADD over INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD owner_kind TEXT;
ALTER TABLE tables ADD owner_id INTEGER;
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX tables_by_owner ON tables (owner_kind, owner_id) WHERE owner_id IS NOT NULL;

-- Its clocks when it left memory. NULL while it is in use.
ALTER TABLE tables ADD waiting_since REAL;
ALTER TABLE tables ADD touched_at REAL;
ALTER TABLE tables ADD unloaded_at REAL;

-- The decision that `ping_id` was sent for.
ALTER TABLE tables ADD ping_decision INTEGER;

-- Everyone whom a table names: seated, waiting for a seat, or gone.
CREATE TABLE table_users (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
CREATE INDEX table_users_by_user ON table_users (user_id);

UPDATE tables SET damaged = 1 WHERE NOT json_valid(state);
UPDATE tables SET
    channel_id = json_extract(state, '$.channel_id'),
    over = json_extract(state, '$.status') IS 'over',
    owner_id = json_extract(state, '$.night_id'),
    owner_kind = CASE WHEN json_extract(state, '$.night_id') IS NOT NULL THEN 'night' END
WHERE NOT damaged;
INSERT OR IGNORE INTO table_users
SELECT tables.id, part.atom
FROM tables, json_tree(CASE WHEN damaged THEN '{}' ELSE state END) AS part
WHERE part.atom > 0 AND (
    part.fullkey GLOB '$.seats*.person[[]0]'
    OR part.fullkey GLOB '$.seats*.heir[[]0]'
    OR part.fullkey GLOB '$.sat[[]*][[]0]'
);
