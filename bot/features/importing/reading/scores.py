"""A row's score, and who it says won."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

from bot.core.names import spelling_of
from bot.core.refusal import Refusal
from bot.features.importing.reading.headings import LOST, US, heading_of
from bot.features.importing.reading.lines import Line
from bot.features.importing.reading.model import (
    LEAVE_OUT,
    LIKEWISE,
    SCORES,
    SWAPPED,
    Column,
    Reading,
    Role,
    Table,
)
from bot.features.importing.reading.values import (
    DATE,
    FINAL,
    MONTH,
    SEVERAL,
    VERBS,
    Kind,
    is_blank,
    mark_beside,
    mark_in,
    pairs_in,
    points_in,
)
from bot.text.words import score_words
from euchre.errors import quote
from euchre.rules import Rules

#: The row says who won in a way that cannot be read, or says it twice and differently.
UNCLEAR = -1


class Entry(NamedTuple):
    line: Line
    sides: list[list[str]]
    score: tuple[int, ...]
    #: The side that the row says won, apart from its score.
    winner: int | None = None
    #: The score is the winners' and the losers', and does not say which side had which.
    ranked: bool = False
    #: The spelling of the player who is named first, whose own row it may be.
    first: str = ""


def points_of(cell: str) -> int:
    if (points := points_in(cell)) is None:
        raise Refusal(f"{quote(cell)} is not a score." if cell else "A score is missing.")
    return points


def _score_of(cells: Sequence[str]) -> tuple[int, ...]:
    score = (*map(points_of, cells),)
    for cell, points in zip(cells, score, strict=True):
        if mark_beside(cell) not in (None, points == max(score)):
            raise Refusal("Its W or L does not agree with its score.")
    return score


class Scorer:
    def __init__(self, table: Table, lines: Sequence[Line], reading: Reading) -> None:
        self._table, self._reading = table, reading
        self._roles = [*table.sides]
        self._both, self._judges = table.having(Role.BOTH_SCORES), table.having(Role.WHO_WON)
        self._labels = [table.having(role)[0].label for role in self._roles]
        self._ranked = [table.having(role) for role in (Role.WINNING_SCORE, Role.LOSING_SCORE)]
        own = [*table.sides.values()][:3]
        self._own = [table.having(role) for role in (own if len(set(own)) > 1 else SCORES)]
        if not all(self._ranked) and all(self._own[:2]):  # A lone "Winning score" repeats one.
            self._ranked = []
        written = (cell for line in lines for cell in line.under(self._both))
        dated = {*filter(None, map(_from_date, reading.each(filter(DATE.match, written))))}
        #: Then it makes no difference which of a date's numbers was typed first.
        self._is_order_idle = Role.WINNERS in self._roles and any(
            all(pair[at] in FINAL and pair[at] > pair[1 - at] for pair in dated) for at in (0, 1)
        )
        pairs = [
            pair
            for line in reading.each(lines)
            for c in self._both
            for pair in self._pairs(line, c)
        ]
        #: Then the order within "10-7" says nothing, if the winners are known.
        self._high_first = all(first >= second for first, second in pairs)
        #: Would the first side win so often? Perhaps the winners are in bold.
        self._is_lopsided = len(pairs) >= 4
        #: The side whose row it is, so that a plain "W" is theirs.
        self._owner = self._labels.index(US) if US in self._labels else None
        #: "10-7" begins with the second side's points.
        self._turned = reading.answers.get(f"{table.key}:right") == SWAPPED
        for column in self._both[:1]:
            self._turned ^= column.label in self._labels[1:]
            table.guessed |= bool(self._owner) and not self._judges  # It may be "ours-theirs".

    def starred(self, line: Line, side: int | None) -> int | None:
        """The side with a star, if that is how this table says who won."""
        if side is None or not (self._both and self._high_first) or Role.WINNERS in self._roles:
            return None
        key, asked = f"{self._table.key}:star", "Does the mark beside a name show who won?"
        return side if self._reading.agrees(key, asked, line.words()) else None

    def entries(self, line: Line, sides: list[list[str]], winner: int | None) -> list[Entry]:
        said = {winner, *self._verdicts(line, sides)} - {None}
        winner = said.pop() if len(said) == 1 else UNCLEAR if said else None
        if self._both:
            scores = [pair for column in self._both for pair in self._pairs(line, column)]
            for column in self._both:
                if not (is_blank(cell := line.at(column)) or self._pairs(line, column)):
                    raise Refusal(f"{quote(cell)} is not two scores, as in 10-7.")
            judged = winner is not None or bool(self._judges) or self._is_lopsided
            ranked = judged and self._high_first and (len(scores) == 1 or winner is None)
            if self._turned and not ranked:
                scores = [score[::-1] for score in scores]
        else:
            ranked = any(self._ranked)
            columns = self._ranked if ranked else self._own[: len(sides)]
            given = [*filter(None, columns)]
            if len(given) == 1 and len(sides) == 2:
                whole = self._completed if is_blank(line.first(Role.MARGIN)) else self._by_margin
                return [Entry(line, sides, whole(line, given[0][0]), winner, True)]
            games = zip(*([line.at(column) for column in side] for side in columns), strict=False)
            scores = [_score_of(game) for game in games if not all(map(is_blank, game))]
        if not scores or any(len(score) != len(sides) for score in scores):
            raise Refusal("Each side needs a score.")
        if len(scores) > 1 and not ranked:
            winner = None  # Of the match, and not of each game.
        return [Entry(line, sides, score, winner, ranked) for score in scores]

    def _by_margin(self, line: Line, column: Column) -> tuple[int, int]:
        points, margin = points_of(line.at(column)), abs(points_of(line.first(Role.MARGIN)))
        role = column.role
        if role in SCORES and not all(points_in(cell) in FINAL for cell in column.sample):
            choices = {"WINNING_SCORE": "The winners'", "LOSING_SCORE": "The losers'"}
            key, asked = f"{self._table.key}:whose", f"Whose score is under {quote(column.name)}?"
            role = Role[self._reading.ask(key, asked, choices, line.words())]
        return (points + margin, points) if role is Role.LOSING_SCORE else (points, points - margin)

    def _completed(self, line: Line, column: Column) -> tuple[int, int]:
        """Many clubs write down only what the losers had."""
        points, target = points_of(line.at(column)), Rules().target
        if column.role is Role.WINNING_SCORE:
            raise Refusal("Only the winners' score is given.")
        choices = {"losers": f"The losers' score, against {target}"}
        if column.role is not Role.LOSING_SCORE:
            choices["margin"] = f"The margin, in a game to {target}"
        answer = self._reading.ask(
            f"{self._table.key}:one score",
            f"There is one score for each game. What is under {quote(column.name)}?",
            choices | {LEAVE_OUT: "Something else"},
            line.words(),
        )
        lost = points if answer == "losers" else target - points
        if answer == LEAVE_OUT or not 0 <= lost < target:
            raise Refusal("Only one side's score is given.")
        return target, lost

    def _pairs(self, line: Line, column: Column) -> Sequence[tuple[int, ...]]:
        cell = line.at(column)
        if (pairs := pairs_in(cell)[0]) or is_blank(cell):
            return pairs
        if DATE.match(cell) and (pair := _from_date(cell)):
            if self._is_order_idle:
                return [(max(pair), min(pair))]
            choices = {"as": score_words(pair), "turned": score_words(pair[::-1])}
            answer = self._reading.ask(
                "dated scores",
                f"The spreadsheet made a date of a score. What was typed for {quote(cell)}?",
                choices | {LEAVE_OUT: "Neither"},
                line.words(),
                LIKEWISE,
            )
            if answer != LEAVE_OUT:
                return [pair if answer == "as" or not pair[1] else pair[::-1]]
        return []

    def named_winners(self, line: Line) -> set[str]:
        cells = line.under([column for column in self._judges if column.label != LOST])
        return {spelling_of(name) for cell in cells for name in SEVERAL.split(cell)}

    def _verdicts(self, line: Line, sides: list[list[str]]) -> Iterator[int | None]:
        if Role.WINNERS in self._roles:
            yield self._roles.index(Role.WINNERS)
        elif Role.LOSERS in self._roles and len(sides) == 2:
            yield 1 - self._roles.index(Role.LOSERS)
        for cell in line.under(self._both):
            if (won := pairs_in(cell)[1]) is not None:
                yield (self._owner or 0) ^ (not won)
        for column in self._judges:
            if is_blank(cell := line.at(column)):
                continue
            side = self._side_named(line, cell, sides)
            side = self._side_marked(column, cell, len(sides)) if side is None else side
            if side is None:
                yield self._ask_what_it_means(line, column, sides)
            elif side != UNCLEAR and column.label == LOST:
                yield 1 - side if len(sides) == 2 else None
            else:
                yield side

    def _side_named(self, line: Line, cell: str, sides: list[list[str]]) -> int | None:
        """As it is written, by any of its players, or by its team's name."""
        teams = [line.at(column) for column in self._table.having(Role.TEAM)]
        for written in ([*map(line.first, self._roles)], teams * (len(teams) == len(sides))):
            if spelling_of(cell) in (spellings := [*map(spelling_of, written)]):
                return spellings.index(spelling_of(cell))
        named = {spelling_of(name) for name in (cell, *SEVERAL.split(cell)) if name}
        found = [at for at, side in enumerate(sides) if named & {*map(spelling_of, side)}]
        return UNCLEAR if found[1:] else next(iter(found), None)

    def _side_marked(self, column: Column, cell: str, sides: int) -> int | None:
        """By a mark such as "W" or "yes", or by a side's heading."""
        about = heading_of(re.sub(r"(?i)w[io]n\w*|los\w+", "", column.title)).label
        binary = cell in ("0", "1") and (about or "0" in column.sample) and "2" not in column.sample
        if (won := cell == "1" if binary else mark_in(cell)) is None:
            label = heading_of(f"team {re.sub(r'(?i)w[io]n.*', '', cell)}").label
            if "away" in self._labels:
                label = {"h": "home", "a": "away"}.get(cell.casefold(), label)
            return self._labels.index(label) if label and label in self._labels else None
        twins = [c for c in self._judges if c.label == column.label and c.kind is not Kind.TEXT]
        if not column.title and cell in VERBS:
            own: int | None = 0
        elif about and about in self._labels:  # "Team 1 won?"
            own = self._labels.index(about)
        elif len(twins) == 2 and column in twins:
            own = twins.index(column)
        elif self._owner is None and not (binary or any(self._ranked) or self._both):
            own = 0  # Each side's own score will bear it out.
        else:
            own = self._owner
        return None if own is None or sides != 2 else own ^ (not won)

    def _ask_what_it_means(self, line: Line, column: Column, sides: list[list[str]]) -> int:
        cell = line.at(column)
        if len(cell) > 1 and mark_in(cell) is None:
            return UNCLEAR  # It may be a team's name, which says nothing of another row.
        answer = self._reading.ask(
            f"{self._table.role_key(column)}:{cell.casefold()}",
            f"{line.place} has {quote(cell)} under {quote(column.name)}. Who won?",
            {str(at): " & ".join(side) for at, side in enumerate(sides)}
            | {str(UNCLEAR): "It does not say"},
            line.words(),
            LIKEWISE,
        )
        return int(answer)


@lru_cache(maxsize=1024)
def _from_date(cell: str) -> tuple[int, int] | None:
    """10-7 became 7 October, and 10-0 October 2000."""
    if found := re.fullmatch(r"(\d\d?)[/.](\d\d?)[/.]\d+", cell):
        return int(found[1]), int(found[2])
    if found := re.fullmatch(rf"({MONTH})-00", cell, re.IGNORECASE):
        cell = f"1 {found[1]} 2000"
    try:
        day = parser.parse(cell)
    except (ValueError, ArithmeticError):
        return None
    return day.month, day.year % 100 if day.day == 1 and day.year < 2010 else day.day
