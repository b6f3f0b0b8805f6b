-- What must be said in a channel. A row goes once it is sent or, with a topic, once it is withdrawn.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    -- By this, Discord drops a copy that a restart sends again.
    nonce TEXT NOT NULL DEFAULT (hex(randomblob(12))),
    -- JSON: its components, whom it pings, and everyone whom it mentions or names.
    parts TEXT NOT NULL,
    pings TEXT NOT NULL,
    users TEXT NOT NULL,
    stale_at REAL NOT NULL,
    topic TEXT,
    message_id INTEGER,
    withdrawn INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX outbox_by_channel ON outbox (channel_id);
CREATE INDEX outbox_by_topic ON outbox (topic) WHERE topic IS NOT NULL;
