"""People who play one night with real cards after another, and remember every score that the bot
said it had taken."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.wire.nights import NightParty
from tests.wire.players import Tally
from tests.wire.world import World


class RealCardsParty(NightParty):
    def __init__(self, world: World, guild: int, tally: Tally) -> None:
        super().__init__(world, guild, tally, "progressive")
        self.options["where"] = "in person"
        #: By game.
        self.scores: dict[int, list[int]] = {}

    async def shorten(self, database: Path) -> None:
        """Nothing is dealt."""

    async def _enter(self, user: int) -> None:
        board = self.offering("night-table:")
        own = board and await self.click(board, user, board.buttons("night-table:")[0])
        if own and (form := own.labelled("Enter score")):
            _, night, game = form.split(":")
            score = [self.random.randrange(6, 10), self.random.randrange(3, 6)]
            typed = {f"side{side}": str(points) for side, points in enumerate(score)}
            sent = self.world.submit(own, user, f"room-score:{night}:{game}:none", typed)
            answer = await self.tally.follow(sent)
            if answer and "is saved." in answer.text:
                self.scores[int(game)] = score

    async def organise(self) -> None:
        organiser = self.people[0]
        desk = await self.slash(organiser, "night manage")
        if desk is None:
            return
        if "is over ·" in desk.text or "no night" in desk.text:
            if self.again:
                await self.slash(organiser, "night start", **self.options)
        elif desk.labelled("Enter scores"):
            await asyncio.gather(*map(self._enter, self.people[1:]))
        elif desk.buttons("room-length:") and f"**{len(self.people)} players" not in desk.text:
            if sign_up := self.offering("night-join:"):
                join = sign_up.buttons("night-join:")[0]
                await asyncio.gather(*(self.click(sign_up, user, join) for user in self.people))
        elif go_on := desk.buttons("room-do:"):
            await self.click(desk, organiser, go_on[0])

    def lost_scores(self, database: Path) -> set[int]:
        with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as connection:
            stored = dict(connection.execute("SELECT id, score FROM games"))
        return {g for g, score in self.scores.items() if json.loads(stored.get(g, "[]")) != score}
