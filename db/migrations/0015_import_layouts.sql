-- What the manager answered about the file's columns, as JSON, for the next with those headings.
ALTER TABLE imports ADD layouts TEXT NOT NULL DEFAULT '{}';
-- The scores that it corrected, so that undoing it can put them back: [[game id, new, old], ...].
ALTER TABLE imports ADD corrections TEXT NOT NULL DEFAULT '[]';
