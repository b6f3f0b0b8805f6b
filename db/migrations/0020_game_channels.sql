-- Where a game was dealt or recorded, so that its players hear there of a correction.
ALTER TABLE games ADD channel_id INTEGER;
-- The message there that gives its result.
ALTER TABLE games ADD message_id INTEGER;
