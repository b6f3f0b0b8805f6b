"""Past results from a spreadsheet, and who its names are. The long work is left to `db.chores`."""

import json
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from db import rewriting
from db.boards import ALL_TIME
from db.chores import Chore, Kind, add_chores
from db.connection import Reader, Transaction
from db.games import Origin
from db.standings import name_sql

ROWS_AT_ONCE = 250
ERASED, COMPUTER = -1, 0


class Import(NamedTuple):
    id: int
    imported_at: float
    games: int
    first_at: float
    last_at: float
    corrected: int


class Correction(NamedTuple):
    game_id: int
    new: Sequence[int]
    old: Sequence[int]


class NewGame(NamedTuple):
    origin: Origin
    ended_at: float
    rules: Mapping[str, Any]
    score: Sequence[int]
    ranks: Sequence[int] | None
    ending: str
    #: Seat, name, user's id, level, and whether they left and were helped.
    players: Sequence[tuple[int, str, int | None, str | None, bool, bool]]


class KnownGame(NamedTuple):
    """As much of a stored game as it takes to know it again."""

    id: int
    ended_at: float
    import_day: str | None
    game_type: str
    voided: bool
    score: list[int]
    #: Before any correction.
    first_score: list[int]
    #: Seats, and users' ids or `ERASED` or `COMPUTER`.
    players: list[tuple[int, int]]


class Named(NamedTuple):
    user_id: int
    name: str


def as_chores(games: Sequence[NewGame], corrections: Iterable[Correction]) -> list[Chore]:
    """It takes a while, so run it in a thread."""
    step = rewriting.GAMES_AT_ONCE
    adding = (Chore.of(Kind.ADD_GAMES, games[at : at + step]) for at in range(0, len(games), step))
    return [*adding, *(Chore.of(Kind.CORRECT, one.game_id, one.new) for one in corrections)]


async def add_import(
    tx: Transaction,
    guild_id: int,
    made: Import,
    names: Mapping[str, Named],
    layouts: Mapping[str, str],
    corrections: Sequence[Correction],
) -> None:
    """`names` are by their spelling, and `layouts` are answers about columns."""
    await tx.execute(
        "INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (made.id, guild_id, *made[1:-1], json.dumps(layouts), json.dumps(corrections)),
    )
    await tx.execute_many(
        """INSERT INTO imported_names VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
           SET user_id = excluded.user_id, import_id = excluded.import_id
           WHERE user_id != excluded.user_id""",
        [(guild_id, key, one.name, one.user_id, made.id) for key, one in names.items()],
    )


async def layouts_of(db: Reader, guild_id: int) -> dict[str, str]:
    """What was last answered about columns. Undoing an import forgets its answers."""
    rows = await db.fetch("SELECT layouts FROM imports WHERE guild_id = ? ORDER BY id", (guild_id,))
    return {key: answer for (layouts,) in rows for key, answer in json.loads(layouts).items()}


async def imports_of(db: Reader, guild_id: int) -> list[Import]:
    """The newest first."""
    rows = await db.fetch(
        """SELECT id, imported_at, games, first_at, last_at, json_array_length(corrections)
           FROM imports WHERE guild_id = ? ORDER BY id DESC""",
        (guild_id,),
    )
    return [Import(*row) for row in rows]


async def begin_undoing(tx: Transaction, guild_id: int, import_id: int) -> bool:
    """False if it has been undone already."""
    query = "DELETE FROM imports WHERE guild_id = ? AND id = ? RETURNING corrections"
    for (corrections,) in (found := await tx.fetch(query, (guild_id, import_id))):
        chores = [Chore.of(Kind.UNCORRECT, *one) for one in json.loads(corrections)]
        await add_chores(tx, guild_id, [*chores, Chore.of(Kind.REMOVE_IMPORT, import_id)])
    return bool(found)


async def corrected_for(db: Reader, import_id: int) -> list[int]:
    """Everyone who played in a game whose score it corrected."""
    query = """SELECT DISTINCT user_id FROM imports, json_each(corrections) AS one
        CROSS JOIN games ON games.id = json_extract(one.value, '$[0]')
        CROSS JOIN participants USING (turn) WHERE imports.id = ? AND user_id"""
    return [user_id for (user_id,) in await db.fetch(query, (import_id,))]


async def seasons_touched(db: Reader, import_id: int) -> set[int]:
    query = """SELECT season FROM games WHERE import_id = :id AND season UNION
        SELECT season FROM imports, json_each(corrections) AS one
        CROSS JOIN games ON games.id = json_extract(one.value, '$[0]')
        WHERE imports.id = :id AND season"""
    return {season for (season,) in await db.fetch(query, {"id": import_id})}


async def games_between(
    db: Reader, guild_id: int, first_at: float, last_at: float
) -> AsyncIterator[list[KnownGame]]:
    """Void ones too, a few at a time."""
    after = first_at, 0
    while rows := await db.fetch(
        f"""SELECT rated_at, turn, id, ended_at, import_day, game_type, voided,
                score, coalesce(first_score, score), (
                SELECT json_group_array(json_array(seat, iif(
                    EXISTS (SELECT 1 FROM erased_people WHERE erased_people.id = user_id),
                    {ERASED}, coalesce(user_id, {COMPUTER})
                ))) FROM participants WHERE turn = games.turn
            )
            FROM games WHERE guild_id = ? AND (rated_at, turn) > (?, ?) AND rated_at <= ?
            ORDER BY rated_at, turn LIMIT {ROWS_AT_ONCE}""",
        (guild_id, *after, last_at),
    ):
        yield [KnownGame._make((*row[2:7], *map(json.loads, row[7:]))) for row in rows]
        after = rows[-1]["rated_at"], rows[-1]["turn"]


async def matches_of(db: Reader, guild_id: int) -> dict[str, int]:
    """Who each spelling was taken to be."""
    query = "SELECT spelling, user_id FROM imported_names WHERE guild_id = ?"
    return dict(map(tuple, await db.fetch(query, (guild_id,))))


async def players_of(db: Reader, guild_id: int) -> list[Named]:
    """Everyone with a rating here, guests included, under their latest name."""
    rows = await db.fetch(
        f"""SELECT user_id, {name_sql("s.user_id")} AS name FROM (
                SELECT DISTINCT user_id FROM boards CROSS JOIN standings ON board_id = id
                WHERE guild_id = :guild AND period = '{ALL_TIME}' AND NOT people_only
            ) AS s""",
        {"guild": guild_id},
    )
    return [Named(*row) for row in rows if row["name"]]


async def names_of(db: Reader, user_id: int) -> Iterable[tuple[int, str]]:
    """Each server, and a name that was matched to them there."""
    query = "SELECT guild_id, name FROM imported_names WHERE user_id = ?"
    return map(tuple, await db.fetch(query, (user_id,)))
