"""The chores of a running bot: command sync, scheduled backups and the health endpoint."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from bot.chat.delivery.writer import is_passing, patiently
from bot.core.clock import Alarm
from bot.core.logs import describe
from bot.operation.commands import sync_commands
from bot.operation.health import serve_health
from db import backup
from db.errors import StorageError

if TYPE_CHECKING:
    from aiohttp.web import AppRunner

    from bot.app import EuchreBot

log = logging.getLogger(__name__)

SYNC_RETRY = 60
#: Also the wait after a start, so that a crash loop cannot push out the good backups.
BACKUP_RETRY = 600


class Upkeep:
    def __init__(self, bot: "EuchreBot") -> None:
        self._bot = bot
        self._alarms: dict[str, Alarm] = {}
        self._health: AppRunner | None = None

    async def start(self) -> None:
        if self._bot.settings.health_port:
            self._health = await serve_health(self._bot)
        await self._sync()
        self._plan_backup()
        if not self._bot.settings.backup_hours:
            self._later(BACKUP_RETRY, self._prune, "Deleting old backups")

    async def close(self) -> None:
        for alarm in self._alarms.values():
            alarm.cancel()
        if self._health:
            await self._health.cleanup()

    def _later(
        self, delay: float, work: Callable[[], Coroutine[Any, Any, None]], name: str
    ) -> None:
        bot = self._bot
        self._alarms[name] = bot.clock.call_later(delay, lambda: bot.tasks.spawn(work(), name))

    async def _sync(self) -> None:
        try:
            await patiently(sync_commands(self._bot))
        except Exception as error:
            if not is_passing(error) and not isinstance(error, StorageError):
                raise
            # Games in progress need no commands, so they do not wait for this.
            log.warning("The commands will be synced in %d s: %s", SYNC_RETRY, describe(error))
            self._later(SYNC_RETRY, self._sync, "Syncing the commands")

    def _plan_backup(self) -> None:
        """By the newest backup's time, so that restarts neither skip nor repeat one."""
        settings = self._bot.settings
        if every := settings.backup_hours * 3600:
            found = backup.backups_of(settings.database)
            last = max((b.made_at for b in found if b.kind is backup.Kind.SCHEDULED), default=0)
            due_in = max(last + every - self._bot.clock.now(), BACKUP_RETRY)
            self._later(min(due_in, every), self._back_up, "The scheduled backup")

    async def _back_up(self) -> None:
        settings, now = self._bot.settings, self._bot.clock.now()
        try:
            target = backup.name_for(settings.database, backup.Kind.SCHEDULED, now)
            await asyncio.to_thread(backup.back_up, settings.database, target)
            log.info("Backed up the database to %s", target)
            await self._prune()
        except StorageError as error:
            log.error("%s", error)
        finally:
            self._plan_backup()

    async def _prune(self) -> None:
        settings, now = self._bot.settings, self._bot.clock.now()
        await asyncio.to_thread(backup.prune, settings.database, settings.backup_keep, now)
