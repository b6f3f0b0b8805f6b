"""Gathers work into bunches. A bunch shares one commit, and finds the processor's caches warm."""

import asyncio
from collections.abc import Callable


class Beat:
    def __init__(self, seconds: float, is_busy: Callable[[], bool]) -> None:
        self._seconds, self._is_busy = seconds, is_busy
        self._struck = asyncio.Event()
        self._struck.set()

    async def wait(self) -> None:
        """Those who wait go on together, in the order in which they came."""
        if self._struck.is_set() and self._is_busy():
            self._struck.clear()
            asyncio.get_running_loop().call_later(self._seconds, self._struck.set)
        await self._struck.wait()
