"""Which day it is in a server."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta, tzinfo

from bot.core.clock import Clock
from bot.core.outages import Outages
from db import daily as stored
from db.connection import Reader
from db.daily import Day
from db.settings import zone_of

HOUR = 3600


def title_of(day: date) -> str:
    return f"Daily deal, {day.day} {day:%B}"


def _end(day: date, zone: tzinfo) -> float:
    return datetime.combine(day + timedelta(1), time(), zone).timestamp()


class Calendar:
    """A day that has been dealt keeps its end, so a change of time zone never repeats one."""

    def __init__(self, db: Reader, clock: Clock, outages: Outages) -> None:
        self._db, self._clock, self._outages = db, clock, outages

    async def dealt_today(self, guild_id: int) -> Day | None:
        latest = await stored.latest_day(self._db, guild_id)
        return latest if latest and self._clock.now() < latest.ends_at else None

    async def today(self, guild_id: int) -> date:
        latest, now = await stored.latest_day(self._db, guild_id), self._clock.now()
        if latest and now < latest.ends_at:
            return latest.date
        local = datetime.fromtimestamp(now, await zone_of(self._db, guild_id)).date()
        return max(local, latest.date + timedelta(1)) if latest else local

    async def end_of(self, guild_id: int, day: date) -> float:
        return _end(day, await zone_of(self._db, guild_id))

    async def excuses(self, guild_id: int) -> Callable[[date], bool]:
        """Says whether the bot was away for half of a day, or for half of its evening."""
        zone = await zone_of(self._db, guild_id)

        def excused(day: date) -> bool:
            end, spans = _end(day, zone), (24 * HOUR, 6 * HOUR)
            return any(self._outages.missed(guild_id, end - s, end) >= s / 2 for s in spans)

        return excused
