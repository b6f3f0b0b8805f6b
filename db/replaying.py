"""Rating a board again from its first game, while play goes on.

A replay keeps the standings in memory and writes in short transactions, so moves get in between.

- A game that ends meanwhile is rated on what stands. The replay reaches it too, and corrects it.
- Whatever alters the past raises the board's `stale` mark, and the replay starts over.
- Only the last transaction clears the mark, so after a crash the replay is simply run again.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from db.boards import ALL_TIME, season_number, write_standings
from db.connection import Database, Reader, Row, Transaction
from db.games import contest_of, is_known, participants_in
from euchre.standings import NEWCOMER, Standing, advance

#: Each takes a few milliseconds.
GAMES_AT_ONCE = 100
STANDINGS_AT_ONCE = 500


class Replayer:
    """Runs one replay at a time in each server."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def catch_up(self, guild_id: int) -> None:
        """Return once none of the server's boards is stale."""
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            while boards := await self._db.fetch(
                "SELECT * FROM boards WHERE guild_id = ? AND stale ORDER BY id LIMIT 1", (guild_id,)
            ):
                with suppress(_Overtaken):
                    await _Replay(self._db, boards[0]).run()

    async def catch_up_everywhere(self) -> None:
        for (guild_id,) in await self._db.fetch("SELECT DISTINCT guild_id FROM boards WHERE stale"):
            await self.catch_up(guild_id)


class _Overtaken(Exception):
    """The past changed under a replay."""


class _Replay:
    def __init__(self, db: Database, board: Row) -> None:
        self._db, self._board = db, board
        self._is_main = board["period"] == ALL_TIME and not board["people_only"]
        self._turn = 0
        self._standings: dict[int, Standing] = {}
        self._unwritten: set[int] = set()
        self._corrections: list[tuple[int, int, int, int]] = []

    async def run(self) -> None:
        board_id = self._board["id"]
        listed = await self._db.fetch(
            "SELECT user_id FROM standings WHERE board_id = ?", (board_id,)
        )
        self._unwritten = {user_id for (user_id,) in listed}
        while True:
            while await self._rate_more(self._db):
                if len(self._corrections) >= STANDINGS_AT_ONCE:
                    async with self._transaction() as tx:
                        await self._write(tx, [])
            waiting = sorted(self._unwritten)
            for start in range(0, len(waiting), STANDINGS_AT_ONCE):
                async with self._transaction() as tx:
                    await self._write(tx, waiting[start : start + STANDINGS_AT_ONCE])
            # No game can end during this transaction, so it leaves nothing behind.
            async with self._transaction() as tx:
                if not await self._rate_more(tx):
                    await self._write(tx, sorted(self._unwritten))
                    await tx.execute(
                        "DELETE FROM standings WHERE board_id = ? AND won + lost + tied = 0",
                        (board_id,),
                    )
                    await tx.execute("UPDATE boards SET stale = 0 WHERE id = ?", (board_id,))
                    return

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[Transaction]:
        async with self._db.transaction() as tx:
            if not await tx.fetch(
                "SELECT 1 FROM boards WHERE id = ? AND stale = ?",
                (self._board["id"], self._board["stale"]),
            ):
                raise _Overtaken
            yield tx

    async def _rate_more(self, db: Reader) -> bool:
        """Rate the next few games, and say whether more may follow."""
        games = await db.fetch(
            f"""SELECT turn, players, ranks, hands, no_gain FROM games
                WHERE guild_id = :guild_id AND game_type = :game_type AND rated AND NOT voided
                AND turn > :turn AND turn <= (SELECT last_turn FROM boards WHERE id = :id)
                AND people_only >= :people_only
                AND (:period IN ('{ALL_TIME}', month) OR season = :season)
                ORDER BY turn LIMIT {GAMES_AT_ONCE}""",
            dict(self._board, turn=self._turn, season=season_number(self._board["period"])),
        )
        for game, people in zip(games, (await participants_in(db, games)).values(), strict=False):
            changed = advance(self._standings, contest_of(game, people))
            if self._is_main:
                self._correct_history(people, changed)
            self._standings.update(changed)
            self._unwritten.update(changed)
            self._turn = game["turn"]
        return len(games) == GAMES_AT_ONCE

    def _correct_history(self, people: list[Row], changed: dict[int, Standing]) -> None:
        for row in people:
            if new := changed.get(row["user_id"]):
                ratings = self._standings.get(row["user_id"], NEWCOMER).rating, new.rating
                if ratings != (row["rating_before"], row["rating_after"]):
                    self._corrections.append((*ratings, row["turn"], row["place"]))

    async def _write(self, tx: Transaction, users: list[int]) -> None:
        await tx.execute_many(
            """UPDATE participants SET rating_before = ?, rating_after = ?
               WHERE turn = ? AND place = ?""",
            self._corrections,
        )
        board_id, standings = self._board["id"], self._standings
        await write_standings(
            tx, [(board_id, u, standings.get(u, NEWCOMER)) for u in users if is_known(u)]
        )
        self._corrections = []
        self._unwritten.difference_update(users)
