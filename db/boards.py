"""A board is one ladder: a server's game type over one period, with or without computers."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, tzinfo
from operator import itemgetter
from typing import NamedTuple

from db.connection import Reader, Row, Transaction
from euchre.scorebook.ladder import Standing

ALL_TIME = "all"
STANDING = ", ".join(Standing._fields)


class Board(NamedTuple):
    guild_id: int
    game_type: str
    #: ALL_TIME, a `month_of`, or a `season_period`.
    period: str = ALL_TIME
    people_only: bool = False


def month_of(moment: float, zone: tzinfo, import_day: str | None = None) -> str:
    """An imported game stays on the day that its file gave, whatever the zone becomes."""
    return import_day[:7] if import_day else f"{datetime.fromtimestamp(moment, zone):%Y-%m}"


def season_period(number: int) -> str:
    return f"s{number}"


def season_number(period: str) -> int | None:
    return int(period[1:]) if period.startswith("s") else None


def slots(values: Iterable[object]) -> str:
    return ", ".join("?" for _ in values)


async def find_board(db: Reader, board: Board) -> Row | None:
    rows = await db.fetch(
        """SELECT id, stale FROM boards
           WHERE guild_id = ? AND game_type = ? AND period = ? AND people_only = ?""",
        board,
    )
    return rows[0] if rows else None


def periods_of(game: Row) -> list[str]:
    periods = [ALL_TIME, game["month"]]
    return [*periods, season_period(game["season"])] if game["season"] else periods


async def boards_of(tx: Transaction, game: Row) -> list[int]:
    """The boards that a row of `games` is on, made if need be. The main one comes first."""
    periods = periods_of(game)
    guild_id, game_type, people_only = game["guild_id"], game["game_type"], game["people_only"]
    when = game["turn"], game["rated_at"], game["rated_at"]
    await tx.execute_many(
        """INSERT INTO boards
           (guild_id, game_type, period, people_only, last_turn, first_at, last_at)
           VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (guild_id, game_type, period, people_only)
           DO UPDATE SET last_turn = max(last_turn, excluded.last_turn),
           first_at = min(first_at, excluded.first_at), last_at = max(last_at, excluded.last_at)""",
        [(guild_id, game_type, p, n, *when) for p in periods for n in {0, people_only}],
    )
    rows = await tx.fetch(
        f"""SELECT id FROM boards WHERE guild_id = ? AND game_type = ? AND people_only <= ?
            AND period IN ({slots(periods)}) ORDER BY period != '{ALL_TIME}', people_only""",
        (guild_id, game_type, people_only, *periods),
    )
    return [row["id"] for row in rows]


async def boards_of_each(tx: Transaction, games: Iterable[Row]) -> dict[int, list[int]]:
    """`boards_of`, by each game's turn, with few statements for games that share their boards."""
    alike = defaultdict(list)
    for game in games:
        alike[game["guild_id"], game["game_type"], game["people_only"], *periods_of(game)].append(
            game
        )
    found: dict[int, list[int]] = {}
    for group in alike.values():
        group.sort(key=itemgetter("rated_at", "turn"))
        for game in {group[0], group[-1]}:  # These two set the boards' bounds.
            board_ids = await boards_of(tx, game)
        found |= {game["turn"]: board_ids for game in group}
    return found


async def write_standings(tx: Transaction, rows: Iterable[tuple[int, int, Standing]]) -> None:
    """Each row is a board's id, a user's, and where that user now stands."""
    news = ", ".join(f"excluded.{field}" for field in Standing._fields)
    await tx.execute_many(
        f"""INSERT INTO standings (board_id, user_id, {STANDING})
            VALUES (?, ?, {slots(Standing._fields)})
            ON CONFLICT (board_id, user_id) DO UPDATE SET ({STANDING}) = ({news})""",
        [(board_id, user_id, *standing) for board_id, user_id, standing in rows],
    )
