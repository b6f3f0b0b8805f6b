-- What the manager answered about the file's columns, as JSON, for the next with those headings.
ALTER TABLE imports ADD layouts TEXT NOT NULL DEFAULT '{}';
