"""Messages that have yet to be sent, and those that will be taken down again."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from db.connection import Database, Reader, Transaction


class Queued(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    nonce: str
    stale_at: float
    topic: str | None
    #: Once it has been sent.
    message_id: int | None
    withdrawn: bool
    parts: list[dict[str, Any]]
    pings: list[int]


async def add(
    tx: Transaction,
    guild_id: int,
    channel_id: int,
    stale_at: float,
    topic: str | None,
    parts: Sequence[object],
    pings: Sequence[int],
    users: Iterable[int],
) -> None:
    await tx.execute(
        """INSERT INTO outbox (guild_id, channel_id, stale_at, topic, parts, pings, users)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        (guild_id, channel_id, stale_at, topic, *map(json.dumps, (parts, pings, [*users]))),
    )


async def _select(db: Reader, where: str, value: int | str) -> list[Queued]:
    rows = await db.fetch(f"SELECT {', '.join(Queued._fields)} FROM outbox WHERE {where}", (value,))
    return [Queued._make([*row[:-2], *map(json.loads, row[-2:])]) for row in rows]


async def next_in(db: Reader, channel_id: int) -> Queued | None:
    """The oldest that is still to be sent, edited or taken down."""
    due = "channel_id = ? AND (withdrawn OR parts != '[]') ORDER BY id LIMIT 1"
    return next(iter(await _select(db, due, channel_id)), None)


async def naming(db: Reader, user_id: int) -> list[Queued]:
    return await _select(db, "? IN (SELECT value FROM json_each(users))", user_id)


async def of_topic(db: Reader, topic: str) -> list[Queued]:
    return await _select(db, "topic = ?", topic)


async def reword(
    tx: Transaction,
    row_id: int,
    parts: Sequence[object],
    pings: Sequence[int],
    users: Iterable[int],
) -> None:
    await tx.execute(
        "UPDATE outbox SET parts = ?, pings = ?, users = ? WHERE id = ?",
        (*map(json.dumps, (parts, pings, [*users])), row_id),
    )


async def mark_sent(db: Database, sent: Queued, message_id: int) -> None:
    """Words that have changed meanwhile are kept, for an edit."""
    async with db.transaction(quick=True) as tx:
        await tx.execute("UPDATE outbox SET message_id = ? WHERE id = ?", (message_id, sent.id))
        if any(now.parts == sent.parts for now in await _select(tx, "id = ?", sent.id)):
            await reword(tx, sent.id, (), (), ())


async def withdraw(tx: Transaction, topic: str) -> set[int]:
    """Returns the channels that have any."""
    await tx.execute("UPDATE outbox SET withdrawn = 1 WHERE topic = ?", (topic,))
    rows = await tx.fetch("SELECT channel_id FROM outbox WHERE topic = ?", (topic,))
    return {channel_id for (channel_id,) in rows}


async def delete(to: Database | Transaction, row_id: int) -> None:
    await to.execute("DELETE FROM outbox WHERE id = ?", (row_id,))


async def delete_guild(db: Database, guild_id: int) -> None:
    await db.execute("DELETE FROM outbox WHERE guild_id = ?", (guild_id,))
