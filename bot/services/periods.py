"""What a leaderboard's period is called."""

from collections.abc import Sequence
from datetime import datetime

from db.boards import ALL_TIME, season_number
from db.seasons import Season


def period_title(period: str, seasons: Sequence[Season]) -> str:
    """As it was typed: pass it through `safe` for a message."""
    if period == ALL_TIME:
        return "All time"
    if number := season_number(period):
        return next((s.name for s in seasons if s.number == number), f"Season {number}")
    return f"{datetime.strptime(period, '%Y-%m'):%B %Y}"
