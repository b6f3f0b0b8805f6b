"""Computer players, kept off the event loop."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor

from euchre.ai import players
from euchre.ai.evaluation import Evaluation, evaluate
from euchre.levels import Level
from euchre.moves import Move
from euchre.views import View


class Thinker:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1, "thinking")

    @property
    def ready(self) -> bool:
        """Whether expert can answer."""
        return False

    def start(self) -> None:
        """Begin to get expert ready. Never waits."""

    async def choose(self, view: View, level: Level) -> tuple[Move, Level]:
        """The move, and the level that really made it."""
        level = Level.CLUB if level is Level.EXPERT else level
        return players.choose(view, level, secrets.randbits(63)), level

    async def evaluate(self, view: View, *, background: bool = False) -> Evaluation:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._pool, evaluate, view, secrets.randbits(63))

    async def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
