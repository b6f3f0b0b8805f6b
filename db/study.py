"""Summaries of reviews, hands that were asked about, and all of study as personal data."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from db.connection import Database, Reader
from db.packing import unpack
from db.results import LARGEST_ID

#: For each person: the latest games of a server that are reviewed unasked, the summaries that are
#: kept, and the hands that can still be shared.
REVIEWED_GAMES, KEPT_SUMMARIES, KEPT_QUESTIONS = 20, 50, 10

#: Practice is played with open hands. And someone who is being erased must gain nothing new.
_WORTH_STUDY = """hands AND NOT (sealed OR voided OR practice)
    AND :user NOT IN (SELECT person_id FROM departures)"""


class OwnPuzzle(NamedTuple):
    theme: str
    difficulty: int
    puzzle: str
    hand: int


class Summarised(NamedTuple):
    game_id: int
    game_type: str
    ended_at: float
    summary: str


class Asked(NamedTuple):
    user_id: int
    question: str
    shared: bool


async def unreviewed(db: Reader, guild_id: int | None, user_id: int) -> list[tuple[int, int]]:
    """(server, game), the newest first. With None, from any server."""
    rows = await db.fetch(
        f"""SELECT guild_id, id FROM (
                SELECT DISTINCT games.guild_id, id, turn
                FROM participants AS p JOIN games USING (turn)
                WHERE user_id = :user AND p.guild_id = coalesce(:guild, p.guild_id)
                AND {_WORTH_STUDY} ORDER BY turn DESC LIMIT {REVIEWED_GAMES}
            ) WHERE turn NOT IN (SELECT turn FROM review_summaries WHERE user_id = :user)
            ORDER BY turn DESC""",
        {"guild": guild_id, "user": user_id},
    )
    return [(server, game_id) for server, game_id in rows]


async def turn_to_summarise(db: Reader, user_id: int, game_id: int) -> int | None:
    """The game's turn, if they played in it, and it should have a summary but has none."""
    rows = await db.fetch(
        f"""SELECT turn FROM games JOIN participants USING (turn)
            WHERE id = :game AND user_id = :user AND {_WORTH_STUDY}
            AND turn NOT IN (SELECT turn FROM review_summaries WHERE user_id = :user)""",
        {"game": game_id, "user": user_id},
    )
    return int(rows[0][0]) if rows else None


async def save_summary(
    db: Database, user_id: int, game_id: int, summary: str, puzzles: Sequence[OwnPuzzle]
) -> None:
    async with db.transaction() as tx:
        if (turn := await turn_to_summarise(tx, user_id, game_id)) is None:
            return
        await tx.execute("INSERT INTO review_summaries VALUES (?, ?, ?)", (user_id, turn, summary))
        # An old game's summary may have been dropped, while its puzzles stayed.
        theirs = "SELECT 1 FROM puzzles WHERE turn = ? AND user_id = ?"
        if not await tx.fetch(theirs, (turn, user_id)):
            await tx.execute_many(
                """INSERT INTO puzzles (theme, difficulty, puzzle, hand, user_id, turn, due_at)
                   VALUES (?, ?, ?, ?, ?, ?, 0)""",
                [(*puzzle, user_id, turn) for puzzle in puzzles],
            )
        await tx.execute(
            f"""DELETE FROM review_summaries WHERE user_id = :user AND turn IN (
                    SELECT turn FROM review_summaries JOIN games USING (turn) WHERE user_id = :user
                    AND guild_id = (SELECT guild_id FROM games WHERE turn = :turn)
                    ORDER BY voided, turn DESC LIMIT -1 OFFSET {KEPT_SUMMARIES})""",
            {"user": user_id, "turn": turn},
        )


async def summaries_of(db: Reader, guild_id: int, user_id: int) -> list[Summarised]:
    """The oldest first."""
    rows = await db.fetch(
        """SELECT id, game_type, ended_at, summary FROM review_summaries JOIN games USING (turn)
           WHERE user_id = ? AND guild_id = ? AND NOT voided ORDER BY turn""",
        (user_id, guild_id),
    )
    return [Summarised(*row) for row in rows]


async def students_among(db: Reader, user_ids: Iterable[int]) -> list[int]:
    """Those who have tried a puzzle, or have had a game of theirs reviewed."""
    rows = await db.fetch(
        """SELECT value FROM json_each(?)
           WHERE EXISTS (SELECT 1 FROM puzzle_tries WHERE user_id = value)
           OR EXISTS (SELECT 1 FROM review_summaries WHERE user_id = value)""",
        (json.dumps(list(user_ids)),),
    )
    return [user_id for (user_id,) in rows]


async def sealed_records(db: Reader, user_id: int) -> list[dict[str, Any]]:
    """Of their own games, in any server."""
    rows = await db.fetch(
        """SELECT packed FROM participants JOIN games USING (turn) JOIN game_records USING (turn)
           WHERE user_id = ? AND sealed""",
        (user_id,),
    )
    return [unpack(packed)[0] for (packed,) in rows]


async def add_question(db: Database, guild_id: int, user_id: int, question: str) -> int:
    async with db.transaction(quick=True) as tx:
        ((question_id,),) = await tx.fetch(
            "INSERT INTO questions (guild_id, user_id, question) VALUES (?, ?, ?) RETURNING id",
            (guild_id, user_id, question),
        )
        await tx.execute(
            f"""DELETE FROM questions WHERE id IN (
                    SELECT id FROM questions WHERE user_id = ? AND NOT shared
                    ORDER BY id DESC LIMIT -1 OFFSET {KEPT_QUESTIONS})""",
            (user_id,),
        )
    return int(question_id)


async def question_by_id(db: Reader, guild_id: int, question_id: int) -> Asked | None:
    if not 0 < question_id <= LARGEST_ID:
        return None
    rows = await db.fetch(
        "SELECT user_id, question, shared FROM questions WHERE id = ? AND guild_id = ?",
        (question_id, guild_id),
    )
    return Asked(*rows[0]) if rows else None


async def mark_shared(db: Database, question_id: int) -> None:
    await db.execute("UPDATE questions SET shared = 1 WHERE id = ?", (question_id,))


async def save_vote(db: Database, question_id: int, user_id: int, pick: str) -> None:
    await db.execute(
        "INSERT OR REPLACE INTO question_votes SELECT id, ?, ? FROM questions WHERE id = ?",
        (user_id, pick, question_id),
    )


async def votes_on(db: Reader, question_id: int) -> dict[int, str]:
    """By person."""
    rows = await db.fetch(
        "SELECT user_id, pick FROM question_votes WHERE question_id = ?", (question_id,)
    )
    return {row["user_id"]: row["pick"] for row in rows}


_SERVER = "CAST(guild_id AS TEXT) AS server"
#: For each table that names people, what their download says of a row.
_EXPORTS = {
    "solvers": "solver FROM solvers",
    "puzzle_tries": "puzzle_id AS number, pick, solved, rating_change FROM puzzle_tries",
    "review_summaries": f"""{_SERVER}, id AS game, summary
        FROM review_summaries JOIN games USING (turn)""",
    "puzzles": f"""puzzles.id AS number, {_SERVER}, games.id AS game, puzzle, misses, due_at
        FROM puzzles JOIN games USING (turn)""",
    "questions": f"id AS number, {_SERVER}, question, shared FROM questions",
    "question_votes": "question_id AS number, pick FROM question_votes",
}
_DOCUMENTS = {"solver", "summary", "puzzle", "question"}


async def rows_of(db: Reader, table: str, user_id: int) -> list[dict[str, Any]]:
    return [
        {k: json.loads(v)["state"] if k in _DOCUMENTS else v for k, v in dict(row).items()}
        for row in await db.fetch(f"SELECT {_EXPORTS[table]} WHERE user_id = ?", (user_id,))
    ]


async def forget(db: Database, table: str, user_id: int) -> None:
    await db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))


async def hand_over(db: Database, table: str, user_id: int, new_id: int) -> None:
    """Where only one row can stand, such as a rating or a vote, it is the new person's own."""
    await db.execute(
        f"UPDATE OR IGNORE {table} SET user_id = ? WHERE user_id = ?", (new_id, user_id)
    )
    await forget(db, table, user_id)


async def forget_guild(db: Database, table: str, guild_id: int) -> None:
    """What was made of its games goes with those."""
    only_there = "user_id IN (SELECT id FROM people WHERE guild_id = :guild)"
    asked_there = " OR guild_id = :guild" * (table == "questions")
    await db.execute(f"DELETE FROM {table} WHERE {only_there}{asked_there}", {"guild": guild_id})
