"""Slows one person down, so that nobody else notices them."""

import math
from typing import NamedTuple

from bot.core.clock import Clock
from bot.core.refusal import Refusal


class Limit(NamedTuple):
    what: str
    burst: int
    #: Seconds to earn one more.
    every: float


CLICKS = Limit("clicks", burst=60, every=0.5)
PICTURES = Limit("pictures", burst=20, every=2)
HINTS = Limit("hints", burst=5, every=5)
EXPORTS = Limit("exports", burst=3, every=60)
IMPORTS = Limit("imports", burst=6, every=30)
REVIEWS = Limit("reviews", burst=3, every=20)
SHARES = Limit("shares", burst=2, every=600)
THREADS = Limit("new threads", burst=3, every=120)
SWEEP_EVERY = 60


class Throttle:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        #: When each allowance will be whole again, after which it may be forgotten.
        self._whole_at: dict[tuple[Limit, int], float] = {}
        self._swept_at = 0.0

    def spend(self, limit: Limit, user_id: int) -> None:
        now = self._clock.now()
        if abs(now - self._swept_at) > SWEEP_EVERY:
            self._whole_at = {key: at for key, at in self._whole_at.items() if at > now}
            self._swept_at = now
        whole_at = max(now, self._whole_at.get((limit, user_id), now)) + limit.every
        wait = whole_at - now - limit.burst * limit.every
        if wait > 1e-3:
            raise Refusal(
                f"Slow down a little: too many {limit.what}. Try again in {math.ceil(wait)} s."
            )
        self._whole_at[limit, user_id] = whole_at

    def forgive(self, limit: Limit, user_id: int) -> None:
        self._whole_at.pop((limit, user_id), None)
