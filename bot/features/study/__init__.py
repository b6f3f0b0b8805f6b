"""Getting better: puzzles, any hand analysed, insights, and reviews and replays of games."""
