"""Getting better: reviews and replays of finished games."""
