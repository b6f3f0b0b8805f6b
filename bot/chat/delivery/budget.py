"""Discord's limit on a bot's channel requests, shared out first come, first served."""

import asyncio
import time
from collections import deque

#: A little over a second, because requests do not arrive as evenly as they leave.
WINDOW = 1.05


class Budget:
    """Await `spend` before every request that is not made with an interaction's token."""

    def __init__(self, per_second: int) -> None:
        #: When the latest requests were to leave, and when they did.
        self._slots: deque[float] = deque(maxlen=per_second)
        self._left: deque[float] = deque(maxlen=per_second)

    @property
    def has_queue(self) -> bool:
        return bool(self._slots) and self._slots[-1] > time.perf_counter()

    async def spend(self) -> None:
        now, slots = time.perf_counter(), self._slots
        slot = now
        if len(slots) == slots.maxlen and slots[0] + WINDOW > now:
            # Spaced out, or the first burst would echo every second for as long as it is busy.
            slot = max(slots[0] + WINDOW, slots[-1] + WINDOW / len(slots))
        slots.append(slot)
        if slot > now:
            await asyncio.sleep(slot - now)
        # After a stall, everything that fell due meanwhile would leave at once.
        left = self._left
        while len(left) == left.maxlen and (wait := left[0] + 1 - time.perf_counter()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)
        left.append(time.perf_counter())
