"""Finding people to play with: the waiting list, and the lobbies that it opens."""
