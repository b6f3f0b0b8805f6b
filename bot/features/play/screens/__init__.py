"""A game's public table and private panels."""
