"""What is stored about one person, and erasing it."""

import json
from collections.abc import AsyncIterator, Iterable
from typing import Any, NamedTuple

from db.boards import STANDING
from db.chores import Chore, Kind, add_chores, finish_chores
from db.connection import Database, Reader
from db.packing import unpack
from db.people import stand_in_for
from db.results import GameSummary, summaries
from db.settings import set_pings
from euchre.scorebook.results import Entry

GAMES_AT_ONCE = 10


class Footprint(NamedTuple):
    """In one server."""

    guild_id: int
    games: int
    names: tuple[str, ...]


class OwnGame(NamedTuple):
    guild_id: int
    summary: GameSummary
    #: Nothing of its play may be shown yet.
    sealed: bool
    record: dict[str, Any] | None
    log: tuple[Entry, ...]


async def footprints(db: Reader, user_id: int) -> list[Footprint]:
    rows = await db.fetch(
        """SELECT guild_id, name, count(*) FROM participants WHERE user_id = ?
           GROUP BY guild_id, name""",
        (user_id,),
    )
    found: dict[int, Footprint] = {}
    for guild_id, name, games in rows:
        _, earlier, names = found.get(guild_id, (guild_id, 0, ()))
        found[guild_id] = Footprint(guild_id, earlier + games, (*names, name))
    return list(found.values())


async def standings_of(db: Reader, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """Their line on every board, and their statistics."""
    server = "CAST(guild_id AS TEXT) AS server, game_type"
    theirs = """user_id = :user
        AND guild_id IN (SELECT guild_id FROM participants WHERE user_id = :user)"""
    standings = await db.fetch(
        f"""SELECT {server}, period, people_only, {STANDING}, loners, euchres
            FROM boards CROSS JOIN standings ON board_id = id WHERE {theirs}""",
        {"user": user_id},
    )
    tallies = await db.fetch(
        f"SELECT {server}, counts FROM tallies WHERE {theirs}", {"user": user_id}
    )
    return {
        "standings": list(map(dict, standings)),
        "tallies": [dict(row, counts=json.loads(row["counts"])) for row in tallies],
    }


async def own_games(db: Reader, user_id: int, records: int) -> AsyncIterator[OwnGame]:
    """Their games in every server, the newest first. Only the first `records` have their cards."""
    turns = await db.fetch(
        "SELECT turn FROM participants WHERE user_id = ? ORDER BY rated_at DESC, turn DESC",
        (user_id,),
    )
    for start in range(0, len(turns), GAMES_AT_ONCE):
        batch = [turn for (turn,) in turns[start : start + GAMES_AT_ONCE]]
        games = await db.fetch(
            f"""SELECT games.*, packed FROM games LEFT JOIN game_records AS r
                ON r.turn = games.turn AND hands AND NOT sealed AND ?
                WHERE games.turn IN ({", ".join(map(str, batch))})
                ORDER BY rated_at DESC, games.turn DESC""",
            (start < records,),
        )
        by_id = {game["id"]: game for game in games}
        for summary in await summaries(db, games):
            game = by_id[summary.id]
            record, log = unpack(game["packed"]) if game["packed"] else (None, ())
            yield OwnGame(game["guild_id"], summary, bool(game["sealed"]), record, log)


async def with_erased_seats(db: Reader, games: Iterable[tuple[int, float]]) -> list[GameSummary]:
    """Of these games, each a number and when it ended, one for each erased person in them."""
    rows = await db.fetch(
        """SELECT games.* FROM json_each(?) CROSS JOIN games CROSS JOIN participants USING (turn)
           WHERE games.id = json_extract(value, '$[0]') AND user_id IN erased_people
           AND abs(ended_at - json_extract(value, '$[1]')) < 60 GROUP BY user_id""",
        (json.dumps([*games]),),
    )
    return await summaries(db, rows)


async def erase_user(db: Database, user_id: int) -> None:
    """Their seats stay, without a name, so that other players' results and ratings stand.

    One commit promises it for every server, so a crash only delays it.
    """
    # An import or a link that is under way, and about to name them, has them in imported_names.
    found = await db.fetch(
        """SELECT DISTINCT guild_id FROM participants WHERE user_id = :user
           UNION SELECT guild_id FROM imported_names WHERE user_id = :user""",
        {"user": user_id},
    )
    async with db.transaction(quick=True) as tx:
        for (guild_id,) in found:
            chore = Chore.of(Kind.ERASE, user_id, await stand_in_for(tx, guild_id, user_id))
            await add_chores(tx, guild_id, [chore])
    await set_pings(db, user_id, wanted=True)
    for (guild_id,) in found:
        await finish_chores(db, guild_id)
