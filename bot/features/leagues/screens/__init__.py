"""A league's messages."""
