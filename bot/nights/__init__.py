"""Nights: sign-up, rounds at many tables, and the podium."""
