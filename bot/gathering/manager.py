"""Keeps one gathering of a kind in a channel, and takes each through one change at a time: commit,
then show. Nights and leagues each add their own rules.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any, Generic

from bot.core.documents import Codec
from bot.core.locks import Locks
from bot.core.logs import describe, log_failure
from bot.core.refusal import Refusal
from bot.core.tasks import uninterrupted
from bot.gathering.model import Change, G, Stage, new_pairs
from bot.gathering.reconciler import Reconciler
from bot.gathering.rules import Rulebook
from bot.gathering.surroundings import Surroundings
from bot.people.erasure import stand_in
from bot.tables.projection import Projection
from bot.tables.setup import Person
from bot.tables.table import Table
from db.connection import Database, Transaction
from db.gatherings import GatheringRows, SavedGathering
from db.pairs import save_pairs
from db.results import voided_among

log = logging.getLogger(__name__)


class GatheringGone(Refusal):
    pass


class ChannelTaken(Refusal):
    pass


class GatheringManager(ABC, Generic[G]):
    book: Rulebook[G]
    _rows: GatheringRows
    _codec: Codec[G]
    #: What to tell someone who asks for one where there is none.
    none_here: str

    def __init__(self, db: Database, around: Surroundings) -> None:
        self._db, self.around, self._kind = db, around, self._rows.kind
        self._reconcilers: dict[int, Reconciler[G]] = {}
        self._locks, self._opening = Locks(), Locks()
        #: Each hears of every new gathering, and every change, once it is committed.
        self.listeners: list[Callable[[G], None]] = []
        around.tables.owners[self._kind] = self
        around.scheduler.register(self._kind, self._wake_one)

    @abstractmethod
    def _settled(self, gathering: G) -> G:
        """With whatever follows by itself from a change."""

    @abstractmethod
    async def due(self, gathering: G, now: float) -> Change[G]:
        """Whatever the clock calls for."""

    @abstractmethod
    async def keep_in_step(self, gathering: G) -> None:
        """Late in each pass: whatever else this kind follows, or is followed by."""

    async def _commit(self, old: G, new: G, by: str = "") -> None:
        async with self._db.transaction() as tx:
            await self._write(tx, old, new, by)

    async def _write(self, tx: Transaction, old: G | None, new: G, by: str = "") -> None:
        await self._rows.update(tx, new.id, self._codec.encode(new), new.closed)
        if old is None or new.user_ids != old.user_ids:
            await self._rows.set_users(tx, new.id, new.user_ids)
        if old:
            await save_pairs(tx, new.guild_id, new_pairs(old, new))
            for message in self.book.news(old, new):
                await self.around.outbox.add(tx, message)

    async def _insert(self, tx: Transaction, new: G) -> G:
        new = replace(new, id=await self._rows.insert(tx, new.guild_id, new.channel_id))
        await self._write(tx, None, new)
        return new

    async def save_board(self, gathering_id: int, message_id: int | None) -> None:
        await self._rows.save_message(self._db, gathering_id, message_id)

    async def start(self) -> None:
        """Read the open ones. They run from the first `wake`."""
        for saved in await self._rows.not_closed(self._db):
            if gathering := await self._read(saved):
                self._add(gathering, saved.message_id)
        for saved in await self._rows.damaged(self._db):
            await self._try_again(saved)

    async def close(self) -> None:
        for reconciler in self._reconcilers.values():
            reconciler.stop()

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

    async def _read(self, saved: SavedGathering | None) -> G | None:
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

    async def _voids_of(self, gathering: G) -> set[int]:
        return await voided_among(self._db, self.book.scores(gathering))

    async def _following_voids(self, gathering: G) -> G:
        """The games table alone says what is void, so a crash after a void loses nothing."""
        return self.book.with_voids(gathering, await self._voids_of(gathering))

    def running(self) -> list[G]:
        held = (reconciler.gathering for reconciler in self._reconcilers.values())
        return [one for one in held if one.stage is not Stage.OVER]

    def in_channel(self, channel_id: int) -> G | None:
        return next((one for one in self.running() if one.channel_id == channel_id), None)

    def tables_of(self, gathering_id: int) -> dict[int, Projection]:
        """Those whose progress its board shows, by their game's index."""
        reconciler = self._reconcilers.get(gathering_id)
        return reconciler.tables() if reconciler else {}

    async def get(self, gathering_id: int, guild_id: int | None = None) -> G:
        reconciler = self._reconcilers.get(gathering_id)
        gathering: G | None = reconciler.gathering if reconciler else None
        gathering = gathering or await self._read(await self._rows.by_id(self._db, gathering_id))
        if gathering is None or guild_id not in (None, gathering.guild_id):
            raise GatheringGone(self.none_here)
        return gathering

    async def nearest(self, guild_id: int, channel_id: int) -> G:
        """The one running in this channel, or elsewhere in the server, or else the last one."""
        if running := [one for one in self.running() if one.guild_id == guild_id]:
            return max(running, key=lambda one: (one.channel_id == channel_id, one.id))
        saved = await self._rows.latest(self._db, guild_id, channel_id)
        return await self.get(saved.id if saved else 0)

    async def held_in(self, guild_id: int, channel_id: int) -> AsyncIterator[G]:
        """All that a channel has had, newest first."""
        for gathering_id in await self._rows.ids_in(self._db, guild_id, channel_id):
            with suppress(GatheringGone):
                yield await self.get(gathering_id)

    async def naming(self, user_id: int) -> list[G]:
        saved = await self._rows.naming(self._db, user_id)
        return [gathering for one in saved if (gathering := await self._read(one))]

    async def open(self, gathering: G) -> G:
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

    def _begin(self, gathering: G) -> None:
        self._add(gathering, None).wake()
        for listener in self.listeners:
            listener(gathering)

    def _add(self, gathering: G, message_id: int | None) -> Reconciler[G]:
        self._reconcilers[gathering.id] = Reconciler(gathering, message_id, self)
        return self._reconcilers[gathering.id]

    async def _drop(self, gathering_id: int) -> None:
        if reconciler := self._reconcilers.pop(gathering_id, None):
            reconciler.stop()
        await self.around.scheduler.delete(self._kind, gathering_id)

    async def change(self, gathering_id: int, change: Change[G], by: str = "") -> G:
        """Apply a change and commit it. If either raises, the gathering stays as it was.

        `by` names whoever asks, for the players of a game that it corrects.
        """
        return await uninterrupted(self._change(gathering_id, change, by))

    async def act(self, gathering_id: int, change: Change[G], by: str = "") -> G:
        """A person's change, which reaches the tables without waiting for Discord."""
        gathering = await self.change(gathering_id, change, by)
        if reconciler := self._reconcilers.get(gathering_id):
            self.around.tasks.spawn(reconciler.steer_tables(), reconciler.name)
        return gathering

    async def _change(self, gathering_id: int, change: Change[G], by: str) -> G:
        async with self._locks[gathering_id]:
            old = await self.get(gathering_id)
            new = self._settled(change(old))
            if new == old:
                return old
            await self._commit(old, new, by)
            if new.closed:
                await self._drop(gathering_id)
            elif reconciler := self._reconcilers.get(gathering_id):
                reconciler.adopt(new)
            elif saved := await self._rows.by_id(self._db, gathering_id):
                self._add(new, saved.message_id).wake()
            for listener in self.listeners:
                listener(new)
            return new

    def table_changed(self, table: Table) -> None:
        if table.owner and (reconciler := self._reconcilers.get(table.owner.id)):
            reconciler.saw(table)

    async def table_ended(self, table: Table) -> None:
        owner = table.owner
        assert owner is not None

        def record(gathering: G) -> G:
            game = self.book.games(gathering).get(owner.tag)
            return game.ended(gathering, table, self.around.clock.now()) if game else gathering

        # It may have been voided in the moment since it ended.
        just_voided = await voided_among(self._db, [table.id])
        with suppress(GatheringGone):
            recorded = await self.change(owner.id, record)
            if just_voided:
                voided = await self._voids_of(recorded)
                await self.change(owner.id, lambda g: self.book.with_voids(g, voided).reopened())

    async def _wake_one(self, gathering_id: int) -> None:
        if reconciler := self._reconcilers.get(gathering_id):
            reconciler.try_again()

    def wake(self) -> None:
        """After a new connection, when anything may have happened unseen."""
        for reconciler in self._reconcilers.values():
            reconciler.wake()

    def channel_lost(self, channel_id: int) -> None:
        """A thread has been deleted or locked, or a channel deleted."""
        for reconciler in self._reconcilers.values():
            gathering = reconciler.gathering
            if channel_id == gathering.channel_id and gathering.stage is not Stage.OVER:
                self.around.tasks.spawn(
                    self.change(
                        gathering.id, lambda g: self.book.homeless(g, self.around.clock.now())
                    ),
                    reconciler.name,
                )
            else:
                reconciler.doubt_thread(channel_id)

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        for reconciler in self._reconcilers.values():
            reconciler.messages.saw_deletion(message_ids)

    async def shared(self, one: int, other: int) -> str | None:
        for gathering in await self.naming(one):
            if {one, other} <= {entrant.user_id for entrant in gathering.entrants}:
                return f"{self._kind} {gathering.id}"
        return None

    async def _hand_over(
        self, gathering: G, how: Callable[[G, int, Person], G], user_id: int, new: Person
    ) -> None:
        with suppress(GatheringGone):
            await self.change(gathering.id, lambda now: how(now, user_id, new))

    async def link(self, user_id: int, new: Person) -> None:
        for gathering in await self.naming(user_id):
            await self._hand_over(gathering, self.book.link, user_id, new)

    async def forget(self, user_id: int) -> None:
        for gathering in await self.naming(user_id):
            new = await stand_in(self._db, gathering.guild_id, user_id)
            await self._hand_over(gathering, self.book.forget, user_id, new)
        # One name cannot be taken out of what cannot be read.
        await self._rows.delete_set_aside(self._db, naming=user_id)

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        read = [self.book.data(gathering, user_id) for gathering in await self.naming(user_id)]
        set_aside = await self._rows.naming(self._db, user_id, damaged=True)
        return [*read, *({self._kind: one.id, "set_aside": True} for one in set_aside)]

    async def forget_guild(self, guild_id: int) -> None:
        await self._rows.delete_guild(self._db, guild_id)
        for gathering in [reconciler.gathering for reconciler in self._reconcilers.values()]:
            if gathering.guild_id == guild_id:
                async with self._locks[gathering.id]:
                    await self._drop(gathering.id)
