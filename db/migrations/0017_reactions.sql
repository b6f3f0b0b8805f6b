-- Whether a player's panel shows the others' reactions. NULL until they choose.
ALTER TABLE preferences ADD reactions INTEGER;
