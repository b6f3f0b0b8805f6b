"""Rating boards again from their first game, while play goes on.

A replay keeps the standings in memory and writes in short transactions, so moves get in between.

- A game that ends meanwhile is rated on what stands. The replay reaches it too, and corrects it.
- Whatever alters the past raises the board's `stale` mark, and the replay starts over.
- Only the last transaction clears the mark, so after a crash the replay is simply run again.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import product
from typing import TypeAlias
from weakref import WeakValueDictionary

from db.boards import ALL_TIME, periods_of, write_standings
from db.chores import finish_chores
from db.connection import Database, Reader, Row, Transaction
from db.games import contest_of, participants_in
from euchre.scorebook.ladder import NEWCOMER, Standing, advance

#: Each takes a few milliseconds.
GAMES_AT_ONCE = 25
ROWS_AT_ONCE = 500
#: As many as one game is on. More would only cost memory.
BOARDS_AT_ONCE = 6

Listener: TypeAlias = Callable[[Transaction, int, str], Awaitable[None]]


class Replayer:
    """Runs one replay at a time in each server."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        #: Each gets a server and a period, in the transaction that finishes a board of theirs.
        self.on_replayed: list[Listener] = []

    async def catch_up(self, guild_id: int) -> None:
        """Return once the server has no chore left, and no stale board."""
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            while True:
                boards = await self._db.fetch(
                    "SELECT * FROM boards WHERE guild_id = ? AND stale ORDER BY id", (guild_id,)
                )
                # In this order, a chore is either seen here or raises the marks just read.
                if await finish_chores(self._db, guild_id):
                    continue
                if not boards:
                    return
                alike = [row for row in boards if row["game_type"] == boards[0]["game_type"]]
                with suppress(_Overtaken):
                    await _Replay(self._db, alike[:BOARDS_AT_ONCE]).run(self.on_replayed)

    async def catch_up_everywhere(self) -> None:
        behind = "SELECT guild_id FROM boards WHERE stale UNION SELECT guild_id FROM chores"
        for (guild_id,) in await self._db.fetch(behind):
            await self.catch_up(guild_id)


class _Overtaken(Exception):
    """The past changed under a replay."""


@dataclass(slots=True)
class _Board:
    id: int
    period: str
    people_only: bool
    standings: dict[int, Standing] = field(default_factory=dict)
    #: Users whose stored standing may differ from the one here.
    unwritten: set[int] = field(default_factory=set)


class _Replay:
    """Several boards of one game type, in one pass over its games."""

    def __init__(self, db: Database, boards: list[Row]) -> None:
        self._db, self._scope = db, (boards[0]["guild_id"], boards[0]["game_type"])
        self._marks = {row["id"]: row["stale"] for row in boards}
        self._boards = [_Board(row["id"], row["period"], row["people_only"]) for row in boards]
        self._ids = f"({', '.join(map(str, self._marks))})"
        #: The `rated_at` and `turn` of the game that was rated last.
        self._reached = min(row["first_at"] for row in boards), 0
        self._corrections: list[tuple[int, int, int, int]] = []

    async def run(self, listeners: list[Listener]) -> None:
        for board in self._boards:
            listed = "SELECT user_id FROM standings WHERE board_id = ?"
            board.unwritten = {user_id for (user_id,) in await self._db.fetch(listed, (board.id,))}
        while True:
            while await self._rate_more(self._db):
                if len(self._corrections) >= ROWS_AT_ONCE:
                    async with self._transaction() as tx:
                        await self._write_history(tx)
            for board in self._boards:
                waiting = sorted(board.unwritten)
                for start in range(0, len(waiting), ROWS_AT_ONCE):
                    async with self._transaction() as tx:
                        await _write(tx, board, waiting[start : start + ROWS_AT_ONCE])
            # No game can end during this transaction, so it leaves nothing behind.
            async with self._transaction() as tx:
                if not await self._rate_more(tx):
                    await self._finish(tx)
                    for listener, period in product(listeners, {b.period for b in self._boards}):
                        await listener(tx, self._scope[0], period)
                    return

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[Transaction]:
        async with self._db.transaction() as tx:
            marks = await tx.fetch(f"SELECT id, stale FROM boards WHERE id IN {self._ids}")
            if {row["id"]: row["stale"] for row in marks} != self._marks:
                raise _Overtaken
            yield tx

    async def _rate_more(self, db: Reader) -> bool:
        """Rate the next few games, and say whether more may follow."""
        games = await db.fetch(
            f"""SELECT rated_at, turn, players, ranks, hands, no_gain, edition,
                       month, season, people_only
                FROM games WHERE guild_id = ? AND game_type = ? AND rated AND NOT voided
                AND (rated_at, turn) > (?, ?)
                AND rated_at <= (SELECT max(last_at) FROM boards WHERE id IN {self._ids})
                ORDER BY rated_at, turn LIMIT {GAMES_AT_ONCE}""",
            (*self._scope, *self._reached),
        )
        everyone = await participants_in(db, games)
        for game in games:
            self._reached = game["rated_at"], game["turn"]
            # It may have been deleted between the two reads.
            if people := everyone.get(game["turn"]):
                self._rate(game, people)
        return len(games) == GAMES_AT_ONCE

    def _rate(self, game: Row, people: list[Row]) -> None:
        contest, periods = contest_of(game, people), periods_of(game)
        for board in self._boards:
            if board.period in periods and board.people_only <= game["people_only"]:
                changed = advance(board.standings, contest)
                if board.period == ALL_TIME and not board.people_only:
                    self._correct_history(people, board.standings, changed)
                board.standings.update(changed)
                board.unwritten.update(changed)

    def _correct_history(
        self, people: list[Row], before: dict[int, Standing], after: dict[int, Standing]
    ) -> None:
        for row in people:
            if new := after.get(user_id := row["user_id"]):
                ratings = before.get(user_id, NEWCOMER).rating, new.rating
                if ratings != (row["rating_before"], row["rating_after"]):
                    self._corrections.append((*ratings, row["turn"], row["place"]))

    async def _write_history(self, tx: Transaction) -> None:
        await tx.execute_many(
            """UPDATE participants SET rating_before = ?, rating_after = ?
               WHERE turn = ? AND place = ?""",
            self._corrections,
        )
        self._corrections = []

    async def _finish(self, tx: Transaction) -> None:
        await self._write_history(tx)
        for board in self._boards:
            await _write(tx, board, sorted(board.unwritten))
        await tx.execute(
            f"DELETE FROM standings WHERE board_id IN {self._ids} AND won + lost + tied = 0"
        )
        await tx.execute(f"UPDATE boards SET stale = 0 WHERE id IN {self._ids}")


async def _write(tx: Transaction, board: _Board, users: list[int]) -> None:
    rows = [(board.id, user, board.standings.get(user, NEWCOMER)) for user in users]
    await write_standings(tx, rows)
    board.unwritten.difference_update(users)
