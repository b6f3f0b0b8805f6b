"""Finding a game: the list of tables, the waiting list, and calls for players."""
