"""Learning the game: the lesson, the rules pages and the cheat sheet."""
