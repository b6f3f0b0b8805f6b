-- Which edition of the computer players took part. A game is always rated by that one's strength.
ALTER TABLE games ADD COLUMN edition INTEGER NOT NULL DEFAULT 1;
