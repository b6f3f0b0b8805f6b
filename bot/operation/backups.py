"""Scheduled backups, and deleting the old ones."""

import asyncio
import logging

from bot.core.clock import Clock
from bot.core.scheduler import Scheduler
from bot.settings import Settings
from db import backup
from db.errors import StorageError

log = logging.getLogger(__name__)

BACKUP = "backup"
#: Also the wait after a start, so that a crash loop cannot push out the good backups.
BACKUP_RETRY = 600


class Backups:
    def __init__(self, settings: Settings, clock: Clock, scheduler: Scheduler) -> None:
        self._settings, self._clock, self._scheduler = settings, clock, scheduler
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
            await asyncio.to_thread(backup.prune, settings.database, settings.backup_keep, now)
        except StorageError as error:
            log.error("%s", error)
        finally:
            if settings.backup_hours:
                self._scheduler.wake_in(BACKUP, 0, self._next_in())
