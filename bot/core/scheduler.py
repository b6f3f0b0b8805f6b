"""Wakes whatever is due. A handler looks for itself what there is to do, so waking it early, or
twice, is harmless.
"""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.core.clock import Alarm, Clock
from bot.core.retry import Backoff
from bot.core.tasks import Tasks
from db import deadlines
from db.connection import Database, Transaction

log = logging.getLogger(__name__)

#: Seconds between the overdue after a restart, so that there is no burst of requests.
WAKE_SPACING = 0.1


class Scheduler:
    """Each subject, such as game 7, has at most one time at which it is next woken."""

    def __init__(self, db: Database, clock: Clock, tasks: Tasks) -> None:
        self._db, self._clock, self._tasks = db, clock, tasks
        self._handlers: dict[str, Callable[[int], Awaitable[None]]] = {}
        self._alarms: dict[tuple[str, int], Alarm] = {}
        self._failing: dict[tuple[str, int], Backoff] = {}
        self._stopped = False

    def register(self, kind: str, handler: Callable[[int], Awaitable[None]]) -> None:
        """The handler gets the subject's id, and is tried again if it raises."""
        self._handlers[kind] = handler

    async def save(self, kind: str, subject: int, at: float, tx: Transaction | None = None) -> None:
        """Store a deadline, and wake its subject then. It stays until replaced or deleted."""
        await deadlines.save(tx or self._db, kind, subject, at)
        self.wake_at(kind, subject, at)

    async def delete(self, kind: str, subject: int, tx: Transaction | None = None) -> None:
        await deadlines.delete(tx or self._db, kind, subject)
        self._cancel(kind, subject)

    def wake_at(self, kind: str, subject: int, at: float) -> None:
        """For a time that a restart finds again by itself, or that a stored deadline covers."""
        self._cancel(kind, subject)
        if backoff := self._failing.get((kind, subject)):
            at = max(at, backoff.not_before)
        if not self._stopped:
            ring = partial(self._ring, kind, subject)
            self._alarms[kind, subject] = self._clock.call_later(at - self._clock.now(), ring)

    def wake_in(self, kind: str, subject: int, delay: float) -> None:
        self.wake_at(kind, subject, self._clock.now() + delay)

    async def resume(self) -> None:
        """Take up the stored deadlines, once there is a connection to act on them with."""
        stored, earliest = await deadlines.in_order(self._db), self._clock.now()
        for kind, subject, at in stored:
            if kind in self._handlers and (kind, subject) not in self._alarms:
                self.wake_at(kind, subject, max(at, earliest))
                earliest += WAKE_SPACING * (at <= earliest)

    def stop(self) -> None:
        self._stopped = True
        for key in list(self._alarms):
            self._cancel(*key)

    def _cancel(self, kind: str, subject: int) -> None:
        if alarm := self._alarms.pop((kind, subject), None):
            alarm.cancel()

    def _ring(self, kind: str, subject: int) -> None:
        self._alarms.pop((kind, subject), None)
        self._tasks.spawn(self.run(kind, subject), f"Waking {kind} {subject}")

    async def run(self, kind: str, subject: int) -> None:
        """Call its handler now. If that fails, it is tried again later."""
        try:
            await self._handlers[kind](subject)
            self._failing.pop((kind, subject), None)
        except Exception as error:
            backoff = self._failing.setdefault((kind, subject), Backoff(self._clock))
            wait = backoff.failed(log, f"{kind.capitalize()} {subject or ''}".strip(), error)
            if (kind, subject) not in self._alarms:
                self.wake_in(kind, subject, wait)
