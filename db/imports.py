"""Past results from a spreadsheet, and who its names are. The long work is left to `db.chores`."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from db import rewriting
from db.boards import ALL_TIME
from db.chores import Chore, Kind, add_chores
from db.connection import Database, Reader
from db.games import GUEST_IDS, Origin
from db.results import LARGEST_ID
from db.standings import name_sql
from db.tables import new_game_id

ROWS_AT_ONCE = 250


class Import(NamedTuple):
    id: int
    imported_at: float
    games: int
    first_at: float
    last_at: float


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

    ended_at: float
    import_day: str | None
    game_type: str
    score: list[int]
    #: Seats and users' ids.
    players: list[tuple[int, int | None]]


class Named(NamedTuple):
    user_id: int
    name: str


async def reserve_ids(db: Database, guests: int) -> tuple[int, list[int]]:
    """For an import, and for its new guests."""
    async with db.transaction(quick=True) as tx:
        import_id = await new_game_id(tx)
        await tx.execute("UPDATE game_ids SET last = last + ?", (guests,))
    return import_id, list(GUEST_IDS[import_id + 1 : import_id + 1 + guests])


def _as_chores(games: Sequence[NewGame]) -> list[Chore]:
    step = rewriting.GAMES_AT_ONCE
    return [Chore.of(Kind.ADD_GAMES, games[at : at + step]) for at in range(0, len(games), step)]


async def begin_import(
    db: Database, guild_id: int, games: Sequence[NewGame], names: Mapping[str, Named], now: float
) -> Import:
    """One commit decides it. `games` are from the oldest, and `names` by their spelling."""
    made = Import(games[0].origin.import_id, now, len(games), games[0].ended_at, games[-1].ended_at)
    chores = await asyncio.to_thread(_as_chores, games)
    async with db.transaction() as tx:
        await tx.execute(
            "INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?)", (made.id, guild_id, *made[1:])
        )
        await tx.execute_many(
            """INSERT INTO imported_names VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
               SET user_id = excluded.user_id, import_id = excluded.import_id
               WHERE user_id != excluded.user_id""",
            [(guild_id, key, one.name, one.user_id, made.id) for key, one in names.items()],
        )
        await add_chores(tx, guild_id, chores)
    return made


async def imports_of(db: Reader, guild_id: int) -> list[Import]:
    """The newest first."""
    rows = await db.fetch(
        f"SELECT {', '.join(Import._fields)} FROM imports WHERE guild_id = ? ORDER BY id DESC",
        (guild_id,),
    )
    return [Import(*row) for row in rows]


async def begin_undoing(db: Database, guild_id: int, import_id: int) -> bool:
    """False if it has been undone already."""
    which = "FROM imports WHERE guild_id = ? AND id = ?", (guild_id, min(import_id, LARGEST_ID))
    async with db.transaction(quick=True) as tx:
        if not await tx.fetch(f"SELECT 1 {which[0]}", which[1]):
            return False
        await tx.execute(f"DELETE {which[0]}", which[1])
        await add_chores(tx, guild_id, [Chore.of(Kind.REMOVE_IMPORT, import_id)])
    return True


async def seasons_touched(db: Reader, import_id: int) -> set[int]:
    query = "SELECT DISTINCT season FROM games WHERE import_id = ? AND season"
    return {season for (season,) in await db.fetch(query, (import_id,))}


async def games_between(
    db: Reader, guild_id: int, first_at: float, last_at: float
) -> AsyncIterator[list[KnownGame]]:
    """Void ones too, a few at a time."""
    after = first_at, 0
    while rows := await db.fetch(
        f"""SELECT rated_at, turn, ended_at, import_day, game_type, score, (
                SELECT json_group_array(json_array(seat, user_id))
                FROM participants WHERE turn = games.turn
            ) AS players
            FROM games WHERE guild_id = ? AND (rated_at, turn) > (?, ?) AND rated_at <= ?
            ORDER BY rated_at, turn LIMIT {ROWS_AT_ONCE}""",
        (guild_id, *after, last_at),
    ):
        yield [KnownGame(r[2], r[3], r[4], json.loads(r[5]), json.loads(r[6])) for r in rows]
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


async def guests_of(db: Reader, guild_id: int) -> list[Named]:
    rows = await db.fetch(
        """SELECT user_id, min(name) FROM imported_names
           WHERE guild_id = ? AND user_id BETWEEN ? AND ?
           GROUP BY user_id ORDER BY min(spelling)""",
        (guild_id, GUEST_IDS[0], GUEST_IDS[-1]),
    )
    return [Named(*row) for row in rows]


async def shared_game(db: Reader, guild_id: int, one: int, other: int) -> int | None:
    """The id of a game that both were in."""
    rows = await db.fetch(
        """SELECT id FROM participants AS a CROSS JOIN participants AS b USING (turn)
           CROSS JOIN games USING (turn)
           WHERE a.user_id = ? AND a.guild_id = ? AND +b.user_id = ? LIMIT 1""",
        (one, guild_id, other),
    )
    return int(rows[0][0]) if rows else None


async def begin_linking(db: Database, guild_id: int, guest_id: int, member: Named) -> None:
    async with db.transaction(quick=True) as tx:
        await tx.execute(
            "UPDATE imported_names SET user_id = ? WHERE guild_id = ? AND user_id = ?",
            (member.user_id, guild_id, guest_id),
        )
        await add_chores(tx, guild_id, [Chore.of(Kind.LINK, guest_id, *member)])


async def names_of(db: Reader, user_id: int) -> Iterable[tuple[int, str]]:
    """Each server, and a name that was matched to them there."""
    query = "SELECT guild_id, name FROM imported_names WHERE user_id = ?"
    return map(tuple, await db.fetch(query, (user_id,)))
