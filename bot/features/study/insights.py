"""What reviews find in one person's play, kept for their insights and their puzzles."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.core.scheduler import Scheduler
from bot.features.study.coaching import Coach, Opened
from bot.features.study.model import PUZZLES, SUMMARIES
from bot.features.study.views.insights import InsightsView, insights_view
from bot.tables.setup import Status
from bot.tables.table import Table
from bot.thinking import Thinker
from db import study as stored
from db.connection import Database, Transaction
from euchre.coach.review import Report, Review
from euchre.study.insights import Summary

NOTES = "reviews for insights"
#: Seconds between reviews that nobody is waiting for.
REST = 2


async def _unwatched(_: float) -> None:
    pass


class Notebook:
    def __init__(self, db: Database, coach: Coach, thinker: Thinker, scheduler: Scheduler) -> None:
        self._db, self._coach, self._thinker, self._scheduler = db, coach, thinker, scheduler
        # One game at a time, however many people study, so that the coach has room for reviews.
        self._turn = asyncio.Lock()
        #: Those who may have games to review, in the order of their turns.
        self._behind: dict[int, None] = {}
        scheduler.register(NOTES, self._review_one_more)

    async def insights(self, guild_id: int, user_id: int) -> InsightsView:
        """From the games that have been reviewed so far."""
        return insights_view(await stored.summaries_of(self._db, guild_id, user_id))

    async def unreviewed(self, guild_id: int, user_id: int) -> int:
        return len(await stored.unreviewed(self._db, guild_id, user_id))

    async def catch_up(
        self, guild_id: int, user_id: int, progress: Callable[[float], Awaitable[None]]
    ) -> None:
        """`progress` gets the share that is done, after each game."""
        games = await stored.unreviewed(self._db, guild_id, user_id)
        for done, (_, game_id) in enumerate(games, 1):
            await self._review(guild_id, user_id, game_id)
            await progress(done / len(games))

    def catch_up_later(self, user_id: int) -> None:
        if not self._behind:
            self._scheduler.wake_in(NOTES, 0, REST)
        self._behind[user_id] = None

    async def table_saved(self, tx: Transaction, _: Table | None, table: Table) -> None:
        """Only those who study have their games reviewed unasked."""
        if table.status is Status.OVER:
            for user_id in await stored.students_among(tx, dict(table.sat)):
                self.catch_up_later(user_id)

    async def take_in(self, user_id: int, opened: Opened, review: Review) -> None:
        """Nothing is kept of a game that is sealed, or is not theirs."""
        game = opened.stored
        if not game or not await stored.turn_to_summarise(self._db, user_id, game.id):
            return
        seated = zip(opened.subject.players, review.reports, strict=True)
        own = [report for player, report in seated if player.user_id == user_id]
        mistakes = tuple(mistake for report in own for mistake in report.every_mistake)
        summary = Summary.of(Report(sum(report.decisions for report in own), mistakes))
        puzzles = [
            stored.OwnPuzzle(puzzle.theme, puzzle.difficulty, PUZZLES.encode(puzzle), example.hand)
            for example in summary.examples
            if (puzzle := await self._thinker.in_background(example.puzzle))
        ]
        await stored.save_summary(self._db, user_id, game.id, SUMMARIES.encode(summary), puzzles)

    async def _review(self, guild_id: int, user_id: int, game_id: int) -> None:
        async with self._turn:
            if await stored.turn_to_summarise(self._db, user_id, game_id):
                opened = await self._coach.open(guild_id, user_id, str(game_id))
                kept = self._coach.kept_review(opened.key)
                review = kept or await self._coach.review(opened, _unwatched, may_refuse=False)
                await self.take_in(user_id, opened, review)

    async def _review_one_more(self, _: int) -> None:
        for user_id in list(self._behind):
            games = await stored.unreviewed(self._db, None, user_id)
            self._behind.pop(user_id, None)
            if games:
                self._behind[user_id] = None
                await self._review(games[0][0], user_id, games[0][1])
                break
        if self._behind:
            self._scheduler.wake_in(NOTES, 0, REST)
