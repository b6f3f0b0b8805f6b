"""Opens a lobby when enough people are waiting, and calls the next when one does not answer.

The lobby is an ordinary one: anyone may join it, and the first to sit down is its host. A lobby
that somebody else opened comes first, if those who wait would fill it.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bot.chat.delivery.memberships import Memberships
from bot.chat.delivery.threads import ThreadRefused
from bot.chat.outbox import Message, Outbox
from bot.chat.table_threads import TableThreads
from bot.chat.widgets.parts import Screen
from bot.core.clock import Clock
from bot.core.locks import Locks
from bot.core.outages import Outages
from bot.core.retry import Unavailable
from bot.core.scheduler import Scheduler
from bot.features.waiting.model import ANSWER_WITHIN
from bot.features.waiting.screens.pings import summons_screen
from bot.tables import ending
from bot.tables.manager import TableManager
from bot.tables.ports import Listener
from bot.tables.projection import Projection, Snapshot, project
from bot.tables.refusals import ChannelBusy, TableGone
from bot.tables.schedule import LOBBY_IDLE
from bot.tables.setup import Seat, Setup, Status
from bot.tables.table import Table
from db import deadlines
from db import waiting as stored
from db.connection import Database, Transaction
from db.settings import guild_settings
from db.waiting import Waiter
from euchre.scorebook.results import Ending

#: The kind of deadline, whose subject is a server. It is stored as due while anyone there waits.
WAITING = "waiting"
#: Seconds between looks at a list. Somebody's other game may have ended, or a channel come free.
LOOK_EVERY = 60
#: One person with computers needs no waiting list.
FEWEST_PEOPLE = 2


class Matchmaker(Listener):
    def __init__(
        self,
        db: Database,
        tables: TableManager,
        threads: TableThreads,
        members: Memberships,
        outbox: Outbox,
        clock: Clock,
        scheduler: Scheduler,
        outages: Outages,
        pace: float,
    ) -> None:
        self._db, self._tables, self._threads, self._members = db, tables, threads, members
        self._clock, self._scheduler, self._outages, self._pace = clock, scheduler, outages, pace
        self._outbox = outbox
        #: The servers where anyone waits, and the server of each lobby that is being filled.
        self._guilds: set[int] = set()
        self._lobbies: dict[int, int] = {}
        #: By server, those who have found a game since its list was last looked at.
        self._seated = defaultdict[int, set[int]](set)
        self._advancing = Locks()
        self._started_at = 0.0
        tables.subscribers.append(self)
        tables.on_save.append(self._take_down_pings)
        scheduler.register(WAITING, self._advance)

    async def start(self) -> None:
        self._started_at = self._clock.now()
        self._guilds = await stored.active_guilds(self._db)
        self._lobbies = await stored.lobbies(self._db)

    @asynccontextmanager
    async def adding_to(self, guild_id: int) -> AsyncIterator[Transaction]:
        """A transaction after which this server's list is looked at, even across a restart."""
        async with self._db.transaction(quick=True) as tx:
            yield tx
            await deadlines.save(tx, WAITING, guild_id, 0)
            self._guilds.add(guild_id)
        self.wake(guild_id)

    def wake(self, guild_id: int) -> None:
        if guild_id in self._guilds:
            self._scheduler.wake_in(WAITING, guild_id, 0)

    def show(self, snapshot: Snapshot) -> None:
        table = snapshot.public
        if table.guild_id in self._guilds and not table.game.boards:
            people = {seat.person.id for seat in table.seats if seat.person}
            starts_with_company = table.status is Status.PLAYING and len(people) > 1
            if table.id in self._lobbies or starts_with_company:
                self._seated[table.guild_id] |= people
                self.wake(table.guild_id)

    async def _advance(self, guild_id: int) -> None:
        async with self._advancing[guild_id]:
            await self._match(guild_id)
            async with self._db.transaction(quick=True) as tx:
                waiters = await stored.waiters(tx, guild_id)
                if not waiters and guild_id not in self._lobbies.values():
                    self._guilds.discard(guild_id)
                    self._seated.pop(guild_id, None)
                    await deadlines.delete(tx, WAITING, guild_id)
                    return
            due = [self._gives_way_at(guild_id, one) for one in waiters]
            self._scheduler.wake_at(WAITING, guild_id, min([self._clock.now() + LOOK_EVERY, *due]))

    def _gives_way_at(self, guild_id: int, waiter: Waiter) -> float:
        if waiter.table_id is None:
            return waiter.until
        pinged_at = waiter.answer_by - ANSWER_WITHIN if waiter.answer_by else self._clock.now()
        # Nobody could answer while the bot was down, or cut off.
        since = max(pinged_at, self._started_at)
        return since + self._outages.lost(guild_id, since) + ANSWER_WITHIN

    async def _match(self, guild_id: int) -> None:
        if self._outages.cuts_off(guild_id):
            raise Unavailable
        lobbies = await self._open_lobbies(guild_id)
        waiters, now = await stored.waiters(self._db, guild_id), self._clock.now()
        gone = {one.user_id for one in waiters if self._gives_way_at(guild_id, one) <= now}
        await stored.remove(self._db, guild_id, gone | self._seated.pop(guild_id, set()))
        for lobby in lobbies:
            await self._fill(lobby)
        for table_id in await stored.undealt(self._db, guild_id):
            if table_id not in self._lobbies:
                with suppress(TableGone):
                    await self._complete(await self._tables.get(table_id))
        while await self._open_another(guild_id):
            pass

    async def _open_lobbies(self, guild_id: int) -> list[Table]:
        lobbies = []
        for table_id in [one for one, guild in self._lobbies.items() if guild == guild_id]:
            with suppress(TableGone):
                if (table := await self._tables.get(table_id)).status is Status.LOBBY:
                    lobbies.append(table)
                    continue
            await stored.drop_lobby(self._db, table_id)
            del self._lobbies[table_id]
        return lobbies

    async def _fill(self, lobby: Table) -> None:
        waiters = await stored.waiters(self._db, lobby.guild_id)
        coming = len(_placed(lobby) | {one.user_id for one in waiters if one.table_id == lobby.id})
        more = await self._choose(
            lobby.guild_id, lobby.channel_id, waiters, len(lobby.seats), coming
        )
        with suppress(TableGone):
            if more:
                # It counts as use, or the lobby could close on those who are on their way.
                await self._tables.change(lobby.id, replace)
            elif not coming:
                await self._tables.change(lobby.id, _close_if_empty, by_person=False)
            await self._call(lobby, more)

    async def _complete(self, lobby: Table) -> None:
        """Its host may be waiting for a friend, so nobody is sent who would not fill it."""
        if lobby.status is Status.LOBBY and not lobby.owner and (placed := _placed(lobby)):
            waiters = await stored.waiters(self._db, lobby.guild_id)
            others, seats = [one for one in waiters if one.user_id not in placed], len(lobby.seats)
            more = await self._choose(lobby.guild_id, lobby.channel_id, others, seats, len(placed))
            if more and len(placed) + len(more) == seats:
                await self._call(await self._tables.change(lobby.id, replace), more)

    async def _open_another(self, guild_id: int) -> bool:
        """Where the longest waiting asked, or else the next, if enough people can see it there."""
        waiters = await stored.waiters(self._db, guild_id)
        settings = await guild_settings(self._db, guild_id)
        rules, pace = settings.rules, settings.pace_or(self._pace)
        for channel_id in dict.fromkeys(one.channel_id for one in waiters if one.table_id is None):
            if chosen := await self._choose(guild_id, channel_id, waiters, rules.players, 0):
                seats = (Seat(),) * rules.players
                setup = Setup(guild_id, channel_id, rules, seats, timer=settings.timer, pace=pace)
                with suppress(ThreadRefused, ChannelBusy):
                    await self._call(await self._open(setup), chosen)
                    return True
        return False

    async def _open(self, setup: Setup) -> Table:
        with suppress(ChannelBusy):
            return await self._tables.open(Table.new(setup))
        thread_id = await self._threads.make(setup.guild_id, setup.channel_id, "Pick-up game")
        return await self._tables.open(Table.new(replace(setup, channel_id=thread_id)))

    async def _choose(
        self, guild_id: int, channel_id: int, waiters: Sequence[Waiter], seats: int, coming: int
    ) -> list[Waiter]:
        """Enough to fill the table, or else those who accept computers."""

        def among(candidates: list[Waiter]) -> list[Waiter]:
            if coming + len(candidates) >= seats:
                return candidates[: max(seats - coming, 0)]
            willing = [one for one in candidates if one.with_computers]
            return willing if coming + len(willing) >= FEWEST_PEOPLE else []

        candidates = [one for one in waiters if one.table_id is None]
        # Only those who would be called are looked up, since that asks Discord.
        checked: set[Waiter] = set()
        while unchecked := [one for one in among(candidates) if one not in checked]:
            checked.update(unchecked)
            for one in unchecked:
                if not await self._can_come(guild_id, one.user_id, channel_id):
                    candidates.remove(one)
        return among(candidates)

    async def has_company(self, user_id: int) -> bool:
        """Whether they sit at a table with other people. They are not called away from it."""
        return any(
            table.seat_of(user_id) is not None
            and len(table.people) > 1
            and not (table.status is Status.OVER or table.paused)
            for table in await self._tables.naming(user_id)
        )

    async def _can_come(self, guild_id: int, user_id: int, channel_id: int) -> bool:
        busy = await self.has_company(user_id)
        return not busy and await self._members.can_see(guild_id, user_id, channel_id)

    async def _call(self, lobby: Table, waiters: Sequence[Waiter]) -> None:
        """Their time to answer runs from when the ping has gone out."""
        if user_ids := [one.user_id for one in waiters]:
            self._lobbies[lobby.id], seen = lobby.guild_id, project(lobby, None)
            async with self._db.transaction(quick=True) as tx:
                await stored.call_to(tx, lobby.guild_id, lobby.id, user_ids)
                await self.ping(tx, seen, summons_screen(seen, user_ids))
        await self._outbox.flush(lobby.channel_id)
        await stored.mark_pinged(self._db, lobby.id, self._clock.now() + ANSWER_WITHIN)

    async def ping(self, tx: Transaction, lobby: Projection, screen: Screen) -> None:
        """It is taken down when the lobby starts or closes."""
        named, until = [lobby.viewer_id], self._clock.now() + LOBBY_IDLE
        message = Message(lobby.guild_id, lobby.channel_id, screen, named, until, _topic(lobby.id))
        await self._outbox.add(tx, message)

    async def _take_down_pings(self, tx: Transaction, old: Table | None, new: Table) -> None:
        if old and old.status is Status.LOBBY and new.status is not Status.LOBBY:
            await self._outbox.withdraw(tx, _topic(new.id))


def _topic(table_id: int) -> str:
    return f"game {table_id} calls for players"


def _placed(lobby: Table) -> set[int]:
    return {person.id for seat in lobby.seats if (person := seat.person or seat.kept_for)}


def _close_if_empty(table: Table) -> Table:
    if table.people or table.status is not Status.LOBBY:
        return table
    return ending.close(table, Ending.CALLED_OFF, "Nobody who was called came.")
