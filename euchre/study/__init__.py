"""Training: puzzles, any hand analysed, and the habits that a player's reviews show."""
