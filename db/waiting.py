"""The waiting list, the lobbies that it fills, and who may be called to any lobby."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

from db.connection import Database, Reader, Transaction

_AMONG = "guild_id = ? AND user_id IN (SELECT value FROM json_each(?))"


class Waiter(NamedTuple):
    user_id: int
    channel_id: int
    until: float
    with_computers: bool
    #: The lobby that they have been called to, and once they have been pinged, their time limit.
    table_id: int | None = None
    answer_by: float | None = None


def _among(guild_id: int, user_ids: Collection[int]) -> tuple[int, str]:
    return guild_id, json.dumps(list(user_ids))


async def waiters(db: Reader, guild_id: int) -> list[Waiter]:
    """The longest waiting first."""
    rows = await db.fetch(
        f"SELECT {', '.join(Waiter._fields)} FROM waiting WHERE guild_id = ? ORDER BY number",
        (guild_id,),
    )
    return [Waiter(*row) for row in rows]


async def add(tx: Transaction, guild_id: int, waiter: Waiter) -> None:
    """Someone who is waiting already keeps their place."""
    await tx.execute(
        """INSERT INTO waiting (guild_id, user_id, channel_id, until, with_computers)
           VALUES (?, ?, ?, ?, ?) ON CONFLICT (guild_id, user_id) DO UPDATE SET
           channel_id = excluded.channel_id, until = excluded.until,
           with_computers = excluded.with_computers""",
        (guild_id, *waiter[:4]),
    )


async def set_with_computers(db: Database, guild_id: int, user_id: int, wanted: bool) -> None:
    await db.execute(
        "UPDATE waiting SET with_computers = ? WHERE guild_id = ? AND user_id = ?",
        (wanted, guild_id, user_id),
    )


async def remove(db: Database, guild_id: int, user_ids: Collection[int]) -> None:
    if user_ids:
        await db.execute(f"DELETE FROM waiting WHERE {_AMONG}", _among(guild_id, user_ids))


async def call_to(tx: Transaction, guild_id: int, table_id: int, user_ids: Collection[int]) -> None:
    await tx.execute("INSERT OR IGNORE INTO waiting_lobbies VALUES (?, ?)", (table_id, guild_id))
    await tx.execute(
        f"UPDATE waiting SET table_id = ?, answer_by = NULL WHERE {_AMONG}",
        (table_id, *_among(guild_id, user_ids)),
    )


async def mark_pinged(db: Database, table_id: int, answer_by: float) -> None:
    await db.execute(
        "UPDATE waiting SET answer_by = ? WHERE table_id = ? AND answer_by IS NULL",
        (answer_by, table_id),
    )


async def lobbies(db: Reader) -> dict[int, int]:
    """The server of each, the oldest first."""
    rows = await db.fetch("SELECT table_id, guild_id FROM waiting_lobbies ORDER BY table_id")
    return {row["table_id"]: row["guild_id"] for row in rows}


async def undealt(db: Reader, guild_id: int) -> list[int]:
    """The server's open tables at which nothing has happened yet, the oldest first."""
    rows = await db.fetch(
        """SELECT id FROM tables WHERE guild_id = ? AND NOT damaged AND NOT over
           AND NOT EXISTS (SELECT 1 FROM table_log WHERE table_id = tables.id) ORDER BY id""",
        (guild_id,),
    )
    return [table_id for (table_id,) in rows]


async def drop_lobby(db: Database, table_id: int) -> None:
    """Whoever had been called to it is waiting again."""
    await db.execute("DELETE FROM waiting_lobbies WHERE table_id = ?", (table_id,))


async def active_guilds(db: Reader) -> set[int]:
    rows = await db.fetch("SELECT guild_id FROM waiting UNION SELECT guild_id FROM waiting_lobbies")
    return {guild_id for (guild_id,) in rows}


async def on_call(db: Reader, guild_id: int) -> list[int]:
    """Whoever was called longest ago first."""
    rows = await db.fetch(
        "SELECT user_id FROM on_call WHERE guild_id = ? ORDER BY called_at", (guild_id,)
    )
    return [user_id for (user_id,) in rows]


async def set_on_call(db: Database, guild_id: int, user_id: int, wanted: bool) -> None:
    on = "INSERT OR IGNORE INTO on_call (guild_id, user_id) VALUES (?, ?)"
    off = "DELETE FROM on_call WHERE guild_id = ? AND user_id = ?"
    await db.execute(on if wanted else off, (guild_id, user_id))


async def last_call(db: Reader, guild_id: int) -> float:
    rows = await db.fetch("SELECT called_at FROM player_calls WHERE guild_id = ?", (guild_id,))
    return float(rows[0][0]) if rows else 0


async def save_call(tx: Transaction, guild_id: int, user_ids: Collection[int], at: float) -> None:
    await tx.execute("REPLACE INTO player_calls VALUES (?, ?)", (guild_id, at))
    await tx.execute(
        f"UPDATE on_call SET called_at = ? WHERE {_AMONG}", (at, *_among(guild_id, user_ids))
    )


async def requests_of(db: Reader, user_id: int) -> list[dict[str, Any]]:
    server = "CAST(guild_id AS TEXT) AS server"
    waits = await db.fetch(
        f"""SELECT {server}, CAST(channel_id AS TEXT) AS channel, until AS waiting_until,
            with_computers FROM waiting WHERE user_id = ?""",
        (user_id,),
    )
    calls = await db.fetch(f"SELECT {server}, called_at FROM on_call WHERE user_id = ?", (user_id,))
    return [
        *(dict(row, with_computers=bool(row["with_computers"])) for row in waits),
        *(dict(row, on_call=True) for row in calls),
    ]


async def erase_user(db: Database, user_id: int) -> None:
    for table in ("waiting", "on_call"):
        await db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))


async def erase_guild(db: Database, guild_id: int) -> None:
    for table in ("waiting", "waiting_lobbies", "on_call", "player_calls"):
        await db.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
