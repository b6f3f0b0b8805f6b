-- Everyone's stock of puzzles, and those made of one person's own mistakes.
CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    theme TEXT NOT NULL,
    difficulty INTEGER NOT NULL,
    puzzle TEXT NOT NULL,
    -- The rest is for a mistake: whose, in which game, and in which of its hands, from 0.
    user_id INTEGER,
    turn INTEGER REFERENCES games ON DELETE CASCADE,
    hand INTEGER,
    misses INTEGER NOT NULL DEFAULT 0,
    -- NULL once it is solved.
    due_at REAL
);
CREATE INDEX puzzles_by_user ON puzzles (user_id, theme, difficulty);
CREATE INDEX puzzles_by_game ON puzzles (turn) WHERE turn IS NOT NULL;

-- Each time that a puzzle was set. The last three are NULL until it is answered.
CREATE TABLE puzzle_tries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    pick TEXT,
    solved INTEGER,
    rating_change INTEGER
);
CREATE INDEX tries_by_user ON puzzle_tries (user_id, puzzle_id);
CREATE INDEX open_tries ON puzzle_tries (user_id) WHERE pick IS NULL;
CREATE INDEX tries_by_puzzle ON puzzle_tries (puzzle_id);

CREATE TABLE solvers (user_id INTEGER PRIMARY KEY, solver TEXT NOT NULL);

-- What the review of a game found in one person's play. Never of a sealed game.
CREATE TABLE review_summaries (
    user_id INTEGER NOT NULL,
    turn INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    summary TEXT NOT NULL,
    PRIMARY KEY (user_id, turn)
);
CREATE INDEX summaries_by_game ON review_summaries (turn);

-- Hands that someone asked about.
CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    question TEXT NOT NULL,
    shared INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX questions_by_user ON questions (user_id);

CREATE TABLE question_votes (
    question_id INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    pick TEXT NOT NULL,
    PRIMARY KEY (question_id, user_id)
) WITHOUT ROWID;
CREATE INDEX votes_by_user ON question_votes (user_id);
