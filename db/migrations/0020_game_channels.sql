-- Where a game was dealt or recorded, so that its players hear there of a correction.
ALTER TABLE games ADD channel_id INTEGER;
-- The message there that gives its result.
ALTER TABLE games ADD message_id INTEGER;
-- Where a season's podium was posted, so that it follows a correction.
ALTER TABLE seasons ADD channel_id INTEGER;
ALTER TABLE seasons ADD message_id INTEGER;
