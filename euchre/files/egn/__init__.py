"""Euchre Game Notation (EGN), versions 1.0 to 1.4."""
