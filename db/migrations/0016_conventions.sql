-- What a player wants a computer partner to keep, such as 'donate,next'.
ALTER TABLE preferences ADD conventions TEXT NOT NULL DEFAULT '';
