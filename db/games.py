"""Rows of `games` and `participants`, to and from the game's own types."""

import json
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from db.boards import month_of, slots
from db.connection import Reader, Row, Transaction
from db.packing import pack, unpack
from db.settings import zone_of
from euchre.ai.levels import Level
from euchre.ai.strength import EDITION
from euchre.files.records import from_record
from euchre.rules import Rules
from euchre.scorebook.ladder import Contest, Entrant, counted_finish
from euchre.scorebook.results import Ending, GameOwner, Participant, Result

#: Stored among the rules of a game that was played against a clock.
MINUTES = "minutes"


class Origin(NamedTuple):
    """Of a game from the past. The first two are 0 and empty unless it was imported."""

    import_id: int
    day: str
    season: int | None


@lru_cache(maxsize=256)
def rules_of(text: str) -> Rules:
    return Rules.of({key: value for key, value in json.loads(text).items() if key != MINUTES})


@lru_cache(maxsize=256)
def minutes_of(text: str) -> int:
    return int(json.loads(text).get(MINUTES, 0))


def options_of(rules: Rules, minutes: int) -> dict[str, object]:
    return {**rules.changes(), **({MINUTES: minutes} if minutes else {})}


@lru_cache(maxsize=32)
def ranks_of(text: str) -> tuple[int, ...] | None:
    ranks = json.loads(text)
    return None if ranks is None else tuple(ranks)


def owner_of(game: Row) -> GameOwner | None:
    return GameOwner(game["owner_kind"], game["owner_id"]) if game["owner_kind"] else None


def score_of(text: str | None) -> tuple[int, ...]:
    return tuple(json.loads(text or "[]"))


async def participants_in(db: Reader, games: Sequence[Row]) -> dict[int, list[Row]]:
    """By each game's turn."""
    turns = [game["turn"] for game in games]
    rows = await db.fetch(
        f"""SELECT *, EXISTS (SELECT 1 FROM erased_people WHERE id = user_id) AS erased
            FROM participants WHERE turn IN ({slots(turns)}) ORDER BY turn, place""",
        turns,
    )
    return {turn: list(group) for turn, group in groupby(rows, itemgetter(0))}


def participant_of(row: Row) -> Participant:
    return Participant(
        seat=row["seat"],
        name=row["name"],
        user_id=row["user_id"],
        level=row["level"] and Level(row["level"]),
        first_hand=row["first_hand"],
        last_hand=row["last_hand"],
        left=bool(row["has_left"]),
        helped=bool(row["helped"]),
        erased=bool(row["erased"]),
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
    return Contest(game["players"], ranks, game["no_gain"], entrants, game["edition"])


async def result_of(db: Reader, game: Row, people: Sequence[Row]) -> Result | None:
    """The game replayed from its record. None for one played in person."""
    rows = await db.fetch("SELECT packed FROM game_records WHERE turn = ?", (game["turn"],))
    if not (rows and game["hands"]):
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


async def typed_loners(db: Reader, game: Row) -> list[int | None]:
    """Of a game with real cards, the seat that made each."""
    rows = await db.fetch("SELECT packed FROM game_records WHERE turn = ?", (game["turn"],))
    return [entry.seat for (packed,) in rows for entry in unpack(packed)[1]]


async def insert_game(
    tx: Transaction,
    game_id: int,
    guild_id: int,
    result: Result,
    ended_at: float,
    owner: GameOwner | None = None,
    sealed: bool = False,
    origin: Origin | None = None,
    channel_id: int | None = None,
) -> Row:
    played, rules = result.game, result.game.rules
    values = {
        "id": game_id,
        "guild_id": guild_id,
        "channel_id": channel_id,
        "game_type": rules.game,
        "players": rules.players,
        "ended_at": ended_at,
        "month": month_of(ended_at, await zone_of(tx, guild_id), origin.day if origin else None),
        "owner_kind": owner and owner.kind,
        "owner_id": owner and owner.id,
        "ending": result.ending,
        "rules": json.dumps(options_of(rules, result.minutes)),
        "score": json.dumps(played.score),
        "ranks": json.dumps(result.ranks),
        "hands": len(played.hands),
        "rated": result.rated,
        "no_gain": result.no_gain,
        "practice": result.practice,
        "people_only": not any(person.level for person in result.participants),
        "sealed": sealed,
        "edition": EDITION,
    }
    if origin:
        values |= {"import_id": origin.import_id or None, "import_day": origin.day or None}
        values |= {"season": origin.season, "rated_at": ended_at}
    else:
        ((season, latest),) = await tx.fetch(
            """SELECT (SELECT number FROM seasons WHERE guild_id = :guild AND ended_at IS NULL),
                      (SELECT max(rated_at) FROM games WHERE guild_id = :guild)""",
            {"guild": guild_id},
        )
        values |= {"season": season, "rated_at": max(ended_at, latest or ended_at)}
    await tx.execute(
        f"INSERT INTO games ({', '.join(values)}) VALUES ({slots(values)})", [*values.values()]
    )
    (game,) = await tx.fetch("SELECT * FROM games WHERE id = ?", (game_id,))
    if played.hands:
        packed = pack(played, result.log)
        await tx.execute("INSERT INTO game_records VALUES (?, ?)", (game["turn"], packed))
    await _insert_participants(tx, game, result)
    return game


async def _insert_participants(tx: Transaction, game: Row, result: Result) -> None:
    rows = []
    for place, p in enumerate(result.participants):
        counts = result.rated and counted_finish(result.ranks, p.seat, p.left, p.helped)
        stay = (p.seat, p.name, p.user_id, p.level, p.first_hand, p.last_hand, p.left, p.helped)
        derived = game["guild_id"], game["game_type"], bool(counts), None, None, game["rated_at"]
        rows.append((game["turn"], place, *stay, *derived))
    await tx.execute_many(f"INSERT INTO participants VALUES ({slots(rows[0])})", rows)
