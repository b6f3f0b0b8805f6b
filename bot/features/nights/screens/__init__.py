"""A night's sign-up, board, standings and controls."""
