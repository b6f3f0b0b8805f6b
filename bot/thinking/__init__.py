"""Computer players, kept off the event loop. The kernel releases the GIL, so threads are enough."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from bot.thinking import warming
from euchre.ai import players
from euchre.ai.evaluation import Evaluation, evaluate
from euchre.ai.levels import Level
from euchre.moves import Move
from euchre.views import View

log = logging.getLogger(__name__)
T = TypeVar("T")

#: The seconds that a table waits for expert, and how many tables may wait at once.
PATIENCE, MOST_WAITING = 1.0, 40
#: The seconds for which one step of a review gives way to live tables.
GIVING_WAY = 0.5


class Thinker:
    def __init__(self, patience: float = PATIENCE) -> None:
        self._patience = patience
        self._live = ThreadPoolExecutor(1, "thinking")
        self._background = ThreadPoolExecutor(1, "reviewing")
        self._waiting = 0
        self._idle = threading.Event()
        self._idle.set()
        self._closed = False

    @property
    def ready(self) -> bool:
        """Whether expert can answer."""
        return warming.is_ready() and not self._closed

    def start(self) -> None:
        """Begin to get expert ready. Never waits."""
        warming.start()

    async def choose(self, view: View, level: Level) -> tuple[Move, Level]:
        """The move, and the level that really made it: club stands in when expert cannot."""
        seed = secrets.randbits(63)
        if level is not Level.EXPERT or (self.ready and len(view.legal) == 1):
            return players.choose(view, level, seed), level
        if self.ready and self._waiting < MOST_WAITING:
            try:
                async with asyncio.timeout(self._patience):
                    return await self._at_once(lambda: players.choose(view, level, seed)), level
            except TimeoutError:
                log.warning("Expert took over %g s, so club made the move.", self._patience)
            except Exception as error:
                # Only the type: the message might name a hidden card.
                log.error("Expert failed with %s, so club made the move.", type(error).__name__)
        return players.choose(view, Level.CLUB, seed), Level.CLUB

    async def choose_patiently(self, view: View, seed: int) -> Move:
        """Expert's move, never a stand-in's. It waits if need be, and gives way to live tables."""
        return await self.in_background(partial(players.choose, view, Level.EXPERT, seed))

    async def evaluate(self, view: View) -> Evaluation:
        """For a hint. It waits for expert if need be."""
        work = partial(evaluate, view, secrets.randbits(63))
        return await (self._at_once(work) if self.ready else self.in_background(work))

    async def in_background(self, work: Callable[[], T]) -> T:
        """Run one short step that needs expert. Steps queue, and each gives way to live tables."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._background, self._at_leisure, work)

    async def close(self) -> None:
        """Drop the work that has not begun. What has begun ends within milliseconds."""
        self._closed = True
        self._idle.set()
        for pool in (self._live, self._background):
            pool.shutdown(wait=False, cancel_futures=True)

    async def _at_once(self, work: Callable[[], T]) -> T:
        self._waiting += 1
        self._idle.clear()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._live, work)
        finally:
            self._waiting -= 1
            if not self._waiting:
                self._idle.set()

    def _at_leisure(self, work: Callable[[], T]) -> T:
        while not warming.wait(0.05):
            if self._closed:
                raise asyncio.CancelledError
        self._idle.wait(GIVING_WAY)
        return work()
