"""Makes Discord and the tables match one night's saved state."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from bot.chat.ports import Listing, ThreadWanted
from bot.core.clock import Alarm
from bot.core.retry import Unavailable
from bot.features.nights.model import Night, Sitting
from bot.features.nights.ports import NightPorts
from bot.features.nights.rules import rounds, timetable
from bot.features.nights.rules import tables as night_tables
from bot.features.nights.rules.tables import NIGHT
from bot.gathering.model import Stage
from bot.gathering.reconciler import PODIUM_KEPT, EventRunner, Surroundings
from bot.tables.manager import MISSED_END_RETRY, SLACK
from bot.tables.projection import Projection, project
from bot.tables.refusals import ChannelBusy, TableGone
from bot.tables.table import Table

Change: TypeAlias = Callable[[Night], Night]

#: Hands finish all the time at sixteen tables, and one channel takes about an edit a second.
PROGRESS_EVERY = 6
#: The Events list needs an end.
USUAL_SECONDS = 2 * 3600


class NightRunner(EventRunner[Night]):
    def __init__(
        self,
        night: Night,
        message_id: int | None,
        change: Callable[[int, Change], Awaitable[Night]],
        around: Surroundings,
        ports: NightPorts,
    ) -> None:
        super().__init__(NIGHT, night, change, around)
        self._ports = ports
        self.display = ports.open_display(night, message_id, self._shown)
        #: The round's tables, by id. None until the first pass has found them.
        self._tables: dict[int, Table] | None = None
        self._progress: Alarm | None = None

    @property
    def night(self) -> Night:
        return self.gathering

    def _placed(self) -> dict[int, Table]:
        """The tables whose results are not in yet, by their place in the round."""
        found = ((night_tables.index_of(self.night, t), t) for t in (self._tables or {}).values())
        return {index: table for index, table in found if index is not None}

    def tables(self) -> dict[int, Projection]:
        return {index: project(table, None) for index, table in self._placed().items()}

    def _show(self) -> None:
        if self._tables is not None:
            self.display.show(self.night, self.tables(), self._refused)

    def _shown(self) -> None:
        if self.night.stage is Stage.OVER:
            self.poke()

    def adopt(self, night: Night) -> None:
        old, self.gathering = self.night, night
        if self._tables is not None:
            self._tables = {table.id: table for table in self._placed().values()}
        if night.stage is Stage.OVER and old.stage is Stage.PLAYING:
            self.display.bring_down()
        # The tables' own progress waits for its turn.
        if self.display.tells_apart(old, night, self.tables()):
            self.display.try_again()
            self._show()
        self.poke()

    def try_again(self) -> None:
        self.display.try_again()
        self.poke()

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        self.display.saw_deletion(message_ids)

    def stop(self) -> None:
        super().stop()
        self.display.stop()
        if self._progress:
            self._progress.cancel()

    def saw(self, table: Table) -> None:
        if self._tables is None:
            return
        self._tables[table.id] = table
        if night_tables.note_leavers(self.night, table) is not self.night:
            self.poke()
        if self._progress is None and table.game.turn is None:
            self._progress = self._clock.call_later(PROGRESS_EVERY, self._show_progress)

    def _show_progress(self) -> None:
        self._progress = None
        self._show()

    async def _amend(self, index: int, amend: Callable[[Sitting], Sitting]) -> None:
        await self._change(lambda n: n.with_sitting(index, amend(n.sittings[index])))

    async def _find_tables(self) -> None:
        if self._tables is None:
            manager = self._around.tables
            found = [table.id for table in await manager.owned_by(NIGHT, self.night.id)]
            self._tables = {}
            # Asked for again, because one may have moved on while the others were loading.
            for table_id in found:
                with suppress(TableGone):
                    self._tables[table_id] = await manager.get(table_id)
            self._show()

    async def update_tables(self) -> None:
        """Asks nothing of Discord, so the organiser's controls work even while that is failing."""
        await self._find_tables()
        for table in self._placed().values():
            if night_tables.note_leavers(self.night, table) is not self.night:
                await self._change(partial(night_tables.note_leavers, table=table))
            try:
                await self._around.tables.change(
                    table.id, lambda t: night_tables.as_wanted(self.night, t)
                )
            except TableGone:
                (self._tables or {}).pop(table.id, None)

    async def _pass(self) -> None:
        await self._follow_timetable()
        await self.update_tables()
        await self._write_off_lost_tables()
        await self._begin_round()
        await self._provide_threads()
        await self._open_tables()
        await self.update_tables()
        await self._call_players()
        await self._list()
        await self._tidy_up()

    async def _follow_timetable(self) -> None:
        # While the gateway is down nobody could check in. Reconnecting wakes the night.
        if self.night.stage is not Stage.SIGN_UP or self._around.outages.cuts_off(
            self.night.guild_id
        ):
            return
        if await self._is_time(timetable.next_at(self.night)):
            missed = partial(self._around.outages.missed, self.night.guild_id)
            await self._change(lambda n: timetable.advance(n, self._clock.now() + SLACK, missed))

    async def _list(self) -> None:
        """Keep the server's Events list in step. Once a night starts on time, Discord does that."""
        night, plan, gatherings = self.night, self.night.timetable, self._ports.events_list
        if plan is None or night.started_at >= plan.starts_at - timetable.CHECK_IN_SECONDS:
            return
        wanted = plan.starts_at if night.stage is Stage.SIGN_UP else None
        in_step = wanted == plan.listed_for and bool(wanted) == bool(plan.listing_id)
        if (in_step and not plan.unlisted) or (wanted and plan.delayed):
            return
        listing_id = None
        try:
            if wanted:
                about = f"Sign up with /night join in <#{night.channel_id}>."
                name, ends = f"Euchre: {night.format} night", wanted + USUAL_SECONDS
                listing = Listing(night.guild_id, night.channel_id, name, about, wanted, ends)
                listing_id = await gatherings.put(listing, plan.listing_id)
            elif plan.listing_id:
                await gatherings.remove(night.guild_id, plan.listing_id)
        except Unavailable:
            if not night.checking_in:  # A retry's back-off must not make the night late.
                raise
            return
        listed = partial(replace, listing_id=listing_id, listed_for=wanted, unlisted=False)
        if wanted and listing_id is None:
            listed = partial(replace, unlisted=True)
        await self._change(lambda n: replace(n, timetable=n.timetable and listed(n.timetable)))

    async def _write_off_lost_tables(self) -> None:
        """A damaged game, or one that cannot be opened, must not hold up the night for good."""
        for index, _ in self.night.unfinished:
            night, sitting = self.night, self.night.sittings[index]
            given_up = sitting.table_id is not None or night.ending or night.rounds[-1].forced
            if given_up and not sitting.done and index not in self._placed():
                await self._amend(index, lambda s: replace(s, done=True))

    async def _begin_round(self) -> None:
        night = self.night
        if night.next_at is None or night.paused or night.stage is not Stage.PLAYING:
            return
        # Nobody could answer the timer. Reconnecting wakes the night.
        if self._around.outages.cuts_off(night.guild_id) or not await self._is_time(night.next_at):
            return
        source, drawn = self._around.source, night
        if night.knockout and not night.seeds:
            drawn = rounds.seeded(night, await self._ports.strengths(night), source)
        begun = await asyncio.to_thread(rounds.with_next_round, drawn, source)
        # If someone joined or left meanwhile, that change has asked for another pass.
        await self._change(lambda now: begun if now is night else now)

    async def _provide_threads(self) -> None:
        for index, sitting in self.night.unfinished:
            if sitting.thread_id and not await self._is_usable(sitting.thread_id):
                await self._amend(
                    index, lambda s: replace(s, thread_id=None, admitted=(), called=())
                )
                await self.update_tables()
        for index, sitting in self.night.unfinished:
            if sitting.thread_id is None and not self.night.ending:
                await self._make_thread(index)
                if self._refused is not None:
                    break
        for index, _ in self.night.unfinished if self.night.secret else ():
            await self._admit_players(index)

    async def _make_thread(self, index: int) -> None:
        night, tables = self.night, self._around.tables
        round_ = f" · round {len(night.rounds)}" if night.secret else ""
        name = f"Table {index + 1}{round_} · night {night.id}"
        wanted = ThreadWanted(
            night.guild_id,
            night.channel_id,
            name,
            name,
            night.secret,
            night.opened_at,
            # One that another game has would be taken up, and given up, for ever.
            lambda thread: thread in night.threads or tables.id_in_channel(thread) is not None,
        )
        thread_id = await self._new_thread(wanted, timetable.homeless)
        if thread_id is None:
            return

        def made(now: Night) -> Night:
            now = now.with_sitting(index, replace(now.sittings[index], thread_id=thread_id))
            return replace(now, threads=(*now.threads, thread_id))

        await self._change(made)

    async def _admit_players(self, index: int) -> None:
        sitting = self.night.sittings[index]
        wanted = tuple(player for player in sitting.seated if player is not None)
        if sitting.thread_id is None or wanted == sitting.admitted:
            return
        users = {p: u for p, entrant in enumerate(self.night.entrants) if (u := entrant.user_id)}
        for player in sitting.admitted:
            if player in users and player not in wanted:
                await self._around.threads.dismiss(sitting.thread_id, users[player])
        if new := [users[p] for p in wanted if p in users and p not in sitting.admitted]:
            await self._around.threads.admit(sitting.thread_id, *new)
        await self._amend(index, lambda s: replace(s, admitted=wanted))

    async def _open_tables(self) -> None:
        for index, _ in self.night.unfinished:
            await self._open_table(index)

    async def _open_table(self, index: int) -> None:
        night, sitting = self.night, self.night.sittings[index]
        if sitting.done or sitting.table_id or sitting.thread_id is None or night.ending:
            return
        new = night_tables.new_table(night, index, sitting.thread_id)
        try:
            # After a crash just here, the table is already open, and is found by its tag.
            table = self._placed().get(index) or await self._around.tables.open(new)
        except ChannelBusy:
            await self._amend(index, lambda s: replace(s, thread_id=None))
        else:
            await self._amend(index, lambda s: replace(s, table_id=table.id))

    async def _call_players(self) -> None:
        night = self.night
        due = {
            index: players
            for index, s in night.unfinished
            if s.table_id and s.thread_id and not (night.ending or night.rounds[-1].forced)
            if (players := [p for p in s.seated if p is not None and p not in s.called])
        }
        # One call for the whole round, unless Discord is holding some of its tables up.
        if not due or (self._refused is None and any(not s.table_id for _, s in night.unfinished)):
            return
        first = not any(sitting.called for sitting in night.sittings)
        await self.display.call(night, due, first)

        def called(now: Night) -> Night:
            for index, players in due.items():
                sitting = now.sittings[index]
                now = now.with_sitting(index, replace(sitting, called=(*sitting.called, *players)))
            return now

        await self._change(called)
        if first:
            self.display.bring_down()

    async def _tidy_up(self) -> None:
        night = self.night
        over = night.stage is Stage.OVER
        in_use = () if over else [sitting.thread_id for sitting in night.sittings]
        if spent := [thread_id for thread_id in night.threads if thread_id not in in_use]:
            for thread_id in spent:
                await self._archive(thread_id)
            kept = tuple(thread_id for thread_id in night.threads if thread_id in in_use)
            await self._change(lambda n: replace(n, threads=kept))
        elif (
            over
            and self.display.is_stuck
            and self._clock.now() < max(night.opened_at, night.started_at) + PODIUM_KEPT
        ):
            self._again_in(MISSED_END_RETRY)
        elif over:
            await self._change(lambda n: replace(n, closed=True) if self.display.idle else n)
