"""A night's tally, such as Player, R1, R2, R3, Total, Loners. It has no games in it."""

import re
from collections.abc import Sequence
from datetime import datetime, tzinfo

from bot.core.names import spelling_of
from bot.core.refusal import Refusal
from bot.features.importing.reading.dates import Calendar, When
from bot.features.importing.reading.headings import PEOPLE, Topic
from bot.features.importing.reading.lines import A_DATE, Line, likely_days
from bot.features.importing.reading.model import Column, Reading, Shape, Table, Tally
from bot.features.importing.reading.names import shown
from bot.features.importing.reading.values import BETWEEN_PARTNERS, DATE, TOTAL, Kind, is_blank
from euchre.errors import quote
from euchre.tournaments.charts import FEWEST_PLAYERS, MOST_PLAYERS
from euchre.tournaments.ranking import Tallied
from euchre.tournaments.sheets import MOST_POINTS

_ROUND = re.compile(
    r"(?:(?:round|rnd|rd|r|game|gm|g)\W*)?[0-9]{1,2}(?: (?:score|points|pts))?", re.I
)
_TOTAL = re.compile(r"(?:grand )?total(?: score| points| pts)?|points|pts|score|sum", re.I)
_LONERS = re.compile(r"(?:total )?(?:loners?|lone hands|alones?)", re.I)


def _titled(table: Table, title: re.Pattern[str]) -> list[Column]:
    return [column for column in table.columns if title.fullmatch(column.title)]


def _naming(table: Table) -> list[Column]:
    named = [c for c in table.columns if c.heading.topic in PEOPLE and c.kind is Kind.TEXT]
    return [column for column in named if column.heading.topic is not Topic.TEAM] or named


def tally_in(tables: Sequence[Table], reading: Reading, zone: tzinfo, now: float) -> Tally | None:
    found = [
        table
        for table in tables
        if table.shape is Shape.TALLY and len(_titled(table, _ROUND)) > 1 and _naming(table)
        if len(table.rows) >= FEWEST_PLAYERS
    ]
    if not found:
        return None
    choices = {str(at): table.span for at, table in enumerate(found[-20:])}
    table = found[0]
    if len(found) > 1:
        asked = "It has several nights. Which shall I import now?"
        table = found[-20:][int(reading.ask("which tally", asked, choices))]
    names, lines = [], []
    for row in (Line(table, *row) for row in table.rows):
        if TOTAL.fullmatch("".join(row.under(table.columns)[:1])):
            continue
        line = _tallied(row, reading)
        if any(points is not None for points in line.points):
            names.append(_names(row))
            lines.append(line)
    _require_one_night(names)
    return Tally(*_when(table, reading, zone, now), tuple(names), tuple(lines))


def _names(line: Line) -> tuple[str, ...]:
    written = line.under(_naming(line.table))
    names = tuple(shown(one) for cell in written for one in BETWEEN_PARTNERS.split(cell) if one)
    if not 0 < len(names) <= 2:
        raise Refusal(f"{line.place} has scores, but does not name one player or one pair.")
    return names


def _number(line: Line, column: Column, most: int = MOST_POINTS) -> int | None:
    place, cell = line.place, line.at(column)
    if is_blank(cell) or cell.casefold() == "bye":
        return None
    # Some programs write 10.0 in a column that has a blank.
    if not ((whole := re.fullmatch(r"([0-9]{1,5})(?:\.0+)?", cell)) and int(whole[1]) <= most):
        raise Refusal(f"{place}: {quote(cell)} under {column.name} is not a number up to {most}.")
    return int(whole[1])


def _tallied(line: Line, reading: Reading) -> Tallied:
    table, place = line.table, line.place
    rounds = sorted(_titled(table, _ROUND), key=lambda c: int(re.sub("[^0-9]", "", c.title)))
    points = tuple(_number(line, column) for column in rounds)
    total = sum(filter(None, points))
    for column in _titled(table, _TOTAL)[:1]:
        if _number(line, column, MOST_POINTS * len(rounds)) not in (None, total):
            reading.ask(
                f"total:{place}",
                f"{place}'s rounds add up to {total}, but its total is {line.at(column)}.",
                {"rounds": f"Count {total}"},
                line.words(),
                "If a round is wrong, mend the file and import it again.",
            )
    loners = [_number(line, column) for column in _titled(table, _LONERS)[:1]]
    byes = sum(line.at(column).casefold() == "bye" for column in rounds)
    return Tallied(points, sum(filter(None, loners)), byes)


def _require_one_night(lines: Sequence[tuple[str, ...]]) -> None:
    names = [name for line in lines for name in line]
    if not FEWEST_PLAYERS <= len(names) <= 2 * MOST_PLAYERS:
        raise Refusal(f"It has scores for {len(names)} players, which is not one night's tally.")
    if len({*map(len, lines)}) > 1:
        raise Refusal("Some rows name a pair, and some one player. A tally has one or the other.")
    for at, name in enumerate(names):
        if spelling_of(name) in map(spelling_of, names[:at]):
            raise Refusal(
                f"{quote(name)} has two rows. Import one night at a time, "
                "and add an initial to tell two people apart."
            )


def _when(table: Table, reading: Reading, zone: tzinfo, now: float) -> When:
    dated = (column for column in table.columns if column.heading.topic is Topic.DATE)
    days = [*dict.fromkeys(cell for column in dated for cell in column.sample)]
    if len(days) > 1:
        raise Refusal("It has several dates. Import one night's tally at a time.")
    choices = likely_days(table.captions, str(datetime.fromtimestamp(now, zone).date()))
    asked = "When was this night?"
    (day,) = days or [reading.ask("night", asked, choices, typed=A_DATE, like=DATE)]
    return Calendar([day], reading, zone, now).when(day)
