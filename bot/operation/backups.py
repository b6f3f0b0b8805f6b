"""Scheduled backups, and deleting the old ones."""

import asyncio
import logging

from bot.core.clock import Clock
from bot.core.scheduler import Scheduler
from bot.settings import Settings
from db import backup
from db.connection import Reader
from db.departures import ERASED_AT
from db.errors import StorageError
from db.settings import read_note

log = logging.getLogger(__name__)

BACKUP = "backup"
#: Also the wait after a start, so that a crash loop cannot push out the good backups.
BACKUP_RETRY = 600
DAY = 86_400
#: A backup that holds someone erased goes at this age, however few there are. It is a little under
#: a week, for a bot that runs one evening in each.
ERASED_KEPT = 6.5 * DAY


class Backups:
    def __init__(self, db: Reader, settings: Settings, clock: Clock, scheduler: Scheduler) -> None:
        self._db, self._settings, self._clock, self._scheduler = db, settings, clock, scheduler
        scheduler.register(BACKUP, self._back_up)

    async def start(self) -> None:
        self._scheduler.wake_in(BACKUP, 0, self._next_in() or BACKUP_RETRY)

    def _next_in(self) -> float:
        """By the newest backup's time, so that restarts neither skip nor repeat one. 0 if off."""
        every = self._settings.backup_hours * 3600
        found = backup.backups_of(self._settings.database)
        last = max((b.made_at for b in found if b.kind is backup.Kind.SCHEDULED), default=0)
        return min(max(last + every - self._clock.now(), BACKUP_RETRY), every)

    async def _back_up(self, _: int) -> None:
        settings, now = self._settings, self._clock.now()
        try:
            if settings.backup_hours:
                target = backup.name_for(settings.database, backup.Kind.SCHEDULED, now)
                await asyncio.to_thread(backup.back_up, settings.database, target)
                log.info("Backed up the database to %s", target)
            await self._prune(now)
        except StorageError as error:
            log.error("%s", error)
        finally:
            self._scheduler.wake_in(BACKUP, 0, self._next_in() or DAY)

    async def _prune(self, now: float) -> None:
        keep, every = self._settings.backup_keep, self._settings.backup_hours * 3600
        erased_at = float(await read_note(self._db, ERASED_AT) or 0)
        made_after = min(erased_at, now - max(ERASED_KEPT, (keep - 0.5) * every))
        await asyncio.to_thread(backup.prune, self._settings.database, keep, now, made_after)
