"""A night, in the browser."""
