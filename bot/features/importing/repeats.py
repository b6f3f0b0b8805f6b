"""Which of a file's games the server has already, so that importing twice adds nothing.

A typed row is a stored game of the same day, sides and score, and an exported one of the same
minute. An undated row is an imported game of any day. Each stored game stands for one row.
A game that was played or entered here is known by its number, whatever has since been changed.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, tzinfo
from itertools import permutations
from typing import NamedTuple, TypeAlias

from bot.features.importing.reading.model import PastGame
from db.imports import COMPUTER, ERASED, Correction, KnownGame

#: Each side's players' ids.
Sides: TypeAlias = Sequence[Sequence[int]]
#: Whoever has deleted their data may be anyone, or the file would bring their games back.
ANYONE, NEWCOMER = ERASED, -2


class Change(NamedTuple):
    """A row with the day and the sides of an imported game, and another score."""

    game: PastGame
    #: By the stored game's sides.
    correction: Correction
    #: The stored score, by the row's sides.
    was: Sequence[int]


def _sides(count: int, players: Iterable[tuple[int, int]]) -> Sides:
    sides: list[list[int]] = [[] for _ in range(count)]
    for seat, user_id in players:
        sides[seat % count].append(user_id)
    return sides


def _same_people(one: Sequence[int], other: Sequence[int]) -> bool:
    if len(one) != len(other):
        return False
    unmatched = list(other)
    for user in one:
        if user != ANYONE and user in unmatched:
            unmatched.remove(user)
    return sum(user != ANYONE for user in unmatched) <= one.count(ANYONE)


def _orders(stored: Sides, row: Sides) -> list[tuple[int, ...]]:
    """Each way that the row's sides can be the stored ones."""
    return [
        order
        for order in permutations(range(len(row)))
        if all(_same_people(side, row[at]) for side, at in zip(stored, order, strict=True))
    ]


class _Stored:
    def __init__(self, games: Iterable[KnownGame], zone: tzinfo) -> None:
        self._games: dict[object, list[tuple[KnownGame, Sides]]] = defaultdict(list)
        self.taken: set[int] = set()
        self.own: set[tuple[str, float]] = set()
        for known in games:
            if not known.import_day:
                self.own.add((str(known.id), known.ended_at // 60))
            sides = _sides(len(known.score), known.players)
            users = sorted(user for side in sides for user in side)
            day = known.import_day or str(datetime.fromtimestamp(known.ended_at, zone).date())
            # To the minute, because a spreadsheet that saves the file again drops the seconds.
            for when in (day, known.ended_at // 60, *[None] * bool(known.import_day)):
                for who in ("all", "some erased" if ANYONE in users else tuple(users)):
                    for score in {(), (*sorted(known.score),), (*sorted(known.first_score),)}:
                        key = when, known.game_type, len(sides), who, score
                        self._games[key].append((known, sides))

    def like(
        self, game: PastGame, sides: Sides, score: tuple[int, ...] = ()
    ) -> Iterable[tuple[KnownGame, tuple[int, ...]]]:
        when = game.ended_at // 60 if game.exported else None if game.undated else str(game.day)
        users = sorted(user for side in sides for user in side)
        for who in ["all"] if ANYONE in users else [tuple(users), "some erased"]:
            some = self._games.get((when, game.rules.game, len(sides), who, score), [])
            while some and some[0][0].id in self.taken:
                del some[0]
            for known, theirs in some:
                if known.id not in self.taken:
                    yield from ((known, order) for order in _orders(theirs, sides))


def sort_out(
    games: Sequence[PastGame], users: Mapping[str, int], known: Iterable[KnownGame], zone: tzinfo
) -> tuple[list[PastGame], list[Change]]:
    """The games that the server lacks, and those of them that may be corrections.

    `users` has the id of each `Player.who` that has one.
    """
    stored, fresh = _Stored(known, zone), []
    for game in games:
        if (game.game_id, game.ended_at // 60) in stored.own:
            stored.taken.add(int(game.game_id))
            continue
        seated = (
            (p.seat, users.get(p.who, NEWCOMER) if p.who else COMPUTER if p.level else ANYONE)
            for p in game.players
        )
        sides = _sides(len(game.score), seated)
        for one, order in stored.like(game, sides, tuple(sorted(game.score))):
            if [game.score[at] for at in order] in (one.score, one.first_score):
                stored.taken.add(one.id)
                break
        else:
            fresh.append((game, sides))
    changes = []
    for game, sides in fresh:
        for one, order in stored.like(game, sides):
            if one.import_day and not one.voided:
                stored.taken.add(one.id)
                was = [one.score[order.index(side)] for side in range(len(order))]
                new = [game.score[at] for at in order]
                changes.append(Change(game, Correction(one.id, new, one.score), was))
                break
    return [game for game, _ in fresh], changes
