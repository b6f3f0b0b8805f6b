"""People who come by a browser alone: guests, and the names that they have been admitted as."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from db.connection import Database, Reader, Transaction
from db.people import Kind, account_of, add_person


class Guest(NamedTuple):
    id: int
    guild_id: int
    name: str
    #: An organiser has made them one of the server's names, so their games can be rated.
    admitted: bool
    seen_at: float
    #: Whose link they first came by.
    invited_by: int | None


async def _select(db: Reader, where: str, *values: object) -> list[Guest]:
    rows = await db.fetch(
        f"""SELECT id, guild_id, name, kind = '{Kind.NAME}', seen_at, invited_by FROM people
            WHERE seen_at NOT NULL AND kind IN ('{Kind.GUEST}', '{Kind.NAME}') AND {where}""",
        values,
    )
    return [Guest(*row)._replace(admitted=bool(row[3])) for row in rows]


async def guest(db: Reader, person_id: int) -> Guest | None:
    return next(iter(await _select(db, "id = ?", person_id)), None)


async def guests_in(db: Reader, guild_id: int) -> list[Guest]:
    """The latest to come are first."""
    return await _select(db, "guild_id = ? ORDER BY seen_at DESC, id DESC", guild_id)


async def invited_by(db: Reader, user_id: int) -> list[Guest]:
    return await _select(db, "invited_by = ?", user_id)


async def unseen_since(db: Reader, moment: float) -> list[Guest]:
    return await _select(db, "seen_at < ?", moment)


async def any_not_admitted(db: Reader, person_ids: Iterable[int]) -> bool:
    """Members cost no query."""
    ids = [one for one in person_ids if not account_of(one)]
    query = "SELECT 1 FROM people WHERE id IN (SELECT value FROM json_each(?)) AND kind = ?"
    return bool(ids and await db.fetch(query, (json.dumps(ids), Kind.GUEST)))


async def has_played(db: Reader, person_id: int, game_id: int) -> bool:
    query = "SELECT 1 FROM games JOIN participants USING (turn) WHERE id = ? AND +user_id = ?"
    return bool(await db.fetch(query, (game_id, person_id)))


async def add(tx: Transaction, guild_id: int, name: str, by: int, now: float) -> Guest:
    person_id = await add_person(tx, Kind.GUEST, guild_id, name)
    await tx.execute(
        "UPDATE people SET seen_at = ?, invited_by = ? WHERE id = ?", (now, by, person_id)
    )
    return Guest(person_id, guild_id, name, False, now, by)


async def admit(db: Database, person_id: int, name: str) -> None:
    await db.execute(
        "UPDATE people SET kind = ?, name = ? WHERE id = ? AND kind = ?",
        (Kind.NAME, name, person_id, Kind.GUEST),
    )


async def leave_only_name(db: Database, person_id: int) -> None:
    query = "UPDATE people SET seen_at = NULL, invited_by = NULL WHERE id = ?"
    await db.execute(query, (person_id,))


async def forget_inviter(db: Database, user_id: int) -> None:
    await db.execute("UPDATE people SET invited_by = NULL WHERE invited_by = ?", (user_id,))
