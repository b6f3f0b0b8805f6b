"""Work that can outlast a request. Its page shows how far it is, and asks again."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from aiohttp import web

from bot.core.refusal import Refusal
from bot.core.tasks import Tasks
from bot.web.site import Visit

#: Seconds for which a request waits before it says how far the work is.
HELD = 1

Progress: TypeAlias = Callable[[float], Awaitable[None]]
Work: TypeAlias = Callable[[Progress], Awaitable[None]]


@dataclass(eq=False)
class _Job:
    share: float = 0
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    failure: Refusal | None = field(
        default_factory=lambda: Refusal("The coach could not finish. Try again later.")
    )

    async def progress(self, share: float) -> None:
        self.share = share


class Waits:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._jobs: dict[tuple[int, str], _Job] = {}

    async def meanwhile(self, visit: Visit, what: str, work: Work) -> web.Response | None:
        """The page to show, or None once the work is done. Asking again joins the same work."""
        key = visit.user_id, what
        if key not in self._jobs:
            self._jobs[key] = _Job()
            self._tasks.spawn(self._run(key, work), f"Reviewing {what}")
        job = self._jobs[key]
        with suppress(TimeoutError):
            await asyncio.wait_for(job.ended.wait(), HELD)
        if not job.ended.is_set():
            page = visit.show("waiting.html", what=what, share=job.share)
            page.headers["Refresh"] = "0"
            return page
        if job.failure:
            raise job.failure
        return None

    async def _run(self, key: tuple[int, str], work: Work) -> None:
        job = self._jobs[key]
        try:
            await work(job.progress)
            job.failure = None
        except Refusal as refusal:
            job.failure = refusal
        finally:
            del self._jobs[key]
            job.ended.set()
