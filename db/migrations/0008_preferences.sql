-- A row only for someone who has chosen. NULL is the default.
CREATE TABLE preferences (user_id INTEGER PRIMARY KEY, words_only INTEGER, tips INTEGER);
