"""Changing the past: adding, correcting or voiding a game, and rebuilding everything.

Voiding, correcting and rebuilding leave boards stale, for a `Replayer` to rate again.
"""

import json
import logging
import zlib
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from db.boards import boards_of, boards_of_each, slots
from db.connection import Database, Reader, Row, Transaction
from db.games import (
    Origin,
    contest_of,
    insert_game,
    participant_of,
    participants_in,
    ranks_of,
    result_of,
    rules_of,
    typed_loners,
)
from db.packing import pack
from db.results import open_game, save_result
from db.settings import read_note, write_note
from db.sums import add_hands, add_meetings, add_tallies
from db.tables import new_game_id
from euchre.game import Game
from euchre.scorebook.in_person import typed_game
from euchre.scorebook.ratings import COMPUTERS_BY_EDITION, DRIFT, REACH, START
from euchre.scorebook.results import Ending, Entry, Event, GameOwner, Result, rank_sides
from euchre.scorebook.tallies import Count, Tally

log = logging.getLogger(__name__)

#: Raise these when the same games would give other sums, or other ratings. A new edition of the
#: computers rates only new games, so it changes neither.
SUMS_VERSION = "1"
RATINGS_VERSION = json.dumps([1, START, DRIFT, REACH, COMPUTERS_BY_EDITION[1]])


async def reserve_game_id(db: Database) -> int:
    async with db.transaction(quick=True) as tx:
        return await new_game_id(tx)


async def is_stored(db: Reader, game_id: int) -> bool:
    return bool(await db.fetch("SELECT 1 FROM games WHERE id = ?", (game_id,)))


class Card(NamedTuple):
    """Where a game's result was posted. Each is 0 if that is not known."""

    guild_id: int = 0
    channel_id: int = 0
    message_id: int = 0


async def card_of(db: Reader, game_id: int) -> Card:
    rows = await db.fetch(f"SELECT {', '.join(Card._fields)} FROM games WHERE id = ?", (game_id,))
    return Card(*(value or 0 for row in rows for value in row))


async def save_card(db: Database, game_id: int, channel_id: int, message_id: int | None) -> None:
    query = "UPDATE games SET channel_id = ?, message_id = ? WHERE id = ?"
    await db.execute(query, (channel_id, message_id, game_id))


async def record_game(
    db: Database,
    guild_id: int,
    result: Result,
    now: float,
    game_id: int | None = None,
    channel_id: int | None = None,
) -> int | None:
    """Store a game that had no table, and return its id. None if that id has been used."""
    async with db.transaction() as tx:
        if game_id and await is_stored(tx, game_id):
            return None
        game_id = game_id or await new_game_id(tx)
        await save_result(tx, game_id, guild_id, result, ended_at=now, channel_id=channel_id)
    return game_id


async def add_past_game(
    tx: Transaction, game_id: int, guild_id: int, result: Result, at: float, owner: GameOwner
) -> None:
    """In the month, the season and the order of rating that it had then."""
    ((season,),) = await tx.fetch(
        """SELECT max(number) FROM seasons WHERE guild_id = :guild AND started_at <= :at
           AND coalesce(ended_at, :at) >= :at""",
        {"guild": guild_id, "at": at},
    )
    origin = Origin(0, "", season)
    game = await insert_game(tx, game_id, guild_id, result, at, owner, origin=origin)
    await count_games(tx, [game], 1)


@asynccontextmanager
async def recounting(tx: Transaction, games: Sequence[Row]) -> AsyncIterator[None]:
    """Around a change to stored games, so that the sums follow it."""
    turns = [game["turn"] for game in games]
    await count_games(tx, [game for game in games if not game["voided"]], -1)
    yield
    counted = f"SELECT * FROM games WHERE turn IN ({slots(turns)}) AND NOT voided"
    await count_games(tx, await tx.fetch(counted, turns), 1)


async def set_voided(tx: Transaction, guild_id: int, game_id: int, voided: bool = True) -> bool:
    """Void a game, or restore it. False if there is no such game, or nothing to change."""
    game = await open_game(tx, guild_id, game_id)
    if game is None or bool(game["voided"]) is voided:
        return False
    async with recounting(tx, [game]):
        await tx.execute("UPDATE games SET voided = ? WHERE id = ?", (voided, game_id))
    return True


async def correct_score(tx: Transaction, guild_id: int, game_id: int, score: Sequence[int]) -> bool:
    """Give a game another score, by side, and the winner that goes with it. It keeps its cards,
    and its place in the order of rating. False if there is no such game, or nothing to change."""
    game = await open_game(tx, guild_id, game_id)
    if game is None:
        return False
    ranks = rank_sides(typed_game(rules_of(game["rules"]), score))
    new = json.dumps(list(score)), json.dumps(ranks)
    if new == (game["score"], game["ranks"]):
        return False
    # That one now stands on a typed score, and is rated as any other such game.
    was_called_off = game["ending"] == Ending.CALLED_OFF and not game["practice"]
    async with recounting(tx, [game]):
        await tx.execute(
            """UPDATE games SET first_score = coalesce(first_score, score), score = ?, ranks = ?,
               rated = rated OR ?, ending = ? WHERE id = ?""",
            (*new, was_called_off, Ending.PLAYED, game_id),
        )
    return True


async def set_loners(tx: Transaction, game_id: int, seats: Sequence[int]) -> None:
    """Of a game with real cards, the seat that made each. They move no rating."""
    for game in await tx.fetch("SELECT * FROM games WHERE id = ? AND NOT hands", (game_id,)):
        people = (await participants_in(tx, [game]))[game["turn"]]
        board_ids = await boards_of(tx, game) if game["rated"] else []
        log = tuple(Entry(Event.LONER, seat) for seat in seats)
        packed = pack(Game.new(rules_of(game["rules"])), log)
        if not game["voided"]:
            await _count_loners(tx, game, people, board_ids, -1)
        await tx.execute("REPLACE INTO game_records VALUES (?, ?)", (game["turn"], packed))
        if not game["voided"]:
            await _count_loners(tx, game, people, board_ids, 1)


async def revise(tx: Transaction, game_id: int, change: Callable[[Result], Result]) -> None:
    """Change who played a dealt game, how it ended, and whether it is rated."""
    for game in await tx.fetch("SELECT * FROM games WHERE id = ?", (game_id,)):
        turn = game["turn"]
        try:
            old = await result_of(tx, game, (await participants_in(tx, [game]))[turn])
        except (ValueError, zlib.error):
            return  # A damaged record cannot say who moved.
        if old is None or (new := change(old)) == old:
            return
        people_only = not any(one.level for one in new.participants)
        stays = [
            (one.name, one.user_id, one.level, one.left, one.helped, turn, place)
            for place, one in enumerate(new.participants)
        ]
        async with recounting(tx, [game]):
            await tx.execute(
                "UPDATE games SET ending = ?, ranks = ?, rated = ?, people_only = ? WHERE id = ?",
                (new.ending, json.dumps(new.ranks), new.rated, people_only, game_id),
            )
            await tx.execute_many(
                """UPDATE participants SET name = ?, user_id = ?, level = ?, has_left = ?,
                   helped = ? WHERE turn = ? AND place = ?""",
                stays,
            )


async def count_games(tx: Transaction, games: Sequence[Row], sign: int) -> None:
    """Add stored games to the sums, or with -1 take them out. Their boards go stale."""
    people = await participants_in(tx, games)
    rated = [game for game in games if game["rated"]]
    boards = await boards_of_each(tx, rated)
    contests = {game["turn"]: contest_of(game, people[game["turn"]]) for game in rated}
    await add_meetings(tx, [(boards[turn], contest) for turn, contest in contests.items()], sign)
    touched = list({board_id for board_ids in boards.values() for board_id in board_ids})
    await tx.execute(f"UPDATE boards SET stale = stale + 1 WHERE id IN ({slots(touched)})", touched)
    await tx.execute_many(
        """UPDATE participants SET counted = ?, rating_before = NULL, rating_after = NULL
           WHERE turn = ? AND place = ?""",
        [
            (counts, turn, row["place"])
            for turn, contest in contests.items()
            for row, entrant in zip(people[turn], contest.entrants, strict=True)
            if (counts := sign > 0 and entrant.finish is not None) != row["counted"]
            or row["rating_after"] is not None
        ],
    )
    for game in games:
        if (game["hands"] or game["owner_kind"]) and not game["sealed"]:
            count = _count_hands if game["hands"] else _count_loners
            await count(tx, game, people[game["turn"]], boards.get(game["turn"], []), sign)


async def _count_loners(
    tx: Transaction, game: Row, people: list[Row], board_ids: list[int], sign: int
) -> None:
    made = Counter(await typed_loners(tx, game))
    tallies = {
        one: Tally(dict.fromkeys((Count.LONERS, Count.LONERS_MADE), made[one.seat]))
        for one in map(participant_of, people)
        if made[one.seat]
    }
    key = game["guild_id"], game["game_type"]
    await add_tallies(tx, key, board_ids, ranks_of(game["ranks"]), tallies, sign)


async def _count_hands(
    tx: Transaction, game: Row, people: list[Row], board_ids: list[int], sign: int
) -> None:
    try:
        result = await result_of(tx, game, people)
    except (ValueError, zlib.error):
        log.warning("Game %d has a damaged record, so only its result is counted", game["id"])
        return
    if result:
        await add_hands(tx, game["guild_id"], board_ids, result, sign)


async def rebuild(db: Database) -> None:
    """Derive everything again from the stored games. Every move waits, so do it at start-up."""
    async with db.transaction() as tx:
        for table in ("boards", "standings", "partnerships", "rivalries", "tallies"):
            await tx.execute(f"DELETE FROM {table}")
        turn = 0
        while games := await tx.fetch(
            "SELECT * FROM games WHERE turn > ? AND NOT voided ORDER BY turn LIMIT 500", (turn,)
        ):
            await count_games(tx, games, 1)
            turn = games[-1]["turn"]


async def follow_upgrade(db: Database) -> None:
    """Bring what an older release derived into line with this one."""
    if await read_note(db, "sums") != SUMS_VERSION:
        await rebuild(db)
        await write_note(db, "sums", SUMS_VERSION)
    if await read_note(db, "ratings") != RATINGS_VERSION:
        await db.execute("UPDATE boards SET stale = stale + 1")
        await write_note(db, "ratings", RATINGS_VERSION)
