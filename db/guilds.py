"""Which servers the bot is in, and erasing the data of those that it has left."""

import json
from collections.abc import Iterable

from db.connection import Database, Reader

ROWS_AT_ONCE = 200


async def mark_present(db: Database, guild_ids: Iterable[int]) -> None:
    async with db.transaction() as tx:
        await tx.execute_many(
            """INSERT INTO guilds (guild_id) VALUES (?) ON CONFLICT (guild_id)
               DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL""",
            [(guild_id,) for guild_id in guild_ids],
        )


async def mark_removed(db: Database, guild_id: int, now: float) -> None:
    await db.execute(
        """INSERT INTO guilds (guild_id, removed_at) VALUES (?, ?) ON CONFLICT (guild_id)
           DO UPDATE SET removed_at = coalesce(removed_at, excluded.removed_at)""",
        (guild_id, now),
    )


async def mark_others_removed(db: Database, present: Iterable[int], now: float) -> None:
    await db.execute(
        """UPDATE guilds SET removed_at = ? WHERE removed_at IS NULL
           AND guild_id NOT IN (SELECT value FROM json_each(?))""",
        (now, json.dumps(list(present))),
    )


async def due_for_erasing(db: Reader, removed_by: float) -> list[int]:
    rows = await db.fetch(
        "SELECT guild_id FROM guilds WHERE erasing OR removed_at <= ?", (removed_by,)
    )
    return [guild_id for (guild_id,) in rows]


async def begin_erasing(db: Database, guild_id: int, removed_by: float) -> bool:
    """False if the bot has been added again. Once begun it is finished, even after a crash."""
    async with db.transaction() as tx:
        await tx.execute(
            "UPDATE guilds SET erasing = 1 WHERE guild_id = ? AND removed_at <= ?",
            (guild_id, removed_by),
        )
        return bool(
            await tx.fetch("SELECT 1 FROM guilds WHERE guild_id = ? AND erasing", (guild_id,))
        )


async def erase_guild(db: Database, guild_id: int) -> None:
    """A little at a time, so that other servers' moves get in between."""
    boards = "board_id IN (SELECT id FROM boards WHERE guild_id = ?)"
    await db.execute("UPDATE boards SET stale = 0 WHERE guild_id = ?", (guild_id,))
    for table, key, condition in (
        ("chores", "id", "guild_id = ?"),
        ("imported_names", "guild_id, spelling", "guild_id = ?"),
        ("games", "turn", "guild_id = ?"),
        ("people", "id", "guild_id = ?"),
        ("tallies", "rowid", "guild_id = ?"),
        ("standings", "board_id, user_id", boards),
        ("partnerships", "board_id, user_id, other_id", boards),
        ("rivalries", "board_id, user_id, other_id", boards),
    ):
        some = f"SELECT {key} FROM {table} WHERE {condition} LIMIT {ROWS_AT_ONCE}"
        while await db.fetch(some, (guild_id,)):
            await db.execute(f"DELETE FROM {table} WHERE ({key}) IN ({some})", (guild_id,))
    async with db.transaction() as tx:
        for table in ("boards", "imports", "seasons", "presets", "guild_settings"):
            await tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
        await tx.execute("UPDATE guilds SET erasing = 0 WHERE guild_id = ?", (guild_id,))
        await tx.execute(
            "DELETE FROM guilds WHERE guild_id = ? AND removed_at IS NOT NULL", (guild_id,)
        )
