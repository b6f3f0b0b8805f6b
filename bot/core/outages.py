"""When each server was without the bot: stopped, killed, asleep or cut off. That time counts
against nobody.
"""

import json
import math
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile

from bot.core.clock import Clock
from db.connection import Database
from db.errors import StorageError
from db.settings import read_note, write_note

#: For each shard: days' worth of the briefest, and years' worth of those that are saved.
REMEMBERED = 1000
#: Seconds. A shorter outage is given back to a turn's timer, but moves no date.
NOTICEABLE = 60
#: Seconds between the notes by which a start finds when the last process was killed.
BEAT = 60


class Outages:
    """Each is of a shard, or of one server that Discord has lost. Their ids never clash."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.shard_count = 1
        #: Called whenever one ends.
        self.on_end: list[Callable[[], None]] = []
        self._down_since: dict[int, float] = {}
        self._past = defaultdict[int, deque[tuple[float, float]]](lambda: deque(maxlen=REMEMBERED))
        #: When this process started, for each shard that has yet to connect.
        self._connecting: dict[int, float] = {}
        self._beat_at = math.inf
        self._last_ended = -math.inf

    def begin(self, key: int) -> None:
        self._down_since.setdefault(key, self._clock.now())

    def connected(self, shard_id: int) -> None:
        """A start that is slow to reach Discord prolongs the outage."""
        now = self._clock.now()
        if (started := self._connecting.pop(shard_id, now)) < now - NOTICEABLE / 10:
            self._add(shard_id, started, now)

    def end(self, key: int) -> None:
        self._notice_sleep()
        self.connected(key)
        if (began := self._down_since.pop(key, None)) is not None:
            self._add(key, began, self._clock.now())
            for listener in self.on_end:
                listener()

    def cuts_off(self, guild_id: int) -> bool:
        return self._shard_of(guild_id) in self._down_since or guild_id in self._down_since

    def lost(self, guild_id: int, since: float, until: float = math.inf, least: float = 0) -> float:
        """The seconds, between those times, of outages that have ended, and lasted `least`."""
        self._notice_sleep()
        if since >= self._last_ended:
            return 0
        spans = [
            span
            for key in {self._shard_of(guild_id), guild_id}
            for span in takewhile(lambda one: one[1] > since, reversed(self._past.get(key, ())))
        ]
        total, reached = 0.0, since
        for began, ended in sorted(spans):
            if ended - began >= least:
                total += max(0, min(ended, until) - max(began, reached))
                reached = max(reached, ended)
        return total

    def missed(self, guild_id: int, since: float, until: float = math.inf) -> float:
        """As `lost`, for what is measured in hours and days."""
        return self.lost(guild_id, since, until, NOTICEABLE)

    async def load(self, db: Database) -> None:
        """Everything since the last `save` was an outage."""
        now, saved = self._clock.now(), json.loads(await read_note(db, "outages") or "[]")
        for shard in range(self.shard_count):
            self._connecting[shard] = now
            if saved:
                seen, past = saved[shard % len(saved)]
                for began, ended in (*past, (seen, now)):
                    self._add(shard, began, min(ended, now))

    async def save(self, db: Database, *, beating: bool = False) -> None:
        """`beating` promises another call in `BEAT` seconds."""
        self._notice_sleep()
        now, shards = self._clock.now(), []
        self._beat_at = now if beating else math.inf
        for shard in range(self.shard_count):
            seen = min(self._connecting.get(shard, now), self._down_since.get(shard, now))
            # A brief one may yet grow, if this start fails too.
            past = [(a, b) for a, b in self._past[shard] if b - a >= NOTICEABLE or b >= seen]
            shards.append((seen, past))
        # Without the note, the next start only gives back too much.
        with suppress(StorageError):
            await write_note(db, "outages", json.dumps(shards))

    def _notice_sleep(self) -> None:
        """A laptop's lid stops the process without a word."""
        if (now := self._clock.now()) > self._beat_at + 3 * BEAT:
            for shard in range(self.shard_count):
                self._add(shard, self._beat_at, now)
            self._beat_at = now

    def _add(self, key: int, began: float, ended: float) -> None:
        past = self._past[key]
        while began < ended and past and past[-1][1] >= began:
            began = min(began, past.pop()[0])
        if began < ended:
            past.append((began, ended))
            self._last_ended = max(self._last_ended, ended)

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.shard_count
