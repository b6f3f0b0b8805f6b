"""Work on stored games: coaching, exports and erasure."""
