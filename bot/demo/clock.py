"""Real time, behind SimCord's back."""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context, copy_context

from bot.core.clock import Alarm


class WallClock:
    """SimCord holds a click until the bot's short timers have run, which would freeze the page
    while the computers play. It knows a timer as the bot's by its context, so these are set in an
    empty one, and take up the bot's again when they ring."""

    def now(self) -> float:
        return time.time()

    def call_later(self, delay: float, callback: Callable[[], object]) -> Alarm:
        loop = asyncio.get_running_loop()
        if delay <= 0:
            return loop.call_soon(callback)
        return Context().run(loop.call_later, delay, copy_context().run, callback)
