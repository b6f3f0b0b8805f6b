"""Which of a file's games the server has already, so that importing twice adds nothing.

A typed row is a stored game of the same day, sides and score, and an exported one of the same
minute. An undated row is an imported game of any day. Each stored game stands for one row.
A game that was played or entered here is known by its number, whatever has since been changed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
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


class Twin(NamedTuple):
    """A row that is an imported game but for one name or its day. The file lacks that game."""

    game: PastGame
    known: KnownGame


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


def _likenesses(day: str, sides: Sides, score: Sequence[int], any_day: bool) -> Iterator[object]:
    """A game with each of its players left out in turn, and with its day left out."""
    scored = [(points, sorted(side)) for points, side in zip(score, sides, strict=True)]
    for short, (_, side) in enumerate(scored):
        for gone in range(len(side)):
            rest = (
                (points, *(user for at, user in enumerate(one) if (n, at) != (short, gone)))
                for n, (points, one) in enumerate(scored)
            )
            yield day, *sorted(rest)
    if any_day:
        yield tuple(sorted((points, *side) for points, side in scored))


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
    games: Sequence[PastGame], users: Mapping[str, int], known: Sequence[KnownGame], zone: tzinfo
) -> tuple[list[PastGame], list[Change], list[Twin]]:
    """The games that the server lacks, and those of them that may be stored ones, changed.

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
    changed = {id(change.game) for change in changes}
    rest = [(game, sides) for game, sides in fresh if not (game.exported or id(game) in changed)]
    return [game for game, _ in fresh], changes, [*_twins(rest, known, stored.taken)]


def _twins(
    rows: Sequence[tuple[PastGame, Sides]], known: Sequence[KnownGame], taken: set[int]
) -> Iterator[Twin]:
    """A score recurs from night to night, so the day may differ only in a sheet seen before."""
    missed: dict[object, list[KnownGame]] = defaultdict(list)
    seen = bool(taken)
    for one in known if rows else ():
        if one.import_day and not one.voided and one.id not in taken:
            sides = _sides(len(one.score), one.players)
            for likeness in _likenesses(one.import_day, sides, one.score, seen):
                missed[likeness].append(one)
    for game, sides in rows if missed else ():
        alike = (missed.get(key, ()) for key in _likenesses(str(game.day), sides, game.score, seen))
        if twin := next((one for some in alike for one in some if one.id not in taken), None):
            taken.add(twin.id)
            yield Twin(game, twin)
