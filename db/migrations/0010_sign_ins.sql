-- A link to the card table in the browser. Once used, it is its person's pass to that table.
CREATE TABLE web_links (
    hash BLOB PRIMARY KEY,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER,
    table_id INTEGER NOT NULL,
    made_at REAL NOT NULL,
    used INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX web_links_by_user ON web_links (user_id, table_id);
CREATE INDEX web_links_by_age ON web_links (made_at);

-- A browser's cookie.
CREATE TABLE web_sign_ins (
    hash BLOB PRIMARY KEY,
    user_id INTEGER NOT NULL,
    expires_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX web_sign_ins_by_user ON web_sign_ins (user_id);
CREATE INDEX web_sign_ins_by_age ON web_sign_ins (expires_at);
