"""The leaderboard, seasons, statistics, history and the scorebook."""
