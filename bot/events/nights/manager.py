"""Keeps one night a channel, and takes each through one change at a time: commit, then show."""

import logging
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

from bot.core.locks import Locks
from bot.core.logs import describe, log_failure
from bot.core.refusal import Refusal
from bot.core.tasks import uninterrupted
from bot.events.nights import entering, rounds, saving
from bot.events.nights import tables as night_tables
from bot.events.nights.night import Night, Stage
from bot.events.nights.runner import Change, NightRunner, Surroundings
from bot.events.nights.tables import NIGHT
from bot.tables.projection import Projection
from bot.tables.table import Table
from db import nights as stored
from db.connection import Database

log = logging.getLogger(__name__)

#: Between rounds, unless the host has set a pace of 0, for no waits.
BREAK_SECONDS = 45


class NightGone(Refusal):
    def __init__(self) -> None:
        super().__init__("I have no night to show here. `/night start` opens one.")


class NightManager:
    def __init__(self, db: Database, around: Surroundings, *, takes_breaks: bool) -> None:
        self._db, self.around = db, around
        self._break = BREAK_SECONDS if takes_breaks else 0
        self._runners: dict[int, NightRunner] = {}
        self._locks, self._opening = Locks(), Locks()
        around.tables.owners[NIGHT] = self
        around.scheduler.register(NIGHT, self._wake_one)

    async def start(self) -> None:
        """Read the open nights. They run from the first `wake`."""
        for saved in await stored.open_nights(self._db):
            if night := await self._read(saved):
                self._add(night, saved.message_id)
        for saved in await stored.nights_set_aside(self._db):
            await self._try_again(saved)

    async def close(self) -> None:
        for runner in self._runners.values():
            runner.stop()

    async def _try_again(self, saved: stored.SavedNight) -> None:
        """An upgrade may have made it readable. It also needs its channel to be free."""
        try:
            night = saving.NIGHTS.decode(saved.state)
        except Exception as error:
            log.warning("Night %d still cannot be read: %s", saved.id, describe(error))
            return
        if night.stage is Stage.OVER or not self._has_night(night.channel_id):
            await saving.commit(self._db, night, night)
            log.info("Night %d had been set aside, and is back", night.id)
            if not night.closed:
                self._add(night, saved.message_id)

    def _has_night(self, channel_id: int) -> bool:
        return any(night.channel_id == channel_id for night in self.running())

    async def _read(self, saved: stored.SavedNight | None) -> Night | None:
        if saved is None:
            return None
        try:
            return saving.NIGHTS.decode(saved.state)
        except Exception as error:
            log_failure(log, f"Night {saved.id} is damaged, and was set aside", error)
            await stored.set_aside(self._db, saved.id)
            return None

    def running(self) -> list[Night]:
        return [r.night for r in self._runners.values() if r.night.stage is not Stage.OVER]

    async def get(self, night_id: int, guild_id: int | None = None) -> Night:
        runner = self._runners.get(night_id)
        night = runner.night if runner else None
        night = night or await self._read(await stored.night_by_id(self._db, night_id))
        if night is None or guild_id not in (None, night.guild_id):
            raise NightGone
        return night

    async def nearest(self, guild_id: int, channel_id: int) -> Night:
        """The night running in this channel, or elsewhere in the server, or else the last one."""
        if running := [night for night in self.running() if night.guild_id == guild_id]:
            return max(running, key=lambda night: (night.channel_id == channel_id, night.id))
        night = await self._read(await stored.latest_night(self._db, guild_id, channel_id))
        if night is None:
            raise NightGone
        return night

    def tables_of(self, night_id: int) -> dict[int, Projection]:
        """Those whose results are not in yet, by their place in the round."""
        runner = self._runners.get(night_id)
        return runner.tables() if runner else {}

    async def open(self, night: Night) -> Night:
        async with self._opening[night.channel_id]:
            if self._has_night(night.channel_id):
                raise Refusal("This channel already has a night. `/night manage` can end it.")
            night = await saving.insert(self._db, night)
            log.info("Night %d opened in channel %d", night.id, night.channel_id)
            self._add(night, None).wake()
        return night

    def _add(self, night: Night, message_id: int | None) -> NightRunner:
        runner = NightRunner(night, message_id, partial(self.change, night.id), self.around)
        self._runners[night.id] = runner
        return runner

    async def _drop(self, night_id: int) -> None:
        if runner := self._runners.pop(night_id, None):
            runner.stop()
        await self.around.scheduler.delete(NIGHT, night_id)

    async def change(self, night_id: int, change: Change) -> Night:
        """Apply a change and commit it. If either raises, the night stays as it was."""
        return await uninterrupted(self._change(night_id, change))

    async def _change(self, night_id: int, change: Change) -> Night:
        async with self._locks[night_id]:
            old = await self.get(night_id)
            new = rounds.settle(change(old), self.around.clock.now() + self._break)
            if new == old:
                return old
            await saving.commit(self._db, old, new)
            if new.closed:
                await self._drop(night_id)
            elif runner := self._runners.get(night_id):
                runner.adopt(new)
            elif saved := await stored.night_by_id(self._db, night_id):
                self._add(new, saved.message_id).wake()
            return new

    async def act(self, night_id: int, change: Change) -> Night:
        """A person's change, which reaches the tables without waiting for Discord."""
        night = await self.change(night_id, change)
        if runner := self._runners.get(night_id):
            self.around.tasks.spawn(runner.update_tables(), f"Night {night_id}")
        return night

    def table_changed(self, table: Table) -> None:
        if table.owner and (runner := self._runners.get(table.owner.id)):
            runner.saw(table)

    async def table_ended(self, table: Table) -> None:
        assert table.owner is not None
        with suppress(NightGone):
            await self.change(table.owner.id, partial(night_tables.record, table=table))

    async def _wake_one(self, night_id: int) -> None:
        if runner := self._runners.get(night_id):
            runner.display.try_again()
            runner.poke()

    def wake(self) -> None:
        """After a new connection, when anything may have happened unseen."""
        for runner in self._runners.values():
            runner.wake()

    def channel_lost(self, channel_id: int) -> None:
        """A thread has been deleted or locked, or a channel deleted."""
        for runner in self._runners.values():
            night = runner.night
            if channel_id == night.channel_id and night.stage is not Stage.OVER:
                ended = self.change(night.id, lambda n: n if n.ending else rounds.end(n))
                self.around.tasks.spawn(ended, f"Night {night.id}")
            elif channel_id in night.threads:
                runner.wake()

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        for runner in self._runners.values():
            runner.display.saw_deletion(message_ids)

    async def require_erasable(self, user_id: int) -> None:
        for night in self.running():
            if night.stage is Stage.PLAYING and night.player(user_id) in night.present:
                raise Refusal(
                    f"You are playing in the night in <#{night.channel_id}>. Leave it first."
                )

    async def forget(self, user_id: int) -> None:
        for saved in await stored.nights_of(self._db, user_id):
            with suppress(NightGone):
                await self.change(saved.id, partial(entering.forget, user_id=user_id))
        # One name cannot be taken out of what cannot be read.
        await stored.delete_set_aside(self._db, naming=user_id)

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        saved = await stored.nights_of(self._db, user_id)
        read = [_data(night, user_id) for one in saved if (night := await self._read(one))]
        set_aside = await stored.nights_of(self._db, user_id, damaged=True)
        return [*read, *({"night": one.id, "set_aside": True} for one in set_aside)]

    async def forget_guild(self, guild_id: int) -> None:
        await stored.delete_guild(self._db, guild_id)
        for night in [runner.night for runner in self._runners.values()]:
            if night.guild_id == guild_id:
                async with self._locks[night.id]:
                    await self._drop(night.id)


def _data(night: Night, user_id: int) -> dict[str, Any]:
    data: dict[str, Any] = {
        "night": night.id,
        "server": night.guild_id,
        "opened_at": night.opened_at,
        "format": night.format.value,
        "organiser": night.organiser_id == user_id,
    }
    player = night.player(user_id)
    if player is not None:
        data |= {
            "name": night.entrants[player].name,
            "status": night.entrants[player].presence.value,
        }
    for row in night.standings():
        if row.entrant == night.entry_of(player):
            by_round = {number + 1: points for number, points in row.by_round.items()}
            data |= {"place": row.place, "points_by_round": by_round, "lone_marches": row.loners}
    return data
