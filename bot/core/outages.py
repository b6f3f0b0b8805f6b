"""When each server was cut off from the bot. That time counts against nobody."""

from collections import defaultdict, deque
from collections.abc import Callable

from bot.core.clock import Clock

#: For each shard: days' worth, and no table waits for longer than that.
REMEMBERED = 1000


class Outages:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.shard_count = 1
        #: Called whenever a shard comes back.
        self.on_end: list[Callable[[], None]] = []
        self._down_since: dict[int, float] = {}
        self._past = defaultdict[int, deque[tuple[float, float]]](lambda: deque(maxlen=REMEMBERED))

    def begin(self, shard_id: int) -> None:
        self._down_since.setdefault(shard_id, self._clock.now())

    def end(self, shard_id: int) -> None:
        if (began := self._down_since.pop(shard_id, None)) is not None:
            self._past[shard_id].append((began, self._clock.now()))
            for listener in self.on_end:
                listener()

    def cuts_off(self, guild_id: int) -> bool:
        return self._shard_of(guild_id) in self._down_since

    def lost(self, guild_id: int, since: float) -> float:
        """The seconds, since then, of outages that have ended."""
        total = 0.0
        for began, ended in reversed(self._past[self._shard_of(guild_id)]):
            if ended <= since:
                break
            total += ended - max(began, since)
        return total

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.shard_count
