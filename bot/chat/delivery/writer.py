"""The one writer of a message: it sends only the newest state, and tries until that is shown."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from bot.core.clock import Alarm, Clock
from bot.core.logs import describe, log_failure
from bot.core.tasks import Tasks
from db.errors import StorageError

log = logging.getLogger(__name__)

#: Longer than any answer that is worth waiting for. discord.py alone would wait for minutes.
PATIENCE = 12
LONGEST_BACK_OFF = 60


def is_passing(error: BaseException) -> bool:
    """Whether the same request may well work later."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, discord.RateLimited | aiohttp.ClientError | OSError)


async def patiently(request: Awaitable[object]) -> None:
    async with asyncio.timeout(PATIENCE):
        await request


class Writer:
    """Runs `write` after each `poke`, never twice at once. Pokes while it runs make one more.

    `write` draws the newest state itself, and does nothing if that is already shown.
    """

    def __init__(
        self, write: Callable[[], Awaitable[None]], name: str, clock: Clock, tasks: Tasks
    ) -> None:
        self._write, self._name, self._clock, self._tasks = write, name, clock, tasks
        self._wanted = self._running = False
        self._failures = 0
        self._retry: Alarm | None = None
        #: The latest try failed in a way that waiting would not mend.
        self.gave_up = False
        #: Called whenever the writer has nothing left to do.
        self.on_idle: Callable[[], None] | None = None

    @property
    def idle(self) -> bool:
        return not (self._running or self._wanted)

    def poke(self) -> None:
        self._wanted = True
        self._tasks.behind.add(self)
        if not self._running and self._retry is None:
            self._running = True
            self._tasks.spawn(self._run(), self._name)

    async def _run(self) -> None:
        try:
            while self._wanted and self._retry is None:
                await self._tasks.give_way()
                self._wanted = False
                await self._attempt()
        finally:
            self._running = False
        if self.idle:
            self._tasks.behind.discard(self)
            if self.on_idle:
                self.on_idle()

    async def _attempt(self) -> None:
        try:
            await self._write()
            self._failures, self.gave_up = 0, False
        except Exception as error:
            if not is_passing(error) and not isinstance(error, StorageError):
                log_failure(log, f"{self._name} could not be drawn", error)
                self.gave_up = True
                return
            wait = max(min(2**self._failures, LONGEST_BACK_OFF), getattr(error, "retry_after", 0))
            log.warning("%s: %s, trying again in %d s", self._name, describe(error), wait)
            self._failures += 1
            self._wanted = True
            self._retry = self._clock.call_later(wait, self._try_again)

    def _try_again(self) -> None:
        self._retry = None
        self.poke()
