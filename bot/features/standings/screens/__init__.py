"""The leaderboard, seasons and statistics."""
