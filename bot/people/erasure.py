"""Finding and erasing what is stored about a person or a server, wherever it is kept."""

from contextlib import suppress
from typing import Any, Protocol

from bot.core.refusal import Refusal
from bot.tables import seating
from bot.tables.manager import TableManager
from bot.tables.refusals import TableGone
from bot.tables.setup import Status
from db import guilds, pairs, privacy
from db import tables as stored
from db.connection import Database

#: How long a server's data is kept after the bot is removed from it.
KEPT_DAYS = 30


class DataKeeper(Protocol):
    """A part of the bot that stores something about people, besides their finished games."""

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        """For their own download. It names nobody else."""

    async def require_erasable(self, user_id: int) -> None:
        """Raises `Refusal` if they must first leave something."""

    async def forget(self, user_id: int) -> None: ...

    async def forget_guild(self, guild_id: int) -> None: ...


class OpenTables:
    def __init__(self, db: Database, tables: TableManager) -> None:
        self._db, self._tables = db, tables

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        readable = [
            {"game": table.id, "server": str(table.guild_id), "seat": table.seat_of(user_id)}
            for table in await self._tables.naming(user_id)
        ]
        set_aside = await stored.ids_set_aside(self._db, naming=user_id)
        return [*readable, *({"game": one, "set_aside": True} for one in set_aside)]

    async def require_erasable(self, user_id: int) -> None:
        for table in await self._tables.naming(user_id):
            if table.policy.private:
                continue  # Its owner deletes it, and nobody else is let down.
            if table.status is not Status.OVER and seating.holds_place(table, user_id):
                raise Refusal(
                    f"You are seated in <#{table.channel_id}>. "
                    "Finish that game or `/euchre leave`, then try again."
                )

    async def forget(self, user_id: int) -> None:
        await self.require_erasable(user_id)
        for table in await self._tables.naming(user_id):
            with suppress(TableGone):
                await self._tables.change(
                    table.id, lambda t: seating.anonymise(t, user_id), by_person=False
                )
        # One name cannot be taken out of what cannot be read.
        for table_id in await stored.ids_set_aside(self._db, naming=user_id):
            await self._tables.delete(table_id)

    async def forget_guild(self, guild_id: int) -> None:
        for table_id in await stored.ids_in_guild(self._db, guild_id):
            await self._tables.delete(table_id)


class SavedPairs:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        names = await pairs.names_of(self._db, user_id)
        return [{"server": str(guild_id), "pair": name} for guild_id, name in names]

    async def require_erasable(self, user_id: int) -> None:
        """Nothing stands in the way."""

    async def forget(self, user_id: int) -> None:
        await pairs.delete_user(self._db, user_id)

    async def forget_guild(self, guild_id: int) -> None:
        await pairs.delete_guild(self._db, guild_id)


class Erasure:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._keepers: dict[str, DataKeeper] = {}
        #: By key: a line on `/privacy`, and what it counts.
        self.lines: dict[str, tuple[str, str]] = {}

    def add(self, key: str, keeper: DataKeeper, line: str, noun: str) -> None:
        """`key` names it in a person's download. The `{}` in `line` becomes a count of `noun`."""
        self._keepers[key], self.lines[key] = keeper, (line, noun)

    async def data_of(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        return {key: await keeper.data_of(user_id) for key, keeper in self._keepers.items()}

    async def require_erasable(self, user_id: int) -> None:
        for keeper in reversed([*self._keepers.values()]):
            await keeper.require_erasable(user_id)

    async def erase_user(self, user_id: int) -> None:
        """A refusal comes before anything is erased."""
        await self.require_erasable(user_id)
        for keeper in self._keepers.values():
            await keeper.forget(user_id)
        await privacy.erase_user(self._db, user_id)

    async def erase_guild(self, guild_id: int) -> None:
        for keeper in self._keepers.values():
            await keeper.forget_guild(guild_id)
        await guilds.erase_guild(self._db, guild_id)
