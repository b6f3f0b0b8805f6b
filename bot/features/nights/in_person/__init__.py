"""A night with real cards: nothing is dealt, and the scores are typed."""
