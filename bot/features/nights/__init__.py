"""A night: rounds of tables, from its sign-up to its podium."""
