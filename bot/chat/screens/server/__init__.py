"""A server's settings, and what is stored about a person."""
