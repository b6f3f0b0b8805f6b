"""Keeping a table's messages up to date, and opening a table for a command."""
