"""Deals each day, gives each person their one attempt, and closes the day."""

import secrets
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from bot.chat.outbox import Message, Outbox
from bot.core.clock import Clock
from bot.core.locks import Locks
from bot.core.outages import NOTICEABLE, Outages
from bot.core.refusal import Refusal
from bot.core.scheduler import Scheduler
from bot.features.daily.calendar import Calendar, title_of
from bot.features.daily.replies import FixedReplies
from bot.features.daily.results import DailyResults, Field, Placed, Result, placed
from bot.features.daily.screens.standings import winners_screen
from bot.results.book import News
from bot.tables import ending, lobby, play
from bot.tables.commands import Actor
from bot.tables.manager import TableManager
from bot.tables.ports import DealSource
from bot.tables.refusals import TableGone
from bot.tables.setup import Hints, Owner, Policy, Seat, Setup, Status
from bot.tables.table import Table
from db import daily as stored
from db import deadlines
from db.connection import Database, Transaction
from db.daily import Day
from db.results import unseal
from db.settings import guild_settings
from euchre.scorebook.results import DAILY, Ending
from euchre.tournaments import daily

#: A day closes this many seconds after its midnight, so that a late attempt can be finished.
GRACE = 3600
#: Seconds after a day's end at which its winners are no longer news.
POST_STALE = 86_400
POLICY = Policy(
    hints=Hints.NEVER,
    rated=False,
    sealed=True,
    idles=False,
    run_by_players=False,
    private=True,
    fixed_replies=True,
)


class Begun(NamedTuple):
    day_id: int
    #: None if they have had their attempt.
    table_id: int | None
    #: When an unfinished attempt stops counting.
    closes_at: float


class DailyDeals:
    def __init__(
        self,
        db: Database,
        tables: TableManager,
        replies: FixedReplies,
        deals: DealSource,
        outbox: Outbox,
        clock: Clock,
        scheduler: Scheduler,
        outages: Outages,
        pace: float,
    ) -> None:
        self._db, self._tables, self._replies, self._deals = db, tables, replies, deals
        self._outbox, self._clock, self._scheduler, self._pace = outbox, clock, scheduler, pace
        self._outages, self._calendar = outages, Calendar(db, clock, outages)
        self._results = DailyResults(db, self._calendar, replies)
        self.standings = self._results.standings
        #: By person, by server, and by day.
        self._beginning, self._dealing, self._advancing = Locks(), Locks(), Locks()
        tables.owners[DAILY] = self
        scheduler.register(DAILY, self._advance)

    async def begin(self, actor: Actor) -> Begun:
        """Their attempt in progress, even if it is yesterday's, or else today's."""
        async with self._beginning[actor.person.id]:
            table = await self._catch_up(actor.guild_id, actor.person.id)
            if table and (day := await self._day_of(table)):
                return Begun(day.id, table.id, self._closes_at(day))
            day = await self._today(actor.guild_id)
            if await stored.has_attempted(self._db, day.id, actor.person.id):
                return Begun(day.id, None, day.ends_at + GRACE)
            if await stored.attempted_before_erasure(self._db, day.id, actor.person.id):
                raise Refusal(
                    "You saw today's cards before you deleted your data. Come back tomorrow."
                )
            table = await self._tables.open(await self._new_table(day, actor))
            # The table would deal by itself, but only after the answer had been drawn.
            await self._tables.change(table.id, _dealt)
            return Begun(day.id, table.id, day.ends_at + GRACE)

    async def result(self, guild_id: int, user_id: int, day_id: int) -> Result:
        await self._catch_up(guild_id, user_id)
        return await self._results.result(guild_id, user_id, day_id)

    async def _catch_up(self, guild_id: int, user_id: int) -> Table | None:
        """Take in an attempt of theirs that has only just ended. Returns one that has not."""
        playing = None
        for table in await self._tables_of(user_id):
            if table.status is Status.OVER:
                await self._record(table)
            elif table.guild_id == guild_id:
                playing = table
        return playing

    async def _tables_of(self, user_id: int) -> list[Table]:
        return [t for t in await self._tables.naming(user_id) if t.is_daily]

    def _closes_at(self, day: Day) -> float:
        """The hour of grace is one in which the bot is there."""
        return day.ends_at + GRACE + self._outages.missed(day.guild_id, day.ends_at)

    async def _day_of(self, table: Table) -> Day | None:
        assert table.owner is not None
        return await stored.day_by_id(self._db, table.owner.id)

    async def _today(self, guild_id: int) -> Day:
        if day := await self._calendar.dealt_today(guild_id):
            return day
        async with self._dealing[guild_id]:
            return await self._calendar.dealt_today(guild_id) or await self._deal(guild_id)

    async def _deal(self, guild_id: int) -> Day:
        today = await self._calendar.today(guild_id)
        ends_at = await self._calendar.end_of(guild_id, today)
        deals = [self._deals(daily.RULES, dealer) for dealer in daily.DEALERS]
        async with self._db.transaction(quick=True) as tx:
            day = await stored.insert_day(tx, guild_id, today, ends_at, deals, secrets.randbits(63))
            await deadlines.save(tx, DAILY, day.id, 0)
        self._scheduler.wake_in(DAILY, day.id, 0)
        return day

    async def _new_table(self, day: Day, actor: Actor) -> Table:
        assert actor.channel_id is not None
        pace = (await guild_settings(self._db, day.guild_id)).pace_or(self._pace)
        setup = Setup(
            day.guild_id,
            actor.channel_id,
            daily.RULES,
            (Seat(),) * daily.RULES.players,
            timer=0,
            pace=pace,
            policy=POLICY,
            owner=Owner(DAILY, day.id),
            title=title_of(day.date),
            deals=day.deals,
        )
        return lobby.start(Table.new(setup).with_person(daily.SEAT, actor.person))

    # As the owner of its tables.

    def table_changed(self, table: Table) -> None:
        """Only an attempt's end matters."""

    async def table_ended(self, table: Table) -> None:
        await self._record(table)

    async def _record(self, table: Table) -> None:
        assert table.owner is not None
        hands = daily.played_hands(table.game) if table.ending is Ending.PLAYED else None
        if person := table.seats[daily.SEAT].person:
            await stored.save_attempt(self._db, table.owner.id, table.id, *person, hands)

    # The day's own course.

    async def _advance(self, day_id: int) -> None:
        async with self._advancing[day_id]:
            day = await stored.day_by_id(self._db, day_id)
            again_at = await self._next_step(day) if day else None
            if again_at is None:
                await self._scheduler.delete(DAILY, day_id)
            else:
                await self._scheduler.save(DAILY, day_id, again_at)

    async def _next_step(self, day: Day) -> float | None:
        """Do what is due. Returns when to look again, or None if the day is done with."""
        if self._clock.now() < day.ends_at + GRACE:
            await self._replies.expert_hands(day)
            return day.ends_at + GRACE
        if not day.closed and await self._tables.owned_by(DAILY, day.id):
            # Someone has an attempt to finish.
            if self._outages.cuts_off(day.guild_id):
                return self._clock.now() + NOTICEABLE
            if self._clock.now() < self._closes_at(day):
                return self._closes_at(day)
        if not day.closed:
            await self._close(day)
        return None

    async def _close(self, day: Day) -> None:
        """End what is unfinished, open the games, fix the scores, and name the winners."""
        for table in await self._tables.owned_by(DAILY, day.id):
            with suppress(TableGone):  # Then it has been recorded.
                await self._record(await self._tables.change(table.id, _time_up, by_person=False))
        if game_ids := await stored.game_ids(self._db, day.id):
            # Now, since its replies cannot be saved from within a transaction that needs them.
            day = replace(day, expert=await self._replies.expert_hands(day))
        for game_id in game_ids:
            async with self._db.transaction() as tx:
                await unseal(tx, [game_id])
        async with self._db.transaction() as tx:
            await stored.close_day(tx, day.id)
            if rows := await _save_scores(tx, day, await self._results.field(day, tx)):
                await self._name_winners(tx, day, rows)

    async def _name_winners(
        self, tx: Transaction, day: Day, rows: list[Placed], corrected: bool = False
    ) -> None:
        if channel_id := (await guild_settings(tx, day.guild_id)).daily_channel:
            screen = winners_screen(day.date, rows, corrected)
            until = None if corrected else day.ends_at + POST_STALE
            news = Message(day.guild_id, channel_id, screen, _winners(rows), until)
            await self._outbox.add(tx, news)

    async def follow_void(self, tx: Transaction, news: News) -> None:
        """Everyone's score depends on everyone else's."""
        owner = news.after.owner
        day = await stored.day_by_id(tx, owner.id) if owner and owner.kind == DAILY else None
        if day and day.closed:
            before = placed(await stored.closed_totals(tx, day.guild_id, day.date, day.date))
            rows = await _save_scores(tx, day, await self._results.field(day, tx))
            if _winners(rows) != _winners(before):
                await self._name_winners(tx, day, rows, corrected=True)

    async def start(self) -> None:
        """1.0.0 left the others' scores as they were after a void."""
        for day_id in await stored.days_that_count_a_void(self._db):
            if day := await stored.day_by_id(self._db, day_id):
                field = await self._results.field(day)
                async with self._db.transaction() as tx:
                    await _save_scores(tx, day, field)

    # As a keeper of people's data.

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        return await stored.attempts_of(self._db, user_id)

    async def forget(self, user_id: int) -> None:
        async with self._beginning[user_id]:
            for table in await self._tables_of(user_id):
                await self._record(table)
                await self._tables.delete(table.id)
            await stored.anonymise(self._db, user_id)

    async def forget_guild(self, guild_id: int) -> None:
        for day_id in await stored.day_ids(self._db, guild_id):
            await self._scheduler.delete(DAILY, day_id)
            await stored.delete_day(self._db, day_id)


async def _save_scores(tx: Transaction, day: Day, field: Field | None) -> list[Placed]:
    scores = field.scores if field else {}
    await stored.save_percents(tx, day.id, {game: one.percent for game, one in scores.items()})
    return placed(field.totals() if field else ())


def _winners(rows: list[Placed]) -> set[int]:
    return {row.total.user_id for row in rows if row.place == 1}


def _dealt(table: Table) -> Table:
    return table if table.game.hands else play.deal(table, table.deals[0])


def _time_up(table: Table) -> Table:
    if table.status is Status.OVER:
        return table
    return ending.close(table, Ending.CALLED_OFF, "The day ended before this deal was finished.")
