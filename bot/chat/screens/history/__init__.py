"""Finished games: the list, the replay and the review."""
