"""Keeps one gathering of a kind in a channel, and takes each through one change at a time: commit,
then show. Nights and leagues each add their own rules.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from bot.chat.outbox import Message
from bot.core.documents import Codec
from bot.core.locks import Locks
from bot.core.logs import describe, log_failure
from bot.core.refusal import Refusal
from bot.core.tasks import uninterrupted
from bot.gathering.model import Gathering, Stage
from bot.gathering.reconciler import EventRunner, Surroundings
from bot.people.erasure import stand_in
from bot.tables.setup import Person
from bot.tables.table import Table
from db.connection import Database, Transaction
from db.gatherings import GatheringRows, SavedGathering
from db.results import voided_among

log = logging.getLogger(__name__)


class _Numbered(Gathering, Protocol):
    def numbered(self: "E", gathering_id: int) -> "E": ...


E = TypeVar("E", bound=_Numbered)
R = TypeVar("R", bound=EventRunner[Any])


class GatheringGone(Refusal):
    pass


class ChannelTaken(Refusal):
    pass


class GatheringManager(ABC, Generic[E, R]):
    #: What to tell someone who asks for one where there is none.
    none_here: str

    def __init__(
        self, db: Database, around: Surroundings, rows: GatheringRows, codec: Codec[E]
    ) -> None:
        self._db, self.around, self._rows, self._codec = db, around, rows, codec
        self._kind = rows.kind
        self._runners: dict[int, R] = {}
        self._locks, self._opening = Locks(), Locks()
        #: Each hears of every new gathering, and every change, once it is committed.
        self.listeners: list[Callable[[E], None]] = []
        around.tables.owners[self._kind] = self
        around.scheduler.register(self._kind, self._wake_one)

    @abstractmethod
    def _new_runner(self, gathering: E, message_id: int | None) -> R: ...

    @abstractmethod
    def _settled(self, gathering: E) -> E:
        """With whatever follows by itself from a change."""

    @abstractmethod
    def _with_voids(self, gathering: E, voided: Collection[int]) -> E:
        """With exactly these of its games void."""

    @abstractmethod
    def _with_result(self, gathering: E, table: Table) -> E: ...

    @abstractmethod
    def _homeless(self, gathering: E) -> E:
        """Its channel has been deleted."""

    @abstractmethod
    def _without_user(self, gathering: E, user_id: int, stand_in: Person) -> E: ...

    @abstractmethod
    def _linked(self, gathering: E, user_id: int, new: Person) -> E: ...

    @abstractmethod
    def _data(self, gathering: E, user_id: int) -> dict[str, Any]: ...

    @abstractmethod
    def _news(self, old: E, new: E) -> Iterable[Message]:
        """The pings that a change calls for. They are saved with it."""

    @abstractmethod
    async def _commit(self, old: E, new: E, by: str = "") -> None:
        """`_write` it, with whatever else belongs in the same transaction."""

    async def _write(self, tx: Transaction, old: E | None, new: E, by: str = "") -> None:
        await self._rows.update(tx, new.id, self._codec.encode(new), new.closed)
        if old is None or new.user_ids != old.user_ids:
            await self._rows.set_users(tx, new.id, new.user_ids)
        for message in self._news(old, new) if old else ():
            await self.around.outbox.add(tx, message)

    async def _insert(self, tx: Transaction, gathering: E) -> E:
        gathering = gathering.numbered(
            await self._rows.insert(tx, gathering.guild_id, gathering.channel_id)
        )
        await self._write(tx, None, gathering)
        return gathering

    async def start(self) -> None:
        """Read the open ones. They run from the first `wake`."""
        for saved in await self._rows.not_closed(self._db):
            if gathering := await self._read(saved):
                self._add(gathering, saved.message_id)
        for saved in await self._rows.damaged(self._db):
            await self._try_again(saved)

    async def close(self) -> None:
        for runner in self._runners.values():
            runner.stop()

    async def _try_again(self, saved: SavedGathering) -> None:
        """An upgrade may have made it readable. It also needs its channel to be free."""
        name = f"{self._kind.title()} {saved.id}"
        try:
            gathering = self._codec.decode(saved.state)
        except Exception as error:
            log.warning("%s still cannot be read: %s", name, describe(error))
            return
        if gathering.stage is Stage.OVER or not self.in_channel(gathering.channel_id):
            await self._commit(gathering, gathering)
            log.info("%s had been set aside, and is back", name)
            if not gathering.closed:
                self._add(await self._following_voids(gathering), saved.message_id)

    async def _read(self, saved: SavedGathering | None) -> E | None:
        if saved is None:
            return None
        try:
            gathering = self._codec.decode(saved.state)
        except Exception as error:
            log_failure(
                log, f"{self._kind.title()} {saved.id} is damaged, and was set aside", error
            )
            await self._rows.set_aside(self._db, saved.id)
            return None
        return await self._following_voids(gathering)

    async def _following_voids(self, gathering: E) -> E:
        """The games table alone says what is void, so a crash after a void loses nothing."""
        return self._with_voids(gathering, await voided_among(self._db, gathering.game_ids))

    def running(self) -> list[E]:
        return [r.gathering for r in self._runners.values() if r.gathering.stage is not Stage.OVER]

    def in_channel(self, channel_id: int) -> E | None:
        return next(
            (gathering for gathering in self.running() if gathering.channel_id == channel_id), None
        )

    async def get(self, gathering_id: int, guild_id: int | None = None) -> E:
        runner = self._runners.get(gathering_id)
        gathering: E | None = runner.gathering if runner else None
        gathering = gathering or await self._read(await self._rows.by_id(self._db, gathering_id))
        if gathering is None or guild_id not in (None, gathering.guild_id):
            raise GatheringGone(self.none_here)
        return gathering

    async def nearest(self, guild_id: int, channel_id: int) -> E:
        """The one running in this channel, or elsewhere in the server, or else the last one."""
        if running := [gathering for gathering in self.running() if gathering.guild_id == guild_id]:
            return max(
                running, key=lambda gathering: (gathering.channel_id == channel_id, gathering.id)
            )
        saved = await self._rows.latest(self._db, guild_id, channel_id)
        return await self.get(saved.id if saved else 0)

    async def naming(self, user_id: int) -> list[E]:
        saved = await self._rows.naming(self._db, user_id)
        return [gathering for one in saved if (gathering := await self._read(one))]

    async def open(self, gathering: E) -> E:
        async with self._opening[gathering.channel_id]:
            if self.in_channel(gathering.channel_id):
                kind = self._kind
                raise ChannelTaken(
                    f"This channel already has a {kind}. /{kind} manage can end it, "
                    "and another channel can hold another."
                )
            async with self._db.transaction() as tx:
                gathering = await self._insert(tx, gathering)
            log.info(
                "%s %d opened in channel %d", self._kind.title(), gathering.id, gathering.channel_id
            )
            self._begin(gathering)
        return gathering

    def _begin(self, gathering: E) -> None:
        self._add(gathering, None).wake()
        for listener in self.listeners:
            listener(gathering)

    def _add(self, gathering: E, message_id: int | None) -> R:
        runner = self._runners[gathering.id] = self._new_runner(gathering, message_id)
        return runner

    async def _drop(self, gathering_id: int) -> None:
        if runner := self._runners.pop(gathering_id, None):
            runner.stop()
        await self.around.scheduler.delete(self._kind, gathering_id)

    async def change(self, gathering_id: int, change: Callable[[E], E], by: str = "") -> E:
        """Apply a change and commit it. If either raises, the gathering stays as it was.

        `by` names whoever asks, for the players of a game that it corrects.
        """
        return await uninterrupted(self._change(gathering_id, change, by))

    async def _change(self, gathering_id: int, change: Callable[[E], E], by: str) -> E:
        async with self._locks[gathering_id]:
            old = await self.get(gathering_id)
            new = self._settled(change(old))
            if new == old:
                return old
            await self._commit(old, new, by)
            if new.closed:
                await self._drop(gathering_id)
            elif runner := self._runners.get(gathering_id):
                runner.adopt(new)
            elif saved := await self._rows.by_id(self._db, gathering_id):
                self._add(new, saved.message_id).wake()
            for listener in self.listeners:
                listener(new)
            return new

    def table_changed(self, table: Table) -> None:
        if table.owner and (runner := self._runners.get(table.owner.id)):
            runner.saw(table)

    async def table_ended(self, table: Table) -> None:
        assert table.owner is not None
        # It may have been voided in the moment since it ended.
        just_voided = await voided_among(self._db, [table.id])
        with suppress(GatheringGone):
            await self.change(table.owner.id, partial(self._with_result, table=table))
            if just_voided:
                await self._refresh_voids(table.owner.id)

    async def _refresh_voids(self, gathering_id: int) -> None:
        voided = await voided_among(self._db, (await self.get(gathering_id)).game_ids)
        await self.change(gathering_id, lambda e: self._reopened(self._with_voids(e, voided)))

    @abstractmethod
    def _reopened(self, gathering: E) -> E:
        """Not closed, for as long as it takes to redraw its podium."""

    async def _wake_one(self, gathering_id: int) -> None:
        if runner := self._runners.get(gathering_id):
            runner.try_again()

    def wake(self) -> None:
        """After a new connection, when anything may have happened unseen."""
        for runner in self._runners.values():
            runner.wake()

    def channel_lost(self, channel_id: int) -> None:
        """A thread has been deleted or locked, or a channel deleted."""
        for runner in self._runners.values():
            gathering = runner.gathering
            if channel_id == gathering.channel_id and gathering.stage is not Stage.OVER:
                self.around.tasks.spawn(self.change(gathering.id, self._homeless), runner.name)
            else:
                runner.doubt_thread(channel_id)

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        for runner in self._runners.values():
            runner.saw_deletion(message_ids)

    async def shared(self, one: int, other: int) -> str | None:
        for gathering in await self.naming(one):
            if {one, other} <= {entrant.user_id for entrant in gathering.entrants}:
                return f"{self._kind} {gathering.id}"
        return None

    async def link(self, user_id: int, new: Person) -> None:
        for gathering in await self.naming(user_id):
            with suppress(GatheringGone):
                await self.change(gathering.id, partial(self._linked, user_id=user_id, new=new))

    async def forget(self, user_id: int) -> None:
        for gathering in await self.naming(user_id):
            new = await stand_in(self._db, gathering.guild_id, user_id)
            with suppress(GatheringGone):
                without = partial(self._without_user, user_id=user_id, stand_in=new)
                await self.change(gathering.id, without)
        # One name cannot be taken out of what cannot be read.
        await self._rows.delete_set_aside(self._db, naming=user_id)

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        read = [self._data(gathering, user_id) for gathering in await self.naming(user_id)]
        set_aside = await self._rows.naming(self._db, user_id, damaged=True)
        return [*read, *({self._kind: one.id, "set_aside": True} for one in set_aside)]

    async def forget_guild(self, guild_id: int) -> None:
        await self._rows.delete_guild(self._db, guild_id)
        for gathering in [runner.gathering for runner in self._runners.values()]:
            if gathering.guild_id == guild_id:
                async with self._locks[gathering.id]:
                    await self._drop(gathering.id)
