"""A game at one table: its lobby, the public table, the private panels and the page."""
