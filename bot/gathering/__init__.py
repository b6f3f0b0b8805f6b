"""What nights and leagues share: a roster, hosted games, a board, and one reconciler."""
