"""A night of many tables: who sits where, and who is winning."""
