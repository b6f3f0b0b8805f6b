"""Who usually partners whom in a server, and what they call themselves."""

from collections.abc import Iterable
from typing import NamedTuple

from db.connection import Database, Reader, Transaction


class SavedPair(NamedTuple):
    user_id: int
    partner_id: int
    name: str = ""


async def pair_of(db: Reader, guild_id: int, user_id: int) -> SavedPair | None:
    rows = await db.fetch(
        "SELECT user_id, partner_id, name FROM saved_pairs WHERE guild_id = ? AND user_id = ?",
        (guild_id, user_id),
    )
    return SavedPair(*rows[0]) if rows else None


async def save_pairs(tx: Transaction, guild_id: int, pairs: Iterable[SavedPair]) -> None:
    """Each parts its two from any other partner. A pair that stays together keeps its name."""
    for one, other, name in pairs:
        old = await pair_of(tx, guild_id, one)
        name = name or (old.name if old and old.partner_id == other else "")
        await tx.execute(
            "DELETE FROM saved_pairs WHERE guild_id = ? AND partner_id IN (?, ?)",
            (guild_id, one, other),
        )
        await tx.execute_many(
            "REPLACE INTO saved_pairs VALUES (?, ?, ?, ?)",
            [(one, guild_id, other, name), (other, guild_id, one, name)],
        )


async def names_of(db: Reader, user_id: int) -> list[tuple[int, str]]:
    """Each server in which they have a partner, and the pair's name."""
    rows = await db.fetch("SELECT guild_id, name FROM saved_pairs WHERE user_id = ?", (user_id,))
    return [(guild_id, name) for guild_id, name in rows]


async def delete_user(db: Database, user_id: int) -> None:
    await db.execute("DELETE FROM saved_pairs WHERE ? IN (user_id, partner_id)", (user_id,))


async def delete_guild(db: Database, guild_id: int) -> None:
    await db.execute("DELETE FROM saved_pairs WHERE guild_id = ?", (guild_id,))
