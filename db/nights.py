"""Nights, running and finished."""

from collections.abc import Iterable
from typing import NamedTuple

from db.connection import Database, Reader, Transaction
from db.results import LARGEST_ID


class SavedNight(NamedTuple):
    id: int
    state: str
    message_id: int | None


async def insert_night(tx: Transaction, guild_id: int, channel_id: int) -> int:
    await tx.execute(
        "INSERT INTO nights (guild_id, channel_id, state) VALUES (?, ?, '')", (guild_id, channel_id)
    )
    return int((await tx.fetch("SELECT last_insert_rowid()"))[0][0])


async def update_night(tx: Transaction, night_id: int, state: str, closed: bool) -> None:
    await tx.execute(
        "UPDATE nights SET state = ?, closed = ?, damaged = 0 WHERE id = ?",
        (state, closed, night_id),
    )


async def set_users(tx: Transaction, night_id: int, user_ids: Iterable[int]) -> None:
    await tx.execute("DELETE FROM night_users WHERE night_id = ?", (night_id,))
    await tx.execute_many(
        "INSERT INTO night_users VALUES (?, ?)", [(night_id, u) for u in user_ids]
    )


async def save_message(db: Database, night_id: int, message_id: int | None) -> None:
    await db.execute("UPDATE nights SET message_id = ? WHERE id = ?", (message_id, night_id))


async def set_aside(db: Database, night_id: int) -> None:
    await db.execute("UPDATE nights SET damaged = 1 WHERE id = ?", (night_id,))


async def delete_guild(db: Database, guild_id: int) -> None:
    await db.execute("DELETE FROM nights WHERE guild_id = ?", (guild_id,))


async def delete_set_aside(db: Database, naming: int) -> None:
    indexed = "id IN (SELECT night_id FROM night_users WHERE user_id = ?)"
    await db.execute(f"DELETE FROM nights WHERE damaged AND {indexed}", (naming,))


async def _select(db: Reader, where: str, *values: int, damaged: bool = False) -> list[SavedNight]:
    sql = f"SELECT id, state, message_id FROM nights WHERE damaged = ? AND {where}"
    return [SavedNight(*row) for row in await db.fetch(sql, (damaged, *values))]


async def nights_set_aside(db: Reader) -> list[SavedNight]:
    return await _select(db, "TRUE", damaged=True)


async def open_nights(db: Reader) -> list[SavedNight]:
    return await _select(db, "NOT closed")


async def nights_of(db: Reader, user_id: int, *, damaged: bool = False) -> list[SavedNight]:
    theirs = "id IN (SELECT night_id FROM night_users WHERE user_id = ?)"
    return await _select(db, theirs, user_id, damaged=damaged)


async def night_by_id(db: Reader, night_id: int) -> SavedNight | None:
    found = await _select(db, "id = ?", night_id) if 0 < night_id <= LARGEST_ID else []
    return found[0] if found else None


async def latest_night(db: Reader, guild_id: int, channel_id: int) -> SavedNight | None:
    """The channel's last night, or if it has had none, the server's."""
    order = "ORDER BY channel_id = ? DESC, id DESC LIMIT 1"
    found = await _select(db, f"guild_id = ? {order}", guild_id, channel_id)
    return found[0] if found else None
