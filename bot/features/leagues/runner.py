"""Makes Discord and the tables match one league's saved state."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias
from zlib import crc32

from bot.chat.ports import ThreadWanted
from bot.features.leagues import tables as league_tables
from bot.features.leagues.model import Fixture, Kind, League
from bot.features.leagues.ports import OpenDisplay
from bot.features.leagues.rules import fixtures, schedule, series
from bot.features.leagues.tables import LEAGUE
from bot.gathering.model import Stage
from bot.gathering.reconciler import PODIUM_KEPT, EventRunner, Surroundings
from bot.gathering.series import Nights
from bot.tables.manager import MISSED_END_RETRY, SLACK
from bot.tables.refusals import ChannelBusy, TableGone
from bot.tables.table import Table

Change: TypeAlias = Callable[[League], League]


def homeless(league: League, now: float) -> League:
    return league if league.stage is Stage.OVER else schedule.end(league, now)


class LeagueRunner(EventRunner[League]):
    def __init__(
        self,
        league: League,
        message_id: int | None,
        change: Callable[[int, Change], Awaitable[League]],
        around: Surroundings,
        open_display: OpenDisplay,
        nights: Nights,
    ) -> None:
        super().__init__(LEAGUE, league, change, around)
        self._nights = nights
        self._display = open_display(league, message_id, self._remember_card, self._shown)

    def _show(self) -> None:
        self._display.show(self.gathering, self._refused)

    def _shown(self) -> None:
        if self.gathering.stage is Stage.OVER or self._finished():
            self.poke()

    def adopt(self, gathering: League) -> None:
        old, self.gathering = self.gathering, gathering
        self._display.try_again()
        self._show()
        self._display.bring_down(old, gathering)
        self.poke()

    def try_again(self) -> None:
        self._display.try_again()
        self.poke()

    def saw(self, table: Table) -> None:
        """A league shows no game's progress."""

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        self._display.saw_deletion(message_ids)

    def stop(self) -> None:
        super().stop()
        self._display.stop()

    async def _amend(self, index: int, amend: Callable[[Fixture], Fixture]) -> None:
        await self._change(lambda now: now.with_fixture(index, amend(now.fixtures[index])))

    async def _remember_card(self, index: int, message_id: int | None) -> None:
        await self._amend(index, lambda one: replace(one, message_id=message_id))

    async def _pass(self) -> None:
        await self._follow_clock()
        await self._follow_nights()
        await self._provide_threads()
        await self._provide_tables()
        await self._retitle_threads()
        await self._tidy_up()

    async def _follow_clock(self) -> None:
        # While the gateway is down nobody could press Ready. Reconnecting wakes the league.
        if not self._around.outages.cuts_off(self.gathering.guild_id):
            missed = partial(self._around.outages.missed, self.gathering.guild_id)
            await self._change(lambda now: schedule.advance(now, self._clock.now() + SLACK, missed))
            if (at := schedule.next_at(self.gathering)) is not None and at > self._clock.now():
                await self._around.scheduler.save(LEAGUE, self.gathering.id, at)

    async def _follow_nights(self) -> None:
        """A series ends when its weeks are up, and its last night is over."""
        league, playing = self.gathering, False
        if league.kind is not Kind.SERIES or league.stage is Stage.SIGN_UP:
            return
        assert league.starts_at is not None
        found = self._nights.played_since(league.guild_id, league.channel_id, league.starts_at)
        async for night in found:
            playing |= night.stage is Stage.PLAYING and series.counts(league, night)
            await self._change(partial(series.with_night, night=night))
        now = self._clock.now() + SLACK
        if not playing and now >= league.week_starts(league.weeks):
            await self._change(partial(homeless, now=now))

    async def _provide_threads(self) -> None:
        for index in range(len(self.gathering.fixtures)):
            one = self.gathering.fixtures[index]
            if one.open and one.thread_id and not await self._is_usable(one.thread_id):
                lost = partial(replace, thread_id=None, message_id=None, called=False)
                await self._amend(index, lost)
                await self._provide_tables()
            one = self.gathering.fixtures[index]
            if one.open and one.thread_id is None:
                ended = partial(homeless, now=self._clock.now())
                wanted = self._thread_for(index)
                thread_id = await self._new_thread(wanted, ended)
                if thread_id is None:
                    return
                made = partial(replace, thread_id=thread_id, titled=crc32(wanted.name.encode()))
                await self._amend(index, made)
        self._set_refused(None)

    async def _retitle_threads(self) -> None:
        """Archived ones too, for a name that has been erased."""
        for index, one in enumerate(self.gathering.fixtures):
            if one.thread_id:
                wanted = self._thread_for(index)
                if one.titled != (titled := crc32(wanted.name.encode())):
                    await self._around.threads.rename(one.thread_id, wanted.name, wanted.plain_name)
                    await self._amend(index, partial(replace, titled=titled))

    def _thread_for(self, index: int) -> ThreadWanted:
        league, one = self.gathering, self.gathering.fixtures[index]
        teams = " v ".join(league.name_of(team or 0)[:38] for team in one.match.sides)
        return ThreadWanted(
            league.guild_id,
            league.channel_id,
            f"{league.title_of(one)} · {teams}",
            f"Fixture {index + 1} · league {league.id}",
            False,
            one.opens_at,
            lambda thread: any(other.thread_id == thread for other in league.fixtures),
            for_a_week=True,
        )

    async def _provide_tables(self) -> None:
        manager, found = self._around.tables, {}
        for table in await manager.owned_by(LEAGUE, self.gathering.id):
            found[league_tables.index_of(self.gathering, table)] = table.id
            with suppress(TableGone):
                await manager.change(table.id, lambda t: league_tables.as_wanted(self.gathering, t))
        for index, one in enumerate(self.gathering.fixtures):
            if one.playing and one is self.gathering.fixtures[index]:
                await self._provide_table(index, one, found.get(index))

    async def _provide_table(self, index: int, one: Fixture, table_id: int | None) -> None:
        """After a crash a table may be open already, and has then been found by its tag."""

        def if_still_on(change: Change) -> Change:
            return lambda now: (
                change(now)
                if now.fixtures[index].playing and now.fixtures[index].games == one.games
                else now
            )

        if table_id is None and one.table_id is None and one.open:
            if one.thread_id is None:
                return
            with suppress(ChannelBusy):
                table = league_tables.new_table(self.gathering, index, one.thread_id)
                table_id = (await self._around.tables.open(table)).id
        if table_id is None:
            # A damaged game, or one that cannot be opened, must not hold the fixture for good.
            give_up = partial(fixtures.after_game, index=index, leg=None, now=self._clock.now())
            await self._change(if_still_on(give_up))
        elif table_id != one.table_id:
            await self._change(
                if_still_on(
                    lambda now: now.with_fixture(
                        index, replace(now.fixtures[index], table_id=table_id)
                    )
                )
            )

    def _finished(self) -> dict[int, int]:
        """The threads that have yet to be archived, by fixture."""
        return {
            index: one.thread_id
            for index, one in enumerate(self.gathering.fixtures)
            if one.thread_id and not (one.open or one.playing or one.archived)
        }

    async def _tidy_up(self) -> None:
        for index, thread_id in self._finished().items():
            if self._display.has_shown(index):
                shown = self.gathering.fixtures[index]
                await self._archive(thread_id)
                await self._amend(index, partial(_archived, shown=shown))
        league = self.gathering
        if (
            league.stage is not Stage.OVER
            or self._finished()
            or any(f.playing for f in league.fixtures)
        ):
            return
        if self._display.is_stuck and self._clock.now() < (league.ended_at or 0) + PODIUM_KEPT:
            self._again_in(MISSED_END_RETRY)
        else:
            await self._change(
                lambda now: replace(now, closed=self._display.idle and now is league)
            )


def _archived(one: Fixture, shown: Fixture) -> Fixture:
    return replace(one, archived=one == shown)
