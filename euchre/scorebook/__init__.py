"""Finished games: who won, and the ratings, standings and tallies that follow."""
