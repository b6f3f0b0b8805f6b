"""Keeps something outside the bot in step with its state, one attempt at a time."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable

from bot.core.clock import Alarm, Clock
from bot.core.logs import log_failure
from bot.core.retry import Backoff, Unavailable
from bot.core.tasks import Tasks
from db.errors import StorageError

log = logging.getLogger(__name__)


class Updater(ABC):
    """Runs `_update` after each `poke`, never twice at once. Pokes while it runs make one more."""

    def __init__(self, name: str, clock: Clock, tasks: Tasks) -> None:
        self._name, self._clock, self._tasks = name, clock, tasks
        self._wanted = self._running = self._stopped = False
        self._backoff = Backoff(clock)
        self._retry: Alarm | None = None
        #: The latest try failed in a way that waiting would not mend.
        self.gave_up = False
        #: Called whenever there is nothing left to do.
        self.on_idle: Callable[[], None] | None = None

    @abstractmethod
    async def _update(self) -> None:
        """Looks at the newest state itself, and does nothing if that is already in place."""

    @property
    def idle(self) -> bool:
        return not (self._running or self._wanted)

    def poke(self) -> None:
        if self._stopped:
            return
        self._wanted = True
        self._tasks.behind.add(self)
        if not self._running and self._retry is None:
            self._running = True
            self._tasks.spawn_in_turn(self._run(), self._name)

    def end_back_off(self) -> None:
        """The other side is answering again. A wait that it asked for still holds."""
        self._backoff.failures = 0
        if self._retry:
            self._retry.cancel()
            self._retry_in(self._backoff.not_before - self._clock.now())

    def stop(self) -> None:
        self._stopped, self._wanted, self.on_idle = True, False, None
        self._tasks.behind.discard(self)
        if self._retry:
            self._retry.cancel()
            self._retry = None

    async def _run(self) -> None:
        try:
            while self._wanted and self._retry is None:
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
            if not self._stopped:
                await self._update()
            self._backoff.failures, self.gave_up = 0, False
        except (Unavailable, StorageError) as error:
            if not self._stopped:
                self._wanted = True
                self._retry_in(self._backoff.failed(log, self._name, error))
        except Exception as error:
            log_failure(log, f"{self._name} could not be drawn", error)
            self.gave_up = True

    def _retry_in(self, wait: float) -> None:
        self._retry = self._clock.call_later(wait, self._try_again)

    def _try_again(self) -> None:
        self._retry = None
        self.poke()
