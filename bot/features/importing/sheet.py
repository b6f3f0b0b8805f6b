"""A file's rows as games. It is read whole, or refused with the rows that are at fault."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import cache
from itertools import islice, pairwise

from bot.core.refusal import Refusal
from bot.features.importing import cells
from bot.features.importing.columns import EXAMPLE, Columns, columns_of
from bot.features.importing.dates import DateOrder, When, order_of, read_date
from bot.features.importing.games import Line, PastGame, game_in
from euchre.errors import EuchreError

#: Titles and notes that may come above the headings.
MOST_TITLE_ROWS = 30
MOST_NAMES = 2000
FAULTS_SHOWN = 5


@dataclass
class Sheet:
    #: From the oldest.
    games: list[PastGame] = field(default_factory=list)
    is_export: bool = False
    #: An export's void, practice and unrated games.
    uncounted: int = 0
    #: The places of rows that were taken for notes or totals.
    notes: list[str] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)
    unused_sheets: list[str] = field(default_factory=list)


class BadRows(Refusal):
    def __init__(self, faults: Sequence[str]) -> None:
        more = len(faults) - FAULTS_SHOWN
        super().__init__("\n".join([*faults[:FAULTS_SHOWN], *[f"And {more:,} more."] * (more > 0)]))


def read_sheet(data: bytes, zone: tzinfo, now: float, order: DateOrder | None = None) -> Sheet:
    """It takes seconds, so run it in a thread."""
    sheet = Sheet()
    lines = list(islice(_lines(data, sheet), cells.MOST_GAMES + 1))
    if len(lines) > cells.MOST_GAMES:
        raise Refusal(cells.TOO_BIG)
    order = order or order_of((line.place, line.at(line.columns.date)) for line in lines)
    when = cache(lambda cell, in_utc: read_date(cell, order, zone, in_utc))
    today, faults = datetime.fromtimestamp(now, zone).date(), []
    for line in lines:
        try:
            written = line.at(line.columns.date)
            written = written and f"{written} {line.other('time')}".strip()
            moment, day = when(written, line.columns.is_export)
            if day > today and moment > now:
                raise Refusal(f"{day:%d %B %Y} is in the future.")
            sheet.games.append(game_in(line, When(min(moment, now), day)))
        except (Refusal, EuchreError) as fault:
            faults.append(f"{line.place}: {fault}")
    if faults:
        raise BadRows(faults)
    if not sheet.games:
        raise Refusal(f"It has headings, but no {'rated ' * bool(sheet.uncounted)}games.")
    if len({player.who for game in sheet.games for player in game.players}) > MOST_NAMES:
        raise Refusal(f"It names over {MOST_NAMES:,} people. Split it, and import each part.")
    # Games of one day keep the file's order, which may run backwards.
    steps = {(a.day < b.day) for a, b in pairwise(sheet.games) if a.day != b.day}
    sheet.games = sorted(sheet.games[:: -1 if steps == {False} else 1], key=lambda g: g.ended_at)
    return sheet


def _lines(data: bytes, sheet: Sheet) -> Iterator[Line]:
    """The rows that should be games. The rest are noted in `sheet`."""
    refusal: Refusal = _NoHeadings()
    found = False
    for title, rows in cells.grids_in(data):
        try:
            headings, columns = _headings(rows)
        except Refusal as why:
            refusal = why if isinstance(refusal, _NoHeadings) else refusal
            sheet.unused_sheets += [title] * bool(title)
            continue
        found, sheet.is_export = True, columns.is_export
        sheet.unused_columns += columns.unused
        for number, values in rows:
            line = Line(f"{title}, row {number}" if title else f"Row {number}", values, columns)
            if _is_note(line, headings):
                sheet.notes.append(line.place)
            elif columns.is_export and line.other("status").casefold() != "rated":
                sheet.uncounted += 1
            else:
                yield line
        if not title:
            break
    if not found:
        raise refusal


class _NoHeadings(Refusal):
    def __init__(self) -> None:
        super().__init__(f"I found no headings. Above the games, put a row such as: {EXAMPLE}.")


def _headings(rows: Iterator[cells.Row]) -> tuple[list[str], Columns]:
    for _, values in islice(rows, MOST_TITLE_ROWS):
        if columns := columns_of(values):
            return values, columns
    raise _NoHeadings


def _is_note(line: Line, headings: list[str]) -> bool:
    """A remark, a total, the headings again, or a date on which nothing was played."""
    columns = line.columns
    sides = sum(any(map(line.at, side)) for side in columns.sides)
    if line.cells == headings or (sides < 2 and sum(map(bool, line.cells)) == 1):
        # One long cell is rather a game with another separator, or after an open quotation mark.
        return line.cells == headings or len(re.findall("[,;\t|]", max(line.cells))) < 3
    first = next(filter(None, line.cells)).casefold()
    return bool(re.fullmatch(r"(grand |sub)?(totals?|sum|average)\W*", first))
