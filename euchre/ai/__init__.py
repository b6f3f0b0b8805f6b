"""The computer players. Start at `players.choose`, or `evaluation.evaluate` for the coach."""
