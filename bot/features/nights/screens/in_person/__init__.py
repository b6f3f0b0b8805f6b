"""A night with real cards, in Discord."""
