"""Finished games: storing and rating one, and finding it again."""

import json
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from db.boards import boards_of, slots
from db.connection import Reader, Row, Transaction
from db.games import (
    contest_of,
    insert_game,
    minutes_of,
    owner_of,
    participant_of,
    participants_in,
    ranks_of,
    result_of,
    rules_of,
    score_of,
)
from db.rating import rate_game
from db.sums import add_hands, add_meetings
from euchre.rules import Rules
from euchre.scorebook.ladder import Finish, finish_of
from euchre.scorebook.results import NIGHT, Ending, GameOwner, Participant, RatingChange, Result

LARGEST_ID = 2**63 - 1
#: A value of `games.sealed`. The game is stored as unrated, and is rated when it is unsealed.
RATED_LATER = 2


class StoredGame(NamedTuple):
    id: int
    result: Result
    ended_at: float
    owner: GameOwner | None
    rating_changes: tuple[RatingChange, ...]
    voided: bool
    #: As it counts. The result's game keeps the score that its cards made.
    score: tuple[int, ...]
    #: Empty unless the score has been corrected.
    first_score: tuple[int, ...]


class GameSummary(NamedTuple):
    """A finished game without its cards."""

    id: int
    ended_at: float
    rules: Rules
    #: By side.
    score: tuple[int, ...]
    ranks: tuple[int, ...] | None
    ending: Ending
    participants: tuple[Participant, ...]
    rating_changes: tuple[RatingChange, ...]
    #: 0 for a game played in person or imported, which `load_game` cannot open.
    hands: int
    rated: bool
    practice: bool
    voided: bool
    owner: GameOwner | None
    season: int | None
    imported: bool = False
    #: Empty unless the score has been corrected.
    first_score: tuple[int, ...] = ()
    minutes: int = 0

    @property
    def night_id(self) -> int | None:
        return self.owner.id if self.owner and self.owner.kind == NIGHT else None

    @property
    def names(self) -> list[str]:
        """By seat, of those who began the game."""
        return [person.name for person in self.participants[: self.rules.players]]

    def participant(self, user_id: int) -> Participant:
        return next(person for person in self.participants if person.user_id == user_id)

    def finish(self, user_id: int) -> Finish | None:
        """None if the game ended with no result for them."""
        person = self.participant(user_id)
        return finish_of(self.ranks, person.seat, person.left)


async def save_result(
    tx: Transaction,
    game_id: int,
    guild_id: int,
    result: Result,
    *,
    ended_at: float,
    owner: GameOwner | None = None,
    sealed: bool = False,
    channel_id: int | None = None,
) -> tuple[RatingChange, ...]:
    """Store and rate a game, exactly once. A sealed game cannot be listed or opened, and moves no
    rating yet: that would tell the other tables how its deals went."""
    if known := await tx.fetch("SELECT turn FROM games WHERE id = ?", (game_id,)):
        return _changes((await participants_in(tx, known))[known[0]["turn"]])
    stored = replace(result, rated=False) if sealed else result
    game = await insert_game(
        tx, game_id, guild_id, stored, ended_at, owner, sealed, channel_id=channel_id
    )
    if sealed:
        if result.rated:
            await tx.execute("UPDATE games SET sealed = ? WHERE id = ?", (RATED_LATER, game_id))
        return ()
    board_ids = await boards_of(tx, game) if result.rated else []
    changes = await _rate(tx, game, board_ids) if result.rated else ()
    if result.game.hands:
        await add_hands(tx, guild_id, board_ids, result)
    return changes


async def _rate(tx: Transaction, game: Row, board_ids: list[int]) -> tuple[RatingChange, ...]:
    contest = contest_of(game, (await participants_in(tx, [game]))[game["turn"]])
    changes = await rate_game(tx, game["turn"], board_ids, contest)
    await add_meetings(tx, [(board_ids, contest)])
    return changes


async def unseal(tx: Transaction, game_ids: Iterable[int]) -> None:
    """Open games to history, statistics and ratings. Ids that are unknown or not sealed are
    skipped. It may leave boards stale, for a `Replayer`."""
    for game_id in game_ids:
        for game in await tx.fetch("SELECT * FROM games WHERE id = ? AND sealed", (game_id,)):
            rated = bool(game["rated"]) or game["sealed"] == RATED_LATER
            await tx.execute(
                "UPDATE games SET sealed = 0, rated = ? WHERE id = ?", (rated, game_id)
            )
            people = (await participants_in(tx, [game]))[game["turn"]]
            board_ids = await boards_of(tx, game) if rated else []
            if game["sealed"] == RATED_LATER:
                await _rate_late(tx, game, people, board_ids)
            if result := await result_of(tx, game, people):
                await add_hands(tx, game["guild_id"], board_ids, replace(result, rated=rated))


async def _rate_late(tx: Transaction, game: Row, people: list[Row], board_ids: list[int]) -> None:
    turn, entrants = game["turn"], contest_of(game, people).entrants
    await tx.execute_many(
        "UPDATE participants SET counted = ? WHERE turn = ? AND place = ?",
        [(one.finish is not None, turn, place) for place, one in enumerate(entrants)],
    )
    await _rate(tx, game, board_ids)
    # Out of order if one of them has since finished another game, or a replay has passed this one.
    overtaken = await tx.fetch(
        """SELECT 1 FROM participants AS own JOIN participants AS later USING (user_id, guild_id)
           WHERE own.turn = ? AND (later.rated_at, later.turn) > (own.rated_at, own.turn)
           AND later.counted LIMIT 1""",
        (turn,),
    )
    await tx.execute(
        f"UPDATE boards SET stale = stale + 1 WHERE (stale OR ?) AND id IN ({slots(board_ids)})",
        (bool(overtaken), *board_ids),
    )


async def voided_among(db: Reader, game_ids: Iterable[int]) -> set[int]:
    rows = await db.fetch(
        "SELECT id FROM games WHERE voided AND id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(game_ids)),),
    )
    return {game_id for (game_id,) in rows}


def _changes(people: Iterable[Row]) -> tuple[RatingChange, ...]:
    return tuple(
        RatingChange(row["user_id"], row["rating_before"], row["rating_after"])
        for row in people
        if row["rating_after"] is not None and not row["erased"]
    )


async def open_game(
    db: Reader, guild_id: int, game_id: int, sealed_too: bool = False
) -> Row | None:
    """The row of a finished, unsealed game of this server."""
    if not 0 < game_id <= LARGEST_ID:
        return None
    rows = await db.fetch(
        "SELECT * FROM games WHERE id = ? AND guild_id = ? AND (? OR NOT sealed)",
        (game_id, guild_id, sealed_too),
    )
    return rows[0] if rows else None


async def load_game(
    db: Reader, guild_id: int, game_id: int, *, sealed_too: bool = False
) -> StoredGame | None:
    """None unless it is a finished, unsealed game of this server, and has a record."""
    game = await open_game(db, guild_id, game_id, sealed_too)
    if game is None:
        return None
    people = (await participants_in(db, [game])).get(game["turn"], [])
    result = await result_of(db, game, people)
    if result is None:
        return None
    changes, voided = _changes(people), bool(game["voided"])
    scores = score_of(game["score"]), score_of(game["first_score"])
    return StoredGame(game_id, result, game["ended_at"], owner_of(game), changes, voided, *scores)


async def summaries(db: Reader, games: Sequence[Row]) -> list[GameSummary]:
    people = await participants_in(db, games)
    return [
        GameSummary(
            id=game["id"],
            ended_at=game["ended_at"],
            rules=rules_of(game["rules"]),
            score=score_of(game["score"]),
            ranks=ranks_of(game["ranks"]),
            ending=Ending(game["ending"]),
            participants=tuple(map(participant_of, people[game["turn"]])),
            rating_changes=_changes(people[game["turn"]]),
            hands=game["hands"],
            rated=bool(game["rated"]),
            practice=bool(game["practice"]),
            voided=bool(game["voided"]),
            owner=owner_of(game),
            season=game["season"],
            imported=game["import_id"] is not None,
            first_score=score_of(game["first_score"]),
            minutes=minutes_of(game["rules"]),
        )
        for game in games
        if game["turn"] in people
    ]


async def summary_of(db: Reader, guild_id: int, game_id: int) -> GameSummary | None:
    game = await open_game(db, guild_id, game_id)
    return next(iter(await summaries(db, [game])), None) if game else None


async def games_of(
    db: Reader, guild_id: int, user_id: int | None, *, limit: int, offset: int = 0
) -> list[GameSummary]:
    """A player's unsealed games in this server, or with None everyone's. The newest come first."""
    if user_id is None:
        source = "games WHERE guild_id = :guild AND NOT sealed ORDER BY rated_at DESC, turn"
    else:
        source = """participants AS p JOIN games USING (turn)
            WHERE user_id = :user AND p.guild_id = :guild AND NOT sealed
            ORDER BY p.rated_at DESC, p.turn"""
    games = await db.fetch(
        f"SELECT games.* FROM {source} DESC LIMIT :limit OFFSET :offset",
        {"guild": guild_id, "user": user_id, "limit": limit, "offset": min(offset, LARGEST_ID)},
    )
    return await summaries(db, games)


async def every_game(
    db: Reader, guild_id: int, season: int | None = None
) -> AsyncIterator[list[GameSummary]]:
    """The server's unsealed games, or one season's, a few at a time from the oldest."""
    after = 0, 0
    while games := await db.fetch(
        """SELECT * FROM games WHERE guild_id = ? AND (rated_at, turn) > (?, ?) AND NOT sealed
           AND (? IS NULL OR season = ?) ORDER BY rated_at, turn LIMIT 50""",
        (guild_id, *after, season, season),
    ):
        yield await summaries(db, games)
        after = games[-1]["rated_at"], games[-1]["turn"]
