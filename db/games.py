"""Rows of `games` and `participants`, as the game's own types."""

import json
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from db.boards import slots
from db.connection import Reader, Row
from db.packing import unpack
from euchre.levels import Level
from euchre.records import from_record
from euchre.results import Ending, Participant, Result
from euchre.rules import Rules
from euchre.standings import Contest, Entrant, counted_finish


@lru_cache(maxsize=256)
def rules_of(text: str) -> Rules:
    return Rules.of(json.loads(text))


@lru_cache(maxsize=32)
def ranks_of(text: str) -> tuple[int, ...] | None:
    ranks = json.loads(text)
    return None if ranks is None else tuple(ranks)


def is_known(user_id: int | None) -> bool:
    """False for a computer, and for the stand-in of someone whose data was deleted."""
    return user_id is not None and user_id > 0


async def participants_in(db: Reader, games: Sequence[Row]) -> dict[int, list[Row]]:
    """By each game's turn."""
    turns = [game["turn"] for game in games]
    rows = await db.fetch(
        f"SELECT * FROM participants WHERE turn IN ({slots(turns)}) ORDER BY turn, place", turns
    )
    return {turn: list(group) for turn, group in groupby(rows, itemgetter(0))}


def participant_of(row: Row) -> Participant:
    return Participant(
        seat=row["seat"],
        name=row["name"],
        user_id=row["user_id"] if is_known(row["user_id"]) else None,
        level=row["level"] and Level(row["level"]),
        first_hand=row["first_hand"],
        last_hand=row["last_hand"],
        left=bool(row["has_left"]),
        helped=bool(row["helped"]),
    )


def contest_of(game: Row, people: Sequence[Row]) -> Contest:
    """For a rated game. Stand-ins keep their ids, so that nobody else's rating changes."""
    ranks, hands = ranks_of(game["ranks"]), game["hands"]
    entrants = [
        Entrant(
            seat,
            user_id,
            level and Level(level),
            (hands if last is None else last + 1) - first,
            left,
            counted_finish(ranks, seat, left, helped),
        )
        for _, _, seat, _, user_id, level, first, last, left, helped, *_ in people
    ]
    return Contest(game["players"], ranks, game["no_gain"], entrants)


async def result_of(db: Reader, game: Row, people: Sequence[Row]) -> Result | None:
    """The game replayed from its record. None for one played in person."""
    rows = await db.fetch("SELECT packed FROM game_records WHERE turn = ?", (game["turn"],))
    if not rows:
        return None
    record, log = unpack(rows[0]["packed"])
    return Result(
        game=from_record(record),
        ending=Ending(game["ending"]),
        ranks=ranks_of(game["ranks"]),
        participants=tuple(map(participant_of, people)),
        rated=bool(game["rated"]),
        no_gain=bool(game["no_gain"]),
        practice=bool(game["practice"]),
        log=log,
    )
