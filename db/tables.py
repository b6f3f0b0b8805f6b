"""Lobbies and games in progress."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from db.connection import Database, Transaction
from euchre.results import Entry


class SavedTable(NamedTuple):
    id: int
    state: str
    #: Rows of event, seat, text, maker and time, as one JSON array.
    log: str


async def new_game_id(tx: Transaction) -> int:
    await tx.execute("UPDATE game_ids SET last = last + 1")
    return int((await tx.fetch("SELECT last FROM game_ids"))[0][0])


async def insert_table(tx: Transaction, table_id: int, guild_id: int, state: str) -> None:
    await tx.execute(
        "INSERT INTO tables (id, guild_id, state) VALUES (?, ?, ?)", (table_id, guild_id, state)
    )


async def update_state(tx: Transaction, table_id: int, state: str) -> None:
    await tx.execute("UPDATE tables SET state = ? WHERE id = ?", (state, table_id))


async def append_log(
    to: Database | Transaction, table_id: int, first: int, entries: Sequence[Entry]
) -> None:
    """One statement, so a plain move needs no transaction round it."""
    if entries:
        slots = ", ".join(["(?, ?, ?, ?, ?, ?, ?)"] * len(entries))
        values = [v for n, entry in enumerate(entries, first) for v in (table_id, n, *entry)]
        await to.execute(f"INSERT INTO table_log VALUES {slots}", values)


async def saved_tables(db: Database) -> AsyncIterator[SavedTable]:
    after = 0
    while rows := await db.fetch(
        """SELECT id, state, (
               SELECT json_group_array(json_array(event, seat, text, made_by, at))
               FROM (SELECT * FROM table_log WHERE table_id = tables.id ORDER BY number)
           ) FROM tables WHERE id > ? AND NOT damaged ORDER BY id LIMIT 100""",
        (after,),
    ):
        for row in rows:
            yield SavedTable(*row)
        after = rows[-1]["id"]


async def set_aside(db: Database, table_id: int) -> None:
    await db.execute("UPDATE tables SET damaged = 1 WHERE id = ?", (table_id,))


async def delete_table(db: Database, table_id: int) -> None:
    await db.execute("DELETE FROM tables WHERE id = ?", (table_id,))


async def save_messages(
    db: Database, table_id: int, message_id: int | None, ping_id: int | None
) -> None:
    await db.execute(
        "UPDATE tables SET message_id = ?, ping_id = ? WHERE id = ?",
        (message_id, ping_id, table_id),
    )


async def saved_messages(db: Database) -> dict[int, tuple[int | None, int | None]]:
    """Each table's message and ping."""
    rows = await db.fetch("SELECT id, message_id, ping_id FROM tables WHERE NOT damaged")
    return {table_id: (message_id, ping_id) for table_id, message_id, ping_id in rows}


async def delete_guild_tables(db: Database, guild_id: int) -> None:
    await db.execute("DELETE FROM tables WHERE guild_id = ?", (guild_id,))
