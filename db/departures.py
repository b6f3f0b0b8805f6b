"""Erasing a person and linking two: the one commit that promises each, and the one that ends it."""

from collections.abc import Set
from typing import NamedTuple

import msgspec

from db import chores, tombstones
from db.backup import ERASE_AGAIN, ERASED_SINCE, Tombstone
from db.connection import Database, Reader, Transaction
from db.people import Kind
from db.settings import read_note

#: The key of a note: when an erasure was last finished. Older backups hold what it erased.
ERASED_AT = "erased_at"


class Departure(NamedTuple):
    number: int
    person_id: int
    #: For a link, whom they become.
    new_id: int | None
    new_name: str


async def unfinished(db: Reader) -> list[Departure]:
    return [Departure(*row) for row in await db.fetch("SELECT * FROM departures ORDER BY number")]


async def _add(tx: Transaction, person_id: int, new_id: int | None = None, name: str = "") -> None:
    await tx.execute("INSERT INTO departures VALUES (NULL, ?, ?, ?)", (person_id, new_id, name))


async def begin_erasing(db: Database, person_id: int, now: float) -> None:
    """Whoever was linked to them goes too, since a backup may have them as they were."""
    async with db.transaction(quick=True) as tx:
        linked = await tx.fetch("SELECT id FROM people WHERE linked_to = ?", (person_id,))
        await tombstones.bury(tx, [person_id, *(one for (one,) in linked)], now)
        await _add(tx, person_id)


async def begin_linking(db: Database, person_id: int, new_id: int, new_name: str) -> None:
    async with db.transaction(quick=True) as tx:
        await tx.execute(
            f"""UPDATE people SET kind = '{Kind.LINKED}', name = '', linked_to = :new
                WHERE id = :old OR linked_to = :old""",
            {"old": person_id, "new": new_id},
        )
        await _add(tx, person_id, new_id, new_name)


async def catch_up_with(db: Database, known: Set[Tombstone]) -> None:
    """Erase again whoever was erased after this database was copied."""
    async with db.transaction() as tx:
        taken = await tx.fetch("DELETE FROM notes WHERE key = ? RETURNING value", (ERASE_AGAIN,))
        for person_id in (int(one) for (ids,) in taken for one in ids.split()):
            await _add(tx, person_id)
    known |= msgspec.json.decode(await read_note(db, ERASED_SINCE) or "[]", type=set[Tombstone])
    if not (news := known - await tombstones.every_tombstone(db)):
        return
    tables = await db.fetch(
        """SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
           WHERE t.type = 'table' AND c.name = 'user_id'"""
    )
    selects = [f"SELECT user_id FROM {table} WHERE user_id NOT NULL" for (table,) in tables]
    everyone = await db.fetch(" UNION ".join([*selects, "SELECT id FROM people"]))
    async with db.transaction() as tx:
        await tombstones.save(tx, news)
        for person_id in tombstones.matching(news, (one for (one,) in everyone)):
            await _add(tx, person_id)


async def shared_game(db: Reader, guild_id: int, one: int, other: int) -> int | None:
    """The id of a game that both were in."""
    rows = await db.fetch(
        """SELECT id FROM participants AS a CROSS JOIN participants AS b USING (turn)
           CROSS JOIN games USING (turn)
           WHERE a.user_id = ? AND a.guild_id = ? AND +b.user_id = ? LIMIT 1""",
        (one, guild_id, other),
    )
    return int(rows[0][0]) if rows else None


async def hand_over(db: Database, guild_id: int, person_id: int, new_id: int, name: str) -> None:
    """Their games, and their rows. Where both have one, the new person's own stands."""
    who = {"guild": guild_id, "old": person_id, "new": new_id, "name": name}
    async with db.transaction(quick=True) as tx:
        await tx.execute("UPDATE imported_names SET user_id = :new WHERE user_id = :old", who)
        await tx.execute(
            "UPDATE OR IGNORE daily_attempts SET user_id = :new, name = :name WHERE user_id = :old",
            who,
        )
        paired = "SELECT 1 FROM saved_pairs WHERE user_id = :new AND guild_id = :guild"
        if not await tx.fetch(paired, who):
            for column in ("user_id", "partner_id"):
                await tx.execute(
                    f"UPDATE saved_pairs SET {column} = :new WHERE {column} = :old", who
                )
        chore = chores.Chore.of(chores.Kind.LINK, person_id, new_id, name)
        await chores.add_chores(tx, guild_id, [chore])
    await chores.finish_chores(db, guild_id)


async def finish(db: Database, departure: Departure) -> None:
    who = {"id": departure.person_id}
    async with db.transaction(quick=True) as tx:
        await tx.execute("UPDATE people SET stands_for = NULL WHERE stands_for = :id", who)
        if departure.new_id is None:
            await tx.execute("DELETE FROM people WHERE id = :id OR linked_to = :id", who)
        await tx.execute("DELETE FROM departures WHERE number = ?", (departure.number,))
