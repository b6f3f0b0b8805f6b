"""Threads with a person's name in their title."""

from db.connection import Database, Reader, Transaction


async def add(db: Database, thread_id: int, guild_id: int, user_id: int) -> None:
    await db.execute("REPLACE INTO named_threads VALUES (?, ?, ?)", (thread_id, guild_id, user_id))


async def of_user(db: Reader, user_id: int) -> list[int]:
    rows = await db.fetch("SELECT thread_id FROM named_threads WHERE user_id = ?", (user_id,))
    return [thread_id for (thread_id,) in rows]


async def delete(tx: Transaction, thread_id: int) -> None:
    await tx.execute("DELETE FROM named_threads WHERE thread_id = ?", (thread_id,))


async def delete_guild(db: Database, guild_id: int) -> None:
    await db.execute("DELETE FROM named_threads WHERE guild_id = ?", (guild_id,))
