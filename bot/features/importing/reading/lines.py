"""A table's rows: which are not games, and the date of each that may be."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, filterfalse, groupby, pairwise

from bot.features.importing.reading.cells import MOST_COLUMNS
from bot.features.importing.reading.headings import Topic
from bot.features.importing.reading.model import (
    LEAVE_OUT,
    LIKEWISE,
    NAMING,
    SCORING,
    Column,
    Reading,
    Role,
    Shape,
    Skipped,
    Table,
)
from bot.features.importing.reading.remarks import OFF, marks_of, notes_of
from bot.features.importing.reading.values import (
    DATE,
    SEVERAL,
    TOTAL,
    WHOLE_MONTH,
    is_blank,
    pairs_in,
    points_in,
)
from euchre.errors import quote

_BYE = re.compile(r"\W*(?:bye(?: week)?|sit(?:s|ting)? out|sat out|forfeit|no.show)\W*", re.I)
#: A date beside these is not that of the games below it.
_OTHER_DAY = re.compile(
    r"(?i)\b(?:updat|print|export|creat|as of|since|from|start|thr[ou]|next|moved|end)"
)
#: In a row of its own, it ends the night above it.
_NEW_DAY = re.compile(rf"{DATE.pattern}|\b\d\d?/\d\d?\b|(?P<week>\b(?:week|wk|night) ?#?\d)", re.I)
#: A title with none of these may begin another night.
_SAME_NIGHT = re.compile(r"(?i)\b(?:r(?:oun)?d|table|game|match|set|division|group|pool|bye|out)")
_PERIODS = {"week", "wk", "session", "night", "day", "month"}
A_DATE = "The date, as in 7 March 2024"
_DITTO = {'"', "''", "”", "“", "〃", "ditto", "same"}


@dataclass(slots=True, eq=False)
class Line:
    table: Table
    number: int
    cells: list[str]
    #: As written, here or above.
    date: str = ""
    #: Its round, table or game number, as written here or above.
    round: tuple[str, ...] = ()
    #: The number of the nearest title above.
    section: int = 0
    #: The nearest row that ended a night, in a table that has dates.
    night: "Line | None" = None
    has_own_date: bool = False
    #: Its date is an answer.
    undated: bool = False

    @property
    def place(self) -> str:
        return self.table.place(self.number)

    @property
    def where(self) -> str:
        """Its place, within a sentence."""
        return self.place if self.table.sheet else self.place.lower()

    def at(self, column: Column) -> str:
        return column.at(self.cells)

    def under(self, columns: Sequence[Column]) -> list[str]:
        return [cell for column in columns if (cell := self.at(column))]

    def first(self, role: Role) -> str:
        return next(iter(self.under(self.table.having(role))), "")

    def words(self) -> str:
        return " · ".join(self.under(self.table.columns))[:200]


def lines_of(table: Table, reading: Reading, today: str) -> list[Line]:
    lines: list[Line] = []
    marks = marks_of(table)
    for line, named, scores in _in_context(table, reading):
        if scores and not named and table.shape is not Shape.SEATS:
            lines += [line] * _take_players_above(line, lines, reading)
        elif scores or not _join_partners(line, lines, named):
            lines += [line] * _is_game(line, named, scores, marks, reading)
    notes = notes_of(table)
    for line in lines:
        for note in filterfalse(is_blank, line.under(notes)):
            reading.notes.append(Skipped(line.place, f"only its note, {quote(note)}"))
    _doubt_blank_dates(lines, reading)
    return _dated(lines, reading, today)


def _periods_of(table: Table) -> list[Column]:
    others = table.having(Role.IGNORED, Role.ROUND, Role.MONTH)
    return [column for column in others if column.heading.words & _PERIODS]


def _in_context(table: Table, reading: Reading) -> Iterator[tuple[Line, list[str], list[str]]]:
    """Each row, with what it takes from those above, and its names and its scores."""
    naming, scoring, rounds = (table.having(*roles) for roles in (NAMING, SCORING, [Role.ROUND]))
    parts = [table.having(role) for role in (Role.DATE, Role.MONTH, Role.YEAR)]
    notes, periods = notes_of(table), dict.fromkeys(_periods_of(table), "")
    above, played_on = Line(table, 0, [], _captioned(table), ("",) * len(rounds)), None
    for number, cells in reading.each(table.rows):
        both = zip(cells, chain(above.cells, cells[len(above.cells) :]), strict=False)
        line = Line(table, number, [old if new.casefold() in _DITTO else new for new, old in both])
        named, scores = line.under(naming), [*filterfalse(is_blank, line.under(scoring))]
        totals = [*filter(TOTAL.fullmatch, line.under(table.columns)[:2])]
        if totals and (len(named) < 2 or " " not in totals[0]):
            reading.skip(line.place, "a total")
            continue
        bare, own = not scores and len(named) < 2, _own_date(line, *parts)
        own = own if not bare or DATE.search(own) or re.search(r"\d[-/.\d]{2}", own) else ""
        scored = any(cell[0].isdigit() for cell in scores)
        title = not own and (bare or (not scored and any(map(DATE.search, named))))
        own = _heading_date(line.under(table.columns)) if title else own
        line.round = tuple(
            line.at(c) or older for c, older in zip(rounds, above.round, strict=True)
        )
        before, periods = periods, {c: line.at(c) or older for c, older in periods.items()}
        ended = played_on == above.date and periods != before
        if title and not own and (said := _NEW_DAY.search(line.words())):
            ended = played_on == above.date or not said["week"]
        elif title and not own and len(line.under(table.columns)) == 1:
            ended = played_on == above.date and not _SAME_NIGHT.search(line.words())
        noted = (found[0] for cell in line.under(notes) for found in DATE.finditer(cell))
        if scored and any(day not in (own or above.date) for day in noted):
            own, ended = "", True
        line.date, line.has_own_date = own or ("" if ended else above.date), bool(own)
        line.section = number if bare else above.section
        line.night = line if ended and (above.date or above.night) else above.night
        above, played_on = line, line.date if scored else played_on
        if title and not bare:
            reading.skip(line.place, quote(line.words()))
        else:
            yield line, named, scores


def _own_date(line: Line, days: list[Column], months: list[Column], years: list[Column]) -> str:
    day, month, year = ("".join(line.under(columns)[-1:]) for columns in (days, months, years))
    if is_blank(day):
        return ""
    if day.isdigit() and len(day) < 3:
        above = (found[0] for cell in line.table.captions for found in WHOLE_MONTH.finditer(cell))
        month = month or next(above, "")
        parts = (year, month, day) if month.isdigit() and year else (day, month, year)
        return "-".join(filter(None, parts)).replace(" ", "-")
    if year and re.fullmatch(r"\d\d?/\d\d?|\D*\d\d?\D*", day):
        return f"{day}{'/' if '/' in day else ' '}{year}"
    return day


def _heading_date(cells: Sequence[str]) -> str:
    found = [match[0] for cell in cells for match in DATE.finditer(cell)]
    aside = any(_OTHER_DAY.search(cell) or OFF.search(cell) for cell in cells)
    return found[0] if len(set(found)) == 1 and not aside else ""


def _captioned(table: Table) -> str:
    """The nearest date above the headings, or in the name of the sheet."""
    if any(len(set(column.sample)) > 1 for column in _periods_of(table)):
        return ""
    tab, *above = (_heading_date([cell]) for cell in table.captions)
    nearest = next(filter(None, reversed(above)), tab)
    # A sheet that began as a copy of another may still have that one's date.
    one, other = ({int(n) % 100 for n in re.findall(r"\d+", day)} for day in (tab, nearest))
    return nearest if one <= other or other <= one else ""


def _is_game(
    line: Line, named: list[str], scores: list[str], marks: list[Column], reading: Reading
) -> bool:
    """`marks` say which games count."""
    table = line.table
    others = (cell for cell in line.under(table.columns) if cell not in named or "(" in cell)
    numbers = any(re.search("[1-9]", cell) for cell in scores)
    said = chain(
        filter(OFF.search, (*others, table.sheet)),
        (f"{column.name.rstrip('?')}: {line.at(column) or 'blank'}" for column in marks if numbers),
    )
    if any(map(_BYE.fullmatch, named + scores)):
        reading.skip(line.place, "a bye")
    elif off := next(said, None):
        key, asked = (
            f"counts:{off.casefold()}",
            f"{line.place} says {quote(off)}. Does that game count?",
        )
        details = line.words(), "So will others that say so."
        if numbers and reading.agrees(key, asked, *details, yes="It counts", no="Leave it out"):
            return True
        reading.skip(line.place, quote(off))
    elif numbers or (named and any(re.search(r"[^\W\d]", cell) for cell in scores)):
        return True
    elif named and 0 in map(points_in, scores) and len(table.having(*SCORING)) == 1:
        return True  # One side of a game may have nothing.
    elif len(named) > 1 and not scores and (table.having(Role.WINNERS) or line.first(Role.WHO_WON)):
        reading.fault(line.place, "It has a winner, but no score.")
    elif len(line.cells) == 1 and len(re.findall("[,;\t|]", line.cells[0])) > 2:
        reading.fault(line.place, "It is all in one cell.")
    else:
        reading.skip(line.place, quote(line.words()) if len(named) < 2 else "not played")
    return False


def _join_partners(line: Line, lines: list[Line], named: list[str]) -> bool:
    """A game may take two rows, with one of each side's players on each."""
    columns = line.table.having(*NAMING)
    if not (len(named) == len(columns) == 2 and lines and lines[-1].number == line.number - 1):
        return False
    above = lines[-1]
    if line.under(line.table.columns) != named or any(
        SEVERAL.search(cell) or line.at(column) in above.cells
        for column in columns
        for cell in (line.at(column), above.at(column))
    ):
        return False
    if any(column.heading.topic is Topic.PLAYER and column.heading.seat for column in columns):
        return False  # "Player 1" against "Player 2" is one a side, and this is a fixture.
    for column in columns:
        above.cells[column.index] += f" & {line.at(column)}"
    return True


def _take_players_above(line: Line, lines: list[Line], reading: Reading) -> bool:
    """Scores alone are a total, or one more game of the same players."""
    columns = [column for column in line.table.having(*SCORING) if line.at(column)]
    whole = all(points_in(cell) is not None or pairs_in(cell)[0] for cell in line.under(columns))
    nights = (lines, [one for one in lines[-200:] if one.date == line.date])
    if whole and lines and not any(_adds_up(line, some, columns) for some in nights):
        asked = f"{line.place} has no players. Are they those of the row above?"
        details = lines[-1].words(), line.words(), LIKEWISE
        key = f"above:{line.table.key}"
        if reading.agrees(key, asked, *details, yes="Yes, another game", no="No, leave it out"):
            line.cells += [""] * MOST_COLUMNS
            for column in line.table.having(*NAMING, Role.TEAM):
                line.cells[column.index] = lines[-1].at(column)
            return True
    reading.skip(line.place, "scores with no players")
    return False


def _adds_up(line: Line, lines: Sequence[Line], columns: Sequence[Column]) -> bool:
    if min((points_in(cell) or 0 for cell in line.under(columns)), default=0) <= 0:
        return False
    return len(lines) > 1 and all(
        sum(points_in(one.at(column)) or 0 for one in lines) == points_in(line.at(column))
        for column in columns
    )


def _doubt_blank_dates(lines: list[Line], reading: Reading) -> None:
    """A row with none takes the date above it, unless the table has another habit."""
    if lines and not lines[0].date and lines[-1].has_own_date:
        first = lines[0]
        asked = f"{first.place} has no date. Is each date written beside its night's last game?"
        if reading.agrees(f"below:{first.place}", asked, first.words()):
            for later, line in pairwise(reversed(lines)):
                line.date = line.date if line.has_own_date else later.date
            return
    each_dated = any(
        a.has_own_date and b.has_own_date and a.date == b.date for a, b in pairwise(lines)
    )
    unproven = each_dated or not all(line.date for line in lines[:1])
    gaps = [line for line in lines if unproven and line.date and not line.has_own_date]
    following = {a.number: b.date for a, b in pairwise(lines)}
    if gap := next((line for line in gaps if following.get(line.number) != line.date), None):
        asked = f"{gap.place} has no date. Was it played on {gap.date}, as the row above was?"
        if not reading.agrees(f"gap:{gap.place}", asked, gap.words(), LIKEWISE):
            for line in gaps:
                line.date = ""


def likely_days(titles: Sequence[str], today: str) -> dict[str, str]:
    named = [match[0] for cell in titles for match in DATE.finditer(cell)][:2]
    return {one: one for one in named} | {today: "Today"}


def _dated(lines: list[Line], reading: Reading, today: str) -> list[Line]:
    above = {line: before.date for before, line in pairwise(lines)}
    for _, run in groupby([line for line in lines if not line.date], lambda line: line.night):
        undated = [*run]
        first, last = undated[0], undated[-1]
        span = first.place + f" to {last.number}" * (last is not first)
        key, details = f"when:{first.place}", (f"{span}: the date is not clear.", first.words())
        titles = [*(first.night.cells if first.night else ()), above.get(first, "")]
        titles += first.table.captions
        choices = likely_days(titles, today) | {LEAVE_OUT: "Leave them out"}
        asked = "When were these played?"
        answer = reading.ask(key, asked, choices, *details, typed=A_DATE, like=DATE)
        if answer == LEAVE_OUT:
            reading.skip(span, "no date")
        for line in undated * (answer != LEAVE_OUT):
            line.date, line.undated = answer, True
    return [line for line in lines if line.date]
