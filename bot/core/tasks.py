"""Background work, supervised: a failure is logged and stays where it happened.

Nothing here waits for work. A task starts when there is some, often from a clock's alarm,
and ends when it is done, so an idle table costs no task.
"""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from bot.core.logs import log_failure

log = logging.getLogger(__name__)

#: How much work that can wait is let through at a time. Each then takes two turns of the loop.
AT_ONCE = 2

T = TypeVar("T")


async def uninterrupted(work: Coroutine[Any, Any, T]) -> T:
    """For a commit: a cancelled caller's statement would still run, and leave memory behind."""
    task = asyncio.create_task(work)
    # If the caller has gone, so has the need to report a refusal.
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    return await asyncio.shield(task)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False
        self._way = asyncio.Semaphore(AT_ONCE)
        #: The writers whose messages do not yet show the newest state.
        self.behind: set[object] = set()
        #: Those that an unanswered request may yet set back.
        self.unconfirmed: set[object] = set()

    async def give_way(self) -> None:
        """Keeps the loop's turns short, so that an overloaded bot still acknowledges in time."""
        async with self._way:
            await asyncio.sleep(0)

    def spawn(self, work: Coroutine[Any, Any, object], name: str) -> None:
        """`name` goes into the log if the work fails, so let it name the game."""
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work, name=name)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_failure(log, f"{task.get_name()} failed", error)

    async def close(self, grace: float = 0) -> None:
        """Start nothing more, let what runs finish for `grace` seconds, and cancel the rest."""
        self._closed = True
        if self._running and grace:
            await asyncio.wait(self._running, timeout=grace)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
