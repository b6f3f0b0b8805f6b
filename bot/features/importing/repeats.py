"""Which of a file's games the server has already, so that importing twice adds nothing.

A typed row is a stored game of the same day, sides and score. An exported one is a stored game of
the same minute and score, whatever its players are called now. Each stored game stands for one row.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, tzinfo
from typing import TypeAlias

from bot.features.importing.games import PastGame
from bot.features.importing.sheet import Sheet
from db.imports import KnownGame

#: Each side's points, and its players' ids in order.
Sides: TypeAlias = tuple[tuple[int, tuple[int, ...]], ...]


def _sides(score: Sequence[int], players: Iterable[Sequence[int | None]]) -> Sides:
    users: list[list[int]] = [[] for _ in score]
    for seat, user_id in players:
        users[(seat or 0) % len(score)].append(user_id or 0)
    return tuple(sorted(zip(score, (tuple(sorted(side)) for side in users), strict=True)))


def _fits(stored: Sides, row: Sides) -> bool:
    """Whoever has deleted their data may be anyone, or the file would bring their games back."""
    return all(
        any(
            (points, len(users)) == (theirs, len(named)) and all(u < 0 or u in named for u in users)
            for theirs, named in row
        )
        for points, users in stored
    )


def new_games(
    sheet: Sheet, users: Mapping[str, int], stored: Iterable[KnownGame], zone: tzinfo
) -> list[PastGame]:
    """`users` has the id of each `Player.who` that has one."""
    exact: Counter[object] = Counter()
    anonymised: dict[object, list[Sides]] = defaultdict(list)
    for known in stored:
        if sheet.is_export:
            # To the minute, because a spreadsheet that saves the file again drops the seconds.
            exact[known.ended_at // 60, known.game_type, *sorted(known.score)] += 1
            continue
        day = known.import_day or str(datetime.fromtimestamp(known.ended_at, zone).date())
        sides = _sides(known.score, known.players)
        if any(user < 0 for _, side in sides for user in side):
            anonymised[day, known.game_type].append(sides)
        else:
            exact[day, known.game_type, sides] += 1

    fresh = []
    for game in sheet.games:
        sides = _sides(game.score, ((p.seat, users.get(p.who, -1)) for p in game.players))
        key: object = str(game.day), game.rules.game, sides
        if sheet.is_export:
            key = game.ended_at // 60, game.rules.game, *sorted(game.score)
        others = anonymised.get((str(game.day), game.rules.game), [])
        if exact[key]:
            exact[key] -= 1
        elif same := next((one for one in others if _fits(one, sides)), None):
            others.remove(same)
        else:
            fresh.append(game)
    return fresh
