"""Everyone's stock of puzzles. It is laid in once, while the tables are quiet, and then grows a
little ahead of whoever has seen most of it.
"""

import secrets
from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random

from bot.core.locks import Locks
from bot.core.scheduler import Scheduler
from bot.features.study.model import PUZZLES
from bot.tables.ports import Listener
from bot.tables.projection import Snapshot
from bot.thinking import Thinker
from db import puzzles as stored
from db.connection import Database
from euchre.study.generating import search
from euchre.study.themes import Theme

STOCK, FIRST_STOCK = "puzzle stock", "first puzzles"
#: The unseen puzzles of a theme to keep for a solver, and how many to add if none is near enough.
SPARE, MORE = 16, 3
#: With this many unseen and none near, the theme has no puzzles of that level to find.
PLENTY = 64
#: In rating points.
NEAR = 150
#: Seconds between puzzles that nobody is waiting for.
REST = 0.5
#: The seconds without a move at any table after which the first stock is worked on.
QUIET = 30


class Stock(Listener):
    def __init__(self, db: Database, thinker: Thinker, scheduler: Scheduler) -> None:
        self._db, self._thinker, self._scheduler = db, thinker, scheduler
        self._source, self._making = Random(), Locks()
        self._wanted = Counter[Theme]()
        self._tables_moved = False
        scheduler.register(STOCK, self._make_one_more)
        scheduler.register(FIRST_STOCK, self._lay_in_one_more)

    def lay_in(self) -> None:
        """The stock is stored, so only a new database has any work to do."""
        self._scheduler.wake_in(FIRST_STOCK, 0, QUIET)

    def show(self, snapshot: Snapshot) -> None:
        self._tables_moved = True

    async def unseen(self, user_id: int, themes: Sequence[Theme], difficulty: int) -> int:
        """The id of a puzzle that is new to them, made now if need be."""
        look = partial(stored.shelves, self._db, user_id, themes, difficulty)
        while not (shelves := await look()):
            # The first of the usual themes is among the quickest to find.
            async with self._making[list(Theme).index(themes[0])]:
                if not await look():
                    await self._make(themes[0])
        resting = not self._wanted
        self._wanted |= dict.fromkeys(set(themes) - {one.theme for one in shelves}, SPARE)
        none_near = all(one.distance > NEAR for one in shelves)
        for one in shelves:
            more = MORE * (none_near and one.unseen < PLENTY)
            self._wanted |= {Theme(one.theme): max(SPARE - one.unseen, more)}
        if resting and self._wanted:
            self._scheduler.wake_in(STOCK, 0, 0)
        self._source.shuffle(shelves)
        return min(shelves, key=lambda one: max(one.distance, NEAR)).nearest_id

    async def _make(self, theme: Theme) -> None:
        """A deal at a time, so that neither a live table nor an analysis waits long."""
        steps = search(theme, secrets.token_hex())
        while not (found := await self._thinker.in_background(partial(next, steps))):
            pass
        puzzle = found.puzzle
        await stored.add_to_stock(self._db, theme, puzzle.difficulty, PUZZLES.encode(puzzle))

    async def _lay_in_one_more(self, _: int) -> None:
        held = Counter(await stored.stocked(self._db))
        scarcest = min(Theme, key=held.__getitem__)
        if held[scarcest] >= SPARE:
            return
        busy, self._tables_moved = self._tables_moved, False
        if not busy:
            await self._make(scarcest)
        self._scheduler.wake_in(FIRST_STOCK, 0, QUIET if busy else REST)

    async def _make_one_more(self, _: int) -> None:
        for theme, _wanted in self._wanted.most_common(1):
            await self._make(theme)
            self._wanted -= {theme: 1}
        if self._wanted:
            self._scheduler.wake_in(STOCK, 0, REST)
