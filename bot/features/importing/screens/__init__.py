"""Importing a spreadsheet, in Discord."""
