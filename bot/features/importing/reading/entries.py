"""Who played whom and the score, from one row or from several."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from bot.core.names import spelling_of
from bot.core.refusal import Refusal
from bot.features.importing.reading.headings import THEM, Topic, heading_of
from bot.features.importing.reading.lines import Line
from bot.features.importing.reading.model import NAMING, SCORES, Column, Reading, Role, Shape, Table
from bot.features.importing.reading.names import Names
from bot.features.importing.reading.scores import Entry, Scorer, points_of
from bot.features.importing.reading.values import (
    BETWEEN_SIDES,
    NAME_LIKE,
    SEVERAL,
    is_blank,
    mark_beside,
    mark_in,
    pairs_in,
    points_in,
)
from euchre.errors import quote

_WON = re.compile(r"\((?:W|[Ww]on|[Ww]in(?:ners?)?)\)$")
_STAR = re.compile(r"(?<!\*)\*$|[🏆👑⭐✓✔✅]\ufe0f?$")
_MARK = re.compile(rf"\s*(?:{_WON.pattern}|\((?:L|[Ll]ost)\)$|{_STAR.pattern})")


class _Seat(NamedTuple):
    """One player, or one side, and what is written beside them."""

    names: list[str]
    points: int | None
    won: bool | None = None
    team: str = ""


def entries_of(
    table: Table, lines: list[Line], reading: Reading, teams: Mapping[str, list[str]]
) -> Iterator[Entry]:
    reader = _Reader(table, lines, reading, teams)
    for group in reading.each(_groups(table, lines)):
        try:
            yield from reader.read(group)
        except Refusal as fault:
            reading.fault(group[0].place + f" to {group[-1].number}" * (len(group) > 1), fault)


def _groups(table: Table, lines: list[Line]) -> list[list[Line]]:
    """The rows of each game."""
    if table.shape is not Shape.GROUPED:
        return [[line] for line in lines]
    groups: dict[object, list[Line]] = defaultdict(list)
    columns = table.having(*NAMING)
    everyone = columns if len(table.sides) > 1 else []
    for line in lines:
        groups[line.date, line.round, _named(line, everyone)].append(line)
    if everyone or table.having(Role.ROUND):
        return list(groups.values())
    table.guessed = True
    games = []
    for night in groups.values():
        sides = [[*same] for _, same in groupby(night, lambda line: _named(line, columns))]
        games += [[*chain(*sides[at : at + 2])] for at in range(0, len(sides), 2)]
    return games


def _named(line: Line, columns: list[Column]) -> frozenset[str]:
    return frozenset(
        spelling_of(name) for cell in line.under(columns) for name in SEVERAL.split(cell)
    )


def _marked(sides: list[list[str]], mark: re.Pattern[str]) -> int | None:
    marked = (at for at, cells in enumerate(sides) if any(map(mark.search, cells)))
    return next(marked, None) if len(sides) > 1 else None


class _Reader:
    def __init__(
        self, table: Table, lines: list[Line], reading: Reading, teams: Mapping[str, list[str]]
    ) -> None:
        self._table, self._reading = table, reading
        self._columns = [table.having(role) for role in table.sides]
        self._pool = table.having(Role.PLAYERS)
        self._keeper: list[str] = []
        for side in self._columns[:2] if len(self._columns) > 1 else ():
            if [column.heading.topic for column in side] == [Topic.PARTNER]:
                asked, typed = "Whose games are these?", "Their name"
                why = "It names a partner and opponents, but not the fourth player."
                key, tab = f"keeper:{table.sheet}", {table.sheet: table.sheet}
                choices = tab if NAME_LIKE.match(table.sheet) else {}
                self._keeper = [reading.ask(key, asked, choices, why, typed=typed, like=NAME_LIKE)]
        written = [side for line in lines for side in self._written(line)]
        if table.shape is Shape.SEATS and not self._pool:
            written = [[column.title] for column in table.having(Role.POINTS)]
        headed = table.shape is Shape.SEATS or all(
            column.heading.topic is Topic.PLAYER or column.label == THEM
            for column in table.having(*NAMING)
        )
        several = len(self._pool) > 1
        headed_team = any("teamname" in column.heading.words for column in table.having(*NAMING))
        self._names = Names(written, reading, teams, headed or several, headed_team)
        self._scorer = Scorer(table, lines, reading)

    def _written(self, line: Line) -> list[list[str]]:
        """The cells of each side, or else one list of everyone."""
        if len(self._columns) > 1 or not self._pool:
            return [
                self._keeper * (side[0].heading.topic is Topic.PARTNER)
                + [cell for cell in line.under(side) if cell.strip("-–— ")]
                for side in self._columns
            ]
        cells = line.under(self._pool)
        halves = BETWEEN_SIDES.split(cells[0])[::3] if len(cells) == 1 else []
        return [[half] for half in halves] if len(halves) == 2 else [cells]

    def read(self, group: list[Line]) -> list[Entry]:
        line = group[0]
        if self._table.shape is Shape.GROUPED:
            return self._gathered(line, [*map(self._own_seat, group)])
        if self._table.shape is Shape.SEATS:
            return self._gathered(line, self._seats(line))
        written = self._written(line)
        if (winner := _marked(written, _WON)) is None:
            winner = self._scorer.starred(line, _marked(written, _STAR))
        sides = [self._names.of([_MARK.sub("", cell) for cell in cells]) for cells in written]
        if len(sides) == 1:
            sides = self._partnered(line, sides[0])
        elif self._pool and len(self._columns) < 2:
            beat = BETWEEN_SIDES.search(line.under(self._pool)[0])
            winner = beat.lastindex - 1 if beat and beat.lastindex else None
        if len(sides) == 3 and not sides[2]:
            sides.pop()
        if not all(sides):
            raise Refusal("A side has no players.")
        return self._scorer.entries(line, sides, winner)

    def _partnered(self, line: Line, everyone: list[str]) -> list[list[str]]:
        half = len(everyone) // 2
        if len(everyone) in (2, 3):
            return [[name] for name in everyone]
        if len(everyone) not in (4, 6):
            raise Refusal(f"It names {len(everyone)} players.")
        by_side = self._table.having(*SCORES)
        said = self._scorer.named_winners(line)
        ours = [name for name in everyone if spelling_of(name) in said]
        if len(ours) == half and not by_side:
            return [ours, [name for name in everyone if name not in ours]]
        seatings = {"together": range(half), "across": range(0, 2 * half, 2), "ends": (0, 3)}
        ways = {
            way: [
                [name for at, name in enumerate(everyone) if (at in seats) == first]
                for first in (True, False)
            ]
            for way, seats in seatings.items()
            if len(seats) == half
        }
        way = self._reading.ask(
            f"{self._table.key}:partners:{half}",
            f"Who were partners in {line.where}?",
            {way: " v ".join(" & ".join(side) for side in sides) for way, sides in ways.items()},
            "I will read every row that way.",
        )
        return ways[way]

    def _own_seat(self, line: Line) -> _Seat:
        names = self._names.of(self._written(line)[0])
        if not names:
            raise Refusal("A side has no players.")
        team = line.first(Role.TEAM)
        won = mark_in(line.first(Role.WHO_WON))
        if len(both := pairs_in(line.first(Role.BOTH_SCORES))[0]) == 1:
            points = both[0][0] if won is None else max(both[0]) if won else min(both[0])
        else:
            points = points_of(cell := line.first(Role.SCORE_1) or line.first(Role.SCORE_2))
            won = mark_beside(cell) if won is None else won
        return _Seat(names, points, won, heading_of(team).label or team.casefold())

    def _seats(self, line: Line) -> list[_Seat]:
        columns = self._table.having(Role.POINTS)
        named = [line.at(c) for c in self._pool] or [column.title for column in columns]
        seats = []
        for name, cell in zip(named, map(line.at, columns), strict=False):
            if name and not is_blank(cell):
                if (won := mark_in(cell)) is None and points_in(cell) is None:
                    raise Refusal(f"{quote(cell)} is not a score.")
                won = mark_beside(cell) if won is None else won
                seats.append(_Seat(self._names.of([name]), points_in(cell), won))
        return seats

    def _gathered(self, line: Line, seats: Sequence[_Seat]) -> list[Entry]:
        sides: dict[object, list[_Seat]] = defaultdict(list)
        for at, seat in enumerate(seats):
            if len(seat.names) > 1:
                key: object = frozenset(map(spelling_of, seat.names))
            elif len(seats) < 4:
                key = at
            else:
                key = seat.team or (seat.points if seat.won is None else seat.won)
            sides[key].append(seat)
        names = [
            list({spelling_of(name): name for seat in side for name in seat.names}.values())
            for side in sides.values()
        ]
        if len(names) not in (2, 3) or len({len(side) for side in names}) > 1:
            raise Refusal("Nothing shows who were partners and who were opponents.")
        if any(len({seat.points for seat in side}) > 1 for side in sides.values()):
            raise Refusal("Partners have different scores.")
        self._table.guessed |= sum(map(len, names)) < 4  # It may be a short tally.
        firsts = [side[0] for side in sides.values()]
        winners = [at for at, seat in enumerate(firsts) if seat.won]
        winner = winners[0] if len(winners) == 1 else None
        score = tuple(seat.points for seat in firsts if seat.points is not None)
        if len(score) < len(firsts):
            return self._scorer.entries(line, names, winner)
        return [Entry(line, names, score, winner)]


def teams_in(table: Table) -> Iterator[tuple[str, list[str]]]:
    """From a roster: each team's spelling, and its players."""
    for number, cells in table.rows:
        line = Line(table, number, cells)
        written = " & ".join(line.under(table.having(*NAMING)))
        players = [name for name in map(str.strip, SEVERAL.split(written)) if name]
        for team in line.under(table.having(Role.TEAM)):
            for name in (team, f"Team {team}"):
                yield spelling_of(name), players
