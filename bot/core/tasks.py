"""Background work, supervised: a failure is logged and stays where it happened.

Nothing here waits for work. A task starts when there is some, often from a clock's alarm,
and ends when it is done, so an idle table costs no task.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Coroutine
from typing import Any, TypeVar

from bot.core.logs import log_failure

log = logging.getLogger(__name__)

T = TypeVar("T")


async def uninterrupted(work: Coroutine[Any, Any, T]) -> T:
    """For a commit: a cancelled caller's statement would still run, and leave memory behind."""
    task = asyncio.create_task(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        # The caller has gone, and so has the need to report a refusal.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        raise


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False
        self._queue = deque[tuple[Coroutine[Any, Any, object], str]]()
        #: The writers whose messages do not yet show the newest state.
        self.behind: set[object] = set()
        #: Those that an unanswered request may yet set back.
        self.unconfirmed: set[object] = set()

    def spawn_in_turn(self, work: Coroutine[Any, Any, object], name: str) -> None:
        """One in each turn of the loop, so that an overloaded bot still acknowledges in time."""
        if self._closed:
            work.close()
            return
        if not self._queue:
            asyncio.get_running_loop().call_soon(self._start_next)
        self._queue.append((work, name))

    def _start_next(self) -> None:
        if self._queue:
            self.spawn(*self._queue.popleft())
        if self._queue:
            asyncio.get_running_loop().call_soon(self._start_next)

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
        while self._queue:
            self.spawn(*self._queue.popleft())
        self._closed = True
        if self._running and grace:
            await asyncio.wait(self._running, timeout=grace)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
