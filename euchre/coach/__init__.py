"""The coach: why a move is good, and what a game's decisions cost."""
