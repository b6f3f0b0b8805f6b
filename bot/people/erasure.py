"""Erasing a person or a server, and linking two people, wherever anything of theirs is kept.

One commit promises an erasure or a link. Every step after it may be done twice, so after a crash
they are all simply done again, before anyone is served.
"""

import asyncio
import logging
from typing import Any, Protocol, runtime_checkable

from bot.core.clock import Clock
from bot.core.logs import log_failure
from bot.core.refusal import Refusal
from bot.core.scheduler import Scheduler
from bot.core.tasks import uninterrupted
from bot.tables.setup import Person
from db import backup, departures, guilds, people, privacy, tombstones
from db.connection import Database
from db.errors import StorageError
from db.people import Kind
from db.settings import write_note

log = logging.getLogger(__name__)

#: How long a server's data is kept after the bot is removed from it.
KEPT_DAYS = 30
#: The kind of deadline, and the seconds after which what was held up is tried again.
DEPARTURES, AGAIN_IN = "departures", 60


class DataKeeper(Protocol):
    """A part of the bot that stores something about people, besides their finished games."""

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        """For their own download. It names nobody else."""

    async def forget(self, user_id: int) -> None:
        """It never refuses, and may be called again. A place that others' results rest on goes to
        their `stand_in`."""

    async def forget_guild(self, guild_id: int) -> None: ...


@runtime_checkable
class InPlay(Protocol):
    """A keeper of something in progress, which others are counting on them to finish."""

    async def require_erasable(self, user_id: int) -> None:
        """Raises `Refusal` if they must first leave it."""


@runtime_checkable
class Roster(Protocol):
    """A keeper of places, which a link hands on. Any other keeper forgets the person linked: that
    signs their browser out, since it proved only who they were."""

    async def shared(self, one: int, other: int) -> str | None:
        """Something in which each has a place of their own, such as "night 3"."""

    async def link(self, user_id: int, new: Person) -> None: ...


async def stand_in(db: Database, guild_id: int, user_id: int) -> Person:
    """Who takes an erased person's places in a server."""
    async with db.transaction(quick=True) as tx:
        return Person(await people.stand_in_for(tx, guild_id, user_id), people.ANONYMOUS)


class Erasure:
    def __init__(self, db: Database, clock: Clock, scheduler: Scheduler) -> None:
        self._db, self._clock, self._scheduler = db, clock, scheduler
        self._keepers: dict[str, DataKeeper] = {}
        #: By key: a line on `/privacy`, and what it counts.
        self.lines: dict[str, tuple[str, str]] = {}
        self._beginning, self._finishing = asyncio.Lock(), asyncio.Lock()
        scheduler.register(DEPARTURES, lambda _: self._finish_all())

    def add(self, key: str, keeper: DataKeeper, line: str, noun: str) -> None:
        """`key` names it in a person's download. The `{}` in `line` becomes a count of `noun`.

        The last added is the first to forget, so a night lets go of a person before its tables do.
        """
        self._keepers = {key: keeper} | self._keepers
        self.lines = {key: (line, noun)} | self.lines

    async def start(self) -> None:
        """After every keeper's own start."""
        await departures.catch_up_with(self._db, backup.kept_tombstones(self._db.path))
        try:
            await self._finish_all()
        except Exception as error:  # It is tried again, and must not keep the bot down.
            log_failure(log, "An erasure could not be finished", error)

    async def data_of(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        return {key: await keeper.data_of(user_id) for key, keeper in self._keepers.items()}

    async def require_erasable(self, user_id: int) -> None:
        for keeper in reversed([*self._keepers.values()]):
            if isinstance(keeper, InPlay):
                await keeper.require_erasable(user_id)

    async def erase_user(self, user_id: int) -> None:
        """A refusal comes before anything is erased."""
        async with self._beginning:
            await self.require_erasable(user_id)
            if (await people.person(self._db, user_id)).kind in (Kind.ERASED, Kind.LINKED):
                raise Refusal(_GONE)
            await departures.begin_erasing(self._db, user_id, self._clock.now())
        await uninterrupted(self._finish_all())

    async def link(self, guild_id: int, user_id: int, new: Person) -> None:
        """Someone without an account turns out to be `new`. The boards are left stale."""
        async with self._beginning:
            await self._finish_all()
            await self._require_linkable(guild_id, user_id, new.id)
            await departures.begin_linking(self._db, user_id, *new)
        await uninterrupted(self._finish_all())

    async def _require_linkable(self, guild_id: int, user_id: int, new_id: int) -> None:
        old, new = [await people.person(self._db, one) for one in (user_id, new_id)]
        if old.guild_id != guild_id or new.guild_id not in (None, guild_id) or old == new:
            raise Refusal(_GONE)
        if {old.kind, new.kind} & {Kind.ERASED, Kind.LINKED}:
            raise Refusal(_GONE)
        try:
            await self.require_erasable(user_id)
        except Refusal:
            raise Refusal("They are playing now. Link them when that is over.") from None
        game_id = await departures.shared_game(self._db, guild_id, user_id, new_id)
        both = [f"game {game_id}"] if game_id else []
        for keeper in self._keepers.values():
            if isinstance(keeper, Roster) and (where := await keeper.shared(user_id, new_id)):
                both.append(where)
        if both:
            raise Refusal(f"Both played in {both[0]}, so they cannot be one person.")

    async def erase_guild(self, guild_id: int) -> None:
        for keeper in self._keepers.values():
            await keeper.forget_guild(guild_id)
        await guilds.erase_guild(self._db, guild_id)
        await self._note_erasure()
        await self._finish_all()

    async def _finish_all(self) -> None:
        async with self._finishing:
            finished = False
            try:
                await self._keep_tombstones()
                for one in await departures.unfinished(self._db):
                    if one.new_id is None:
                        await self._erase(one.person_id)
                    else:
                        await self._link(one.person_id, Person(one.new_id, one.new_name))
                    await self._keep_tombstones()  # A keeper may have added those of their names.
                    await departures.finish(self._db, one)
                finished = await self._db.empty_log()
            finally:
                if not finished:
                    self._scheduler.wake_in(DEPARTURES, 0, AGAIN_IN)

    async def _erase(self, user_id: int) -> None:
        # Twice, for one may have copied from another meanwhile, as a series does from its nights.
        for keeper in [*self._keepers.values()] * 2:
            await keeper.forget(user_id)
        await privacy.erase_user(self._db, user_id)
        await self._note_erasure()

    async def _link(self, user_id: int, new: Person) -> None:
        keepers = self._keepers.values()
        for keeper in keepers:
            if isinstance(keeper, Roster):
                await keeper.link(user_id, new)
        if guild_id := (await people.person(self._db, user_id)).guild_id:
            await departures.hand_over(self._db, guild_id, user_id, *new)
        for keeper in keepers:
            if not isinstance(keeper, Roster):
                await keeper.forget(user_id)

    async def _note_erasure(self) -> None:
        await write_note(self._db, departures.ERASED_AT, str(self._clock.now()))

    async def _keep_tombstones(self) -> None:
        """A folder that cannot be written to must not keep anyone from being erased."""
        if found := await tombstones.every_tombstone(self._db):
            try:
                await asyncio.to_thread(backup.keep_tombstones, self._db.path, found)
            except StorageError as error:
                log.error("%s", error)


_GONE = "That name has already been linked or deleted."
