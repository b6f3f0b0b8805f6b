"""The lesson, the rules pages and the cheat sheet."""
