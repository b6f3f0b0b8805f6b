"""Nights and leagues, running and finished. Each is one document."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from db.connection import Database, Reader, Transaction
from db.results import LARGEST_ID


class SavedGathering(NamedTuple):
    id: int
    state: str
    message_id: int | None


class GatheringRows:
    """The rows of one kind of gathering, and of the users whom each names."""

    def __init__(self, kind: Literal["night", "league"]) -> None:
        self.kind = kind
        self._table, self._users, self._key = f"{kind}s", f"{kind}_users", f"{kind}_id"
        self._naming = f"id IN (SELECT {self._key} FROM {self._users} WHERE user_id = ?)"

    async def insert(self, tx: Transaction, guild_id: int, channel_id: int) -> int:
        await tx.execute(
            f"INSERT INTO {self._table} (guild_id, channel_id, state) VALUES (?, ?, '')",
            (guild_id, channel_id),
        )
        return int((await tx.fetch("SELECT last_insert_rowid()"))[0][0])

    async def update(self, tx: Transaction, gathering_id: int, state: str, closed: bool) -> None:
        await tx.execute(
            f"UPDATE {self._table} SET state = ?, closed = ?, damaged = 0 WHERE id = ?",
            (state, closed, gathering_id),
        )

    async def set_users(self, tx: Transaction, gathering_id: int, user_ids: Iterable[int]) -> None:
        await tx.execute(f"DELETE FROM {self._users} WHERE {self._key} = ?", (gathering_id,))
        await tx.execute_many(
            f"INSERT INTO {self._users} VALUES (?, ?)", [(gathering_id, u) for u in user_ids]
        )

    async def save_message(self, db: Database, gathering_id: int, message_id: int | None) -> None:
        sql = f"UPDATE {self._table} SET message_id = ? WHERE id = ?"
        await db.execute(sql, (message_id, gathering_id))

    async def set_aside(self, db: Database, gathering_id: int) -> None:
        await db.execute(f"UPDATE {self._table} SET damaged = 1 WHERE id = ?", (gathering_id,))

    async def delete_guild(self, db: Database, guild_id: int) -> None:
        await db.execute(f"DELETE FROM {self._table} WHERE guild_id = ?", (guild_id,))

    async def delete_set_aside(self, db: Database, naming: int) -> None:
        await db.execute(f"DELETE FROM {self._table} WHERE damaged AND {self._naming}", (naming,))

    async def _select(
        self, db: Reader, where: str, *values: int, damaged: bool = False
    ) -> list[SavedGathering]:
        sql = f"SELECT id, state, message_id FROM {self._table} WHERE damaged = ? AND {where}"
        return [SavedGathering(*row) for row in await db.fetch(sql, (damaged, *values))]

    async def damaged(self, db: Reader) -> list[SavedGathering]:
        return await self._select(db, "TRUE", damaged=True)

    async def not_closed(self, db: Reader) -> list[SavedGathering]:
        return await self._select(db, "NOT closed")

    async def naming(
        self, db: Reader, user_id: int, *, damaged: bool = False
    ) -> list[SavedGathering]:
        return await self._select(db, self._naming, user_id, damaged=damaged)

    async def by_id(self, db: Reader, gathering_id: int) -> SavedGathering | None:
        found = (
            await self._select(db, "id = ?", gathering_id) if 0 < gathering_id <= LARGEST_ID else []
        )
        return found[0] if found else None

    async def latest(self, db: Reader, guild_id: int, channel_id: int) -> SavedGathering | None:
        """The channel's last, or if it has had none, the server's."""
        order = "ORDER BY channel_id = ? DESC, id DESC LIMIT 1"
        found = await self._select(db, f"guild_id = ? {order}", guild_id, channel_id)
        return found[0] if found else None

    async def ids(self, db: Reader) -> list[int]:
        return [gathering_id for (gathering_id,) in await db.fetch(f"SELECT id FROM {self._table}")]

    async def game_ids(self, db: Reader, gathering_id: int, guild_id: int) -> list[int]:
        """Of every finished game, whether it counts or not."""
        rows = await db.fetch(
            "SELECT id FROM games WHERE guild_id = ? AND owner_kind = ? AND owner_id = ?",
            (guild_id, self.kind, gathering_id),
        )
        return [game_id for (game_id,) in rows]

    async def ids_in(self, db: Reader, guild_id: int, channel_id: int | None = None) -> list[int]:
        """A server's, or one channel's. Newest first."""
        rows = await db.fetch(
            f"""SELECT id FROM {self._table} WHERE guild_id = ? AND NOT damaged
                AND channel_id = coalesce(?, channel_id) ORDER BY id DESC""",
            (guild_id, channel_id),
        )
        return [gathering_id for (gathering_id,) in rows]


NIGHTS, LEAGUES = GatheringRows("night"), GatheringRows("league")
