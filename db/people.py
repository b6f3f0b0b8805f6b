"""Who someone is. Every `user_id` that is stored, in a row or in a document, is a person's id.

Only this module knows how ids are chosen. A person never changes kind to become a member: they are
linked to the member, who then has everything that was theirs.
"""

import json
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from db.connection import Reader, Transaction

ANONYMOUS = "Anonymous"
#: For people without an account. Every id of Discord's is far higher.
_OWN_IDS = range(10**12, 2 * 10**12)


class Kind(StrEnum):
    MEMBER = "member"
    #: Known to one server, by name alone.
    NAME = "name"
    #: Came to one server by an invitation. An organiser can admit them, as a name.
    GUEST = "guest"
    #: Holds the seats of someone whose data was deleted, in one server. It leads to nobody.
    ERASED = "erased"
    #: They turned out to be someone else.
    LINKED = "linked"


class PersonRecord(NamedTuple):
    id: int
    kind: Kind
    #: A member belongs to no one server, and goes by whatever name Discord shows.
    guild_id: int | None = None
    name: str = ""


def account_of(person_id: int | None) -> int | None:
    """Their Discord account, if they have one."""
    return None if person_id is None or person_id <= 0 or person_id in _OWN_IDS else person_id


async def _select(db: Reader, where: str, *values: object) -> list[PersonRecord]:
    rows = await db.fetch(f"SELECT id, kind, guild_id, name FROM people WHERE {where}", values)
    return [PersonRecord(person_id, Kind(kind), *rest) for person_id, kind, *rest in rows]


async def person(db: Reader, person_id: int) -> PersonRecord:
    """An id of ours that has no record any more is of someone who was erased."""
    if account_of(person_id):
        return PersonRecord(person_id, Kind.MEMBER)
    found = await _select(db, "id = ?", person_id)
    return found[0] if found else PersonRecord(person_id, Kind.ERASED, name=ANONYMOUS)


async def names_in(db: Reader, guild_id: int) -> list[PersonRecord]:
    """Those whom a server knows by name alone, in alphabetical order."""
    where = "guild_id = ? AND kind = ? ORDER BY name COLLATE NOCASE"
    return await _select(db, where, guild_id, Kind.NAME)


async def erased_among(db: Reader, person_ids: Iterable[int | None]) -> set[int]:
    rows = await db.fetch(
        "SELECT id FROM erased_people WHERE id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(person_ids)),),
    )
    return {person_id for (person_id,) in rows}


async def add_person(
    tx: Transaction, kind: Kind, guild_id: int, name: str, stands_for: int | None = None
) -> int:
    # By the clock, so that an id is not given out a second time after a restore.
    ((person_id,),) = await tx.fetch(
        f"""INSERT INTO people (id, kind, guild_id, name, stands_for) VALUES (
                max({_OWN_IDS.start} + strftime('%s') * 100,
                    (SELECT coalesce(max(id), 0) + 1 FROM people)),
                ?, ?, ?, ?
            ) RETURNING id""",
        (kind, guild_id, name, stands_for),
    )
    return int(person_id)


async def add_name(tx: Transaction, guild_id: int, name: str) -> int:
    """A new person, even if another has that name."""
    return await add_person(tx, Kind.NAME, guild_id, name)


async def named(tx: Transaction, guild_id: int, name: str) -> int:
    """The person whom the server knows by this name alone, made if need be."""
    where = "guild_id = ? AND name = ? COLLATE NOCASE AND kind = ?"
    found = await _select(tx, where, guild_id, name, Kind.NAME)
    return found[0].id if found else await add_name(tx, guild_id, name)


async def rename(tx: Transaction, guild_id: int, person_id: int, name: str) -> None:
    """In the games that they have played too."""
    await tx.execute("UPDATE people SET name = ? WHERE id = ?", (name, person_id))
    query = "UPDATE participants SET name = ? WHERE user_id = ? AND guild_id = ?"
    await tx.execute(query, (name, person_id, guild_id))


async def new_stand_in(tx: Transaction, guild_id: int) -> int:
    return await add_person(tx, Kind.ERASED, guild_id, ANONYMOUS)


async def stand_in_for(tx: Transaction, guild_id: int, person_id: int) -> int:
    """While they are being erased: the one who takes all of their places in this server."""
    found = await _select(tx, "stands_for = ? AND guild_id = ?", person_id, guild_id)
    return (
        found[0].id if found else await add_person(tx, Kind.ERASED, guild_id, ANONYMOUS, person_id)
    )


async def drop_unused_names(tx: Transaction, guild_id: int) -> None:
    """Those who have played no game, are on no roster, have not studied, and have no browser."""
    naming = "participants table_users night_users league_users puzzle_tries questions"
    unused = " AND ".join(
        f"NOT EXISTS (SELECT 1 FROM {table} WHERE user_id = people.id)"
        for table in (*naming.split(), "question_votes")
    )
    which = (
        f"FROM people WHERE guild_id = ? AND kind = '{Kind.NAME}' AND seen_at IS NULL AND {unused}"
    )
    await tx.execute(
        f"DELETE FROM imported_names WHERE user_id IN (SELECT id {which})", (guild_id,)
    )
    await tx.execute(f"DELETE {which}", (guild_id,))
