"""One player's statistics in one game type."""

import json
from collections import Counter
from typing import NamedTuple

from db.boards import Board, find_board, slots
from db.connection import Reader
from db.standings import PARTNERSHIPS_OF_USER, Line, line_of, shown_name
from euchre.scorebook.tallies import Tally

CHART_POINTS = 200


class Record(NamedTuple):
    """With or against one other person."""

    name: str
    won: int
    lost: int
    tied: int


class Stats(NamedTuple):
    tally: Tally
    #: None until a game has counted. So are the rest.
    line: Line | None = None
    among: int = 0
    #: Time and rating, from before the first game.
    history: tuple[tuple[float, int], ...] = ()
    best_partner: Record | None = None
    nemesis: Record | None = None
    #: With and against the other player, if one was asked for.
    together: Record | None = None
    against: Record | None = None


async def types_played(db: Reader, guild_id: int, user_id: int) -> list[str]:
    """The game types in which there is something to show, the one played last first."""
    rows = await db.fetch(
        """SELECT game_type FROM (
               SELECT game_type FROM tallies WHERE guild_id = :guild AND user_id = :user UNION
               SELECT game_type FROM boards CROSS JOIN standings ON board_id = id
               WHERE guild_id = :guild AND user_id = :user
           ) ORDER BY game_type IS NOT (
               SELECT game_type FROM participants WHERE user_id = :user AND guild_id = :guild
               ORDER BY rated_at DESC, turn DESC LIMIT 1
           )""",
        {"guild": guild_id, "user": user_id},
    )
    return [game_type for (game_type,) in rows]


async def stats_of(
    db: Reader, guild_id: int, game_type: str, user_id: int, other_id: int | None = None
) -> Stats:
    rows = await db.fetch(
        "SELECT counts FROM tallies WHERE guild_id = ? AND game_type = ? AND user_id = ?",
        (guild_id, game_type, user_id),
    )
    tally: Tally = Counter(json.loads(rows[0][0]) if rows else {})
    board = Board(guild_id, game_type)
    found, (line, among) = await find_board(db, board), await line_of(db, board, user_id)
    if found is None or line is None:
        return Stats(tally)
    who = {"guild": guild_id, "board": found["id"], "user": user_id, "other": other_id}

    async def record(source: str, choice: str) -> Record | None:
        rows = await db.fetch(
            f"""SELECT {shown_name("other")}, won, lost, tied
                FROM (SELECT * FROM ({source}) WHERE {choice} LIMIT 1)""",
            who,
        )
        return Record(*rows[0]) if rows else None

    partners = f"""SELECT CASE user_id WHEN :user THEN other_id ELSE user_id END AS other,
        won, lost, tied FROM ({PARTNERSHIPS_OF_USER})"""
    rivals = """SELECT other_id AS other, won, lost, tied FROM rivalries
        WHERE board_id = :board AND user_id = :user"""
    return Stats(
        tally,
        line,
        among,
        await _history(db, board, user_id),
        # By the margin, so that one lucky game does not outrank a long record.
        await record(partners, "won ORDER BY won - lost DESC, won DESC, other"),
        await record(rivals, "lost > won ORDER BY lost - won DESC, lost DESC, other"),
        await record(partners, "other = :other") if other_id else None,
        await record(rivals, "other = :other") if other_id else None,
    )


async def _history(db: Reader, board: Board, user_id: int) -> tuple[tuple[float, int], ...]:
    ((listed,),) = await db.fetch(
        """SELECT json_group_array(turn) FROM (
               SELECT turn FROM participants WHERE user_id = ? AND guild_id = ? AND game_type = ?
               AND counted ORDER BY rated_at, turn
           )""",
        (user_id, board.guild_id, board.game_type),
    )
    turns = json.loads(listed)
    if len(turns) > CHART_POINTS:
        last = len(turns) - 1
        turns = [turns[last * point // (CHART_POINTS - 1)] for point in range(CHART_POINTS)]
    rows = await db.fetch(
        f"""SELECT ended_at, rating_before, rating_after
            FROM games CROSS JOIN participants USING (turn) WHERE games.turn IN ({slots(turns)})
            AND +user_id = ? AND rating_after IS NOT NULL ORDER BY games.rated_at, games.turn""",
        (*turns, user_id),
    )
    start = [(at, before) for at, before, _ in rows[:1]]
    return (*start, *((at, after) for at, _, after in rows))
