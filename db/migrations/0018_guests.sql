-- For someone whom a browser remembers: when it last came. For a guest: who last invited them.
ALTER TABLE people ADD seen_at REAL;
ALTER TABLE people ADD invited_by INTEGER;
CREATE INDEX people_by_visit ON people (seen_at) WHERE seen_at IS NOT NULL;

-- The one game that a sign-in opens, if it opens no more.
ALTER TABLE web_sign_ins ADD only_table INTEGER;

CREATE TABLE invitations (
    hash BLOB PRIMARY KEY,
    -- Kept so that it can be shown again. NULL for one that signs a browser in as somebody.
    secret TEXT,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    -- Who made it.
    user_id INTEGER NOT NULL,
    expires_at REAL NOT NULL,
    only_table INTEGER,
    -- How many new guests it has made.
    uses INTEGER NOT NULL
) WITHOUT ROWID;
CREATE UNIQUE INDEX invitations_by_subject ON invitations (kind, subject);

-- Those who were removed, and cannot come back by the same link.
CREATE TABLE uninvited (
    hash BLOB NOT NULL REFERENCES invitations ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    PRIMARY KEY (hash, user_id)
) WITHOUT ROWID;
