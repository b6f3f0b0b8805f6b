"""What a leaderboard's period is called."""

from collections.abc import Sequence
from datetime import datetime

from db.boards import ALL_TIME, season_number, season_period
from db.seasons import Season


def period_title(period: str, seasons: Sequence[Season]) -> str:
    """Namesakes get their numbers. It is as typed, so pass it through `safe` for a message."""
    if period == ALL_TIME:
        return "All time"
    if number := season_number(period):
        names = {season.number: season.name for season in seasons}
        name = names.pop(number, f"Season {number}")
        taken = name.casefold() in map(str.casefold, ("All time", *names.values()))
        return f"{name} (season {number})" if taken else name
    return f"{datetime.strptime(period, '%Y-%m'):%B %Y}"


def season_titles(seasons: Sequence[Season], typed: str = "") -> dict[int, str]:
    """By number, of those whose title or number has `typed` in it."""
    titles = {s.number: period_title(season_period(s.number), seasons) for s in seasons}
    return {
        n: title for n, title in titles.items() if typed.casefold() in f"{n} {title}".casefold()
    }
