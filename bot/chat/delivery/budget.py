"""Discord's limit on a bot's channel requests, shared out in turn."""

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
        self._urgent, self._others = deque[asyncio.Future[None]](), deque[asyncio.Future[None]]()

    @property
    def has_queue(self) -> bool:
        return bool(self._slots) and self._slots[-1] > time.perf_counter()

    async def spend(self, *, urgent: bool = False) -> None:
        """`urgent` is for a question whose answer someone waits for. It goes before redraws."""
        now, slots = time.perf_counter(), self._slots
        slot = now
        if len(slots) == slots.maxlen and slots[0] + WINDOW > now:
            # Spaced out, or the first burst would echo every second for as long as it is busy.
            slot = max(slots[0] + WINDOW, slots[-1] + WINDOW / len(slots))
        slots.append(slot)
        if slot > now:
            loop = asyncio.get_running_loop()
            (self._urgent if urgent else self._others).append(turn := loop.create_future())
            loop.call_later(slot - now, self._let_one_go)
            await turn
        # After a stall, everything that fell due meanwhile would leave at once.
        left = self._left
        while len(left) == left.maxlen and (wait := left[0] + 1 - time.perf_counter()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)
        left.append(time.perf_counter())

    def _let_one_go(self) -> None:
        # In a rush, whoever asked first has given up, and the latest can still be answered in time.
        turn = self._urgent.pop() if self._urgent else self._others.popleft()
        if not turn.cancelled():
            turn.set_result(None)
