"""Lobbies and games in progress."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from db.connection import Database, Reader, Transaction
from db.results import LARGEST_ID
from euchre.scorebook.results import Entry


class SavedTable(NamedTuple):
    id: int
    state: str
    #: Rows of event, seat, text, maker and time, as one JSON array.
    log: str
    #: Its clocks when it left memory, and that time. None while it is in use.
    clocks: tuple[float, float, float] | None


class Listing(NamedTuple):
    """What a table is found by."""

    #: None if it holds no channel.
    channel_id: int | None
    over: bool
    owner_kind: str | None
    owner_id: int | None


async def new_game_id(tx: Transaction) -> int:
    await tx.execute("UPDATE game_ids SET last = last + 1")
    return int((await tx.fetch("SELECT last FROM game_ids"))[0][0])


async def insert_table(tx: Transaction, table_id: int, guild_id: int) -> None:
    await tx.execute(
        "INSERT INTO tables (id, guild_id, state) VALUES (?, ?, '')", (table_id, guild_id)
    )


async def update_state(tx: Transaction, table_id: int, state: str, listing: Listing) -> None:
    await tx.execute(
        """UPDATE tables SET state = ?, channel_id = ?, over = ?, owner_kind = ?, owner_id = ?,
           damaged = 0 WHERE id = ?""",
        (state, *listing, table_id),
    )


async def set_users(tx: Transaction, table_id: int, user_ids: Iterable[int]) -> None:
    await tx.execute("DELETE FROM table_users WHERE table_id = ?", (table_id,))
    await tx.execute_many(
        "INSERT INTO table_users VALUES (?, ?)", [(table_id, user) for user in user_ids]
    )


async def set_clocks(
    tx: Transaction, table_id: int, clocks: tuple[float, float, float] | None
) -> None:
    await tx.execute(
        "UPDATE tables SET waiting_since = ?, touched_at = ?, unloaded_at = ? WHERE id = ?",
        (*(clocks or (None,) * 3), table_id),
    )


async def append_log(
    to: Database | Transaction, table_id: int, first: int, entries: Sequence[Entry]
) -> None:
    """One statement, so a plain move needs no transaction round it."""
    if entries:
        slots = ", ".join(["(?, ?, ?, ?, ?, ?, ?)"] * len(entries))
        values = [v for n, entry in enumerate(entries, first) for v in (table_id, n, *entry)]
        await to.execute(f"INSERT INTO table_log VALUES {slots}", values)


async def saved_table(db: Reader, table_id: int, *, damaged: bool = False) -> SavedTable | None:
    if not 0 < table_id <= LARGEST_ID:
        return None
    for state, log, *clocks in await db.fetch(
        """SELECT state, (
               SELECT json_group_array(json_array(event, seat, text, made_by, at))
               FROM (SELECT * FROM table_log WHERE table_id = tables.id ORDER BY number)
           ), waiting_since, touched_at, unloaded_at FROM tables WHERE id = ? AND damaged = ?""",
        (table_id, damaged),
    ):
        return SavedTable(table_id, state, log, None if None in clocks else tuple(clocks))
    return None


async def _ids(db: Reader, where: str, *values: Any) -> list[int]:
    rows = await db.fetch(f"SELECT id FROM tables WHERE {where} ORDER BY id", values)
    return [table_id for (table_id,) in rows]


async def ids_by_channel(db: Reader) -> dict[int, int]:
    rows = await db.fetch(
        "SELECT channel_id, id FROM tables WHERE NOT damaged AND NOT over AND channel_id NOT NULL"
    )
    return {row["channel_id"]: row["id"] for row in rows}


async def channels_in_guild(db: Reader, guild_id: int) -> list[tuple[int, int]]:
    """Each open table that holds a channel, and that channel. The newest come first."""
    rows = await db.fetch(
        """SELECT id, channel_id FROM tables WHERE guild_id = ?
           AND NOT damaged AND NOT over AND channel_id NOT NULL ORDER BY id DESC""",
        (guild_id,),
    )
    return [(table_id, channel_id) for table_id, channel_id in rows]


async def ids_of_user(db: Reader, user_id: int) -> list[int]:
    theirs = "SELECT table_id FROM table_users WHERE user_id = ?"
    return await _ids(db, f"NOT damaged AND id IN ({theirs})", user_id)


async def ids_of_owner(db: Reader, kind: str, owner_id: int) -> list[int]:
    return await _ids(db, "NOT damaged AND owner_kind = ? AND owner_id = ?", kind, owner_id)


async def ids_in_guild(db: Reader, guild_id: int) -> list[int]:
    return await _ids(db, "guild_id = ?", guild_id)


async def ids_set_aside(db: Reader, naming: int | None = None) -> list[int]:
    """Their state cannot be read, so a user is looked for in its text."""
    if naming is None:
        return await _ids(db, "damaged")
    indexed = "id IN (SELECT table_id FROM table_users WHERE user_id = ?)"
    in_text = "' ' || state || ' ' GLOB ?"
    return await _ids(
        db, f"damaged AND ({indexed} OR {in_text})", naming, f"*[^0-9]{naming}[^0-9]*"
    )


async def set_aside(db: Database, table_id: int) -> None:
    await db.execute("UPDATE tables SET damaged = 1 WHERE id = ?", (table_id,))


async def delete_table(tx: Transaction, table_id: int) -> None:
    """Its game, if it had one, keeps the message that shows its end."""
    query = "DELETE FROM tables WHERE id = ? RETURNING message_id, id"
    gone = map(tuple, await tx.fetch(query, (table_id,)))
    await tx.execute_many("UPDATE games SET message_id = ? WHERE id = ?", gone)


async def save_message(db: Database, table_id: int, message_id: int | None) -> None:
    await db.execute("UPDATE tables SET message_id = ? WHERE id = ?", (message_id, table_id))


async def save_ping(db: Database, table_id: int, ping_id: int | None, decision: int | None) -> None:
    await db.execute(
        "UPDATE tables SET ping_id = ?, ping_decision = ? WHERE id = ?",
        (ping_id, decision, table_id),
    )


async def saved_messages(db: Reader) -> dict[int, tuple[int | None, int | None, int | None]]:
    """Each table's message, its ping, and the decision that the ping was for."""
    rows = await db.fetch("SELECT id, message_id, ping_id, ping_decision FROM tables")
    return {table_id: (message, ping, decision) for table_id, message, ping, decision in rows}
