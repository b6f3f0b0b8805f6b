"""A table's rows: which are not games, and the date of each that may be."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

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
    Table,
)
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
_OFF = re.compile(
    r"\b(?:no (?:games?|play|euchre|show)|cancel|postpone|ppd|resched|not played|dnp|dnf|abandon"
    r"|forfeit|walkover|default|void|practice|unfinished|in progress|ff\b"
    r"|(?:not|n['’]t) (?:count|finish)|example|(?:sub\w*|fill\w*|sat) (?:in )?for\b)",
    re.IGNORECASE,
)
#: A date beside these is not that of the games below it.
_OTHER_DAY = re.compile(
    r"(?i)\b(?:updat|print|export|creat|as of|since|from|start|thr[ou]|next|moved|end)"
)
#: In a row of its own, it ends the night above it.
_NEW_DAY = re.compile(rf"{DATE.pattern}|\b\d\d?/\d\d?\b|\b(?:week|wk|night) ?#?\d", re.I)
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
    having = table.having
    lines: list[Line] = []
    above = Line(table, 0, [], _captioned(table), ("",) * len(having(Role.ROUND)))
    each_dated, undated = False, list[Line]()
    weeks = [at for at, c in enumerate(having(Role.ROUND)) if c.heading.words & {"week", "wk"}]
    for number, cells in reading.each(table.rows):
        line = Line(table, number, cells)
        if any(cell.casefold() in _DITTO for cell in cells):
            both = zip(cells, [*above.cells, *cells[len(above.cells) :]], strict=False)
            line.cells = [older if cell.casefold() in _DITTO else cell for cell, older in both]
        named = line.under(having(*NAMING))
        scores = [cell for cell in line.under(having(*SCORING)) if not is_blank(cell)]
        totals = [cell for cell in line.under(table.columns)[:2] if TOTAL.fullmatch(cell)]
        if totals and (len(named) < 2 or " " not in totals[0]):
            reading.skip(line.place, "a total")
            continue
        own = _own_date(line, having(Role.DATE), having(Role.MONTH), having(Role.YEAR))
        each_dated |= bool(
            own and lines and own == lines[-1].date and lines[-1] not in undated[-1:]
        )
        bare = not scores and len(named) < 2
        is_title = not own and (bare or any(map(DATE.search, named)))
        rounds = zip(having(Role.ROUND), above.round, strict=True)
        line.round = tuple(line.at(column) or older for column, older in rounds)
        new_week = bool(lines) and any(line.round[at] != above.round[at] for at in weeks)
        own = _heading_date(line.under(table.columns)) if is_title else own
        ended = new_week or (is_title and _NEW_DAY.search(line.words()))
        line.date = own or ("" if ended else above.date)
        line.section = number if bare else above.section
        line.night = line if ended and (above.date or above.night) else above.night
        above = line
        if is_title and not bare:
            reading.skip(line.place, quote(line.words()))
            continue
        if scores and not named and table.shape is not Shape.SEATS:
            is_game = _take_players_above(line, lines, reading)
        else:
            joined = not scores and _join_partners(line, lines, named)
            is_game = not joined and _is_game(line, named, scores, reading)
        if is_game:
            lines.append(line)
            undated += [line] * (not own)
    if lines and not lines[0].date and lines[-1] not in undated:
        _date_from_below(lines, set(undated), reading)
    return _dated(lines, undated if each_dated else [], reading, today)


def _own_date(line: Line, days: list[Column], months: list[Column], years: list[Column]) -> str:
    day, month, year = ("".join(line.under(columns)[-1:]) for columns in (days, months, years))
    if is_blank(day):
        return ""
    if day.isdigit() and len(day) < 3:
        above = (found[0] for cell in line.table.captions for found in WHOLE_MONTH.finditer(cell))
        month = month or next(above, "")
        return f"{year}-{month}-{day}" if month.isdigit() and year else f"{day} {month} {year}"
    if year and re.fullmatch(r"\d\d?/\d\d?|\D*\d\d?\D*", day):
        return f"{day}{'/' if '/' in day else ' '}{year}"
    return day


def _heading_date(cells: Sequence[str]) -> str:
    found = [match[0] for cell in cells for match in DATE.finditer(cell)]
    aside = any(_OTHER_DAY.search(cell) or _OFF.search(cell) for cell in cells)
    return found[0] if len(set(found)) == 1 and not aside else ""


def _captioned(table: Table) -> str:
    """The nearest date above the headings, or in the name of the sheet."""
    if any("week" in c.heading.words and len(set(c.sample)) > 1 for c in table.columns):
        return ""
    tab, *above = (_heading_date([cell]) for cell in table.captions)
    nearest = next(filter(None, reversed(above)), tab)
    # A sheet that began as a copy of another may still have that one's date.
    one, other = ({int(n) % 100 for n in re.findall(r"\d+", day)} for day in (tab, nearest))
    return nearest if one <= other or other <= one else ""


def _is_game(line: Line, named: list[str], scores: list[str], reading: Reading) -> bool:
    table = line.table
    if any(map(_BYE.fullmatch, named + scores)):
        reading.skip(line.place, "a bye")
        return False
    others = (cell for cell in line.under(table.columns) if cell not in named or "(" in cell)
    off = next((cell for cell in others if _OFF.search(cell)), None)
    numbers = [cell for cell in scores if re.search("[1-9]", cell)]
    decided = table.having(Role.WINNERS) or line.first(Role.WHO_WON)
    if numbers and off:
        asked = f"{line.place} says {quote(off)}. Does that game count?"
        key, details = f"counts:{off.casefold()}", (line.words(), "So will others that say so.")
        if reading.agrees(key, asked, *details, yes="It counts", no="Leave it out"):
            return True
    elif numbers or (not off and any(re.search(r"[^\W\d]", cell) for cell in scores) and named):
        return True
    elif decided and len(named) > 1 and not (off or scores):
        reading.fault(line.place, "It has a winner, but no score.")
        return False
    elif len(table.having(*SCORING)) == 1 and named and not off and 0 in map(points_in, scores):
        return True  # One side of a game may have nothing.
    elif len(re.findall("[,;\t|]", max(line.cells, key=len))) > 2 and len(line.cells) == 1:
        reading.fault(line.place, "It is all in one cell.")
        return False
    why = quote(off or line.words()) if off or len(named) < 2 else "not played"
    reading.skip(line.place, why)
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
    above.cells = [*above.cells]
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
            line.cells = [*line.cells, *[""] * MOST_COLUMNS]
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


def _date_from_below(lines: list[Line], undated: set[Line], reading: Reading) -> None:
    asked = f"{lines[0].place} has no date. Is each date written beside its night's last game?"
    if reading.agrees(f"below:{lines[0].place}", asked, lines[0].words()):
        for later, line in pairwise(reversed(lines)):
            line.date = later.date if line in undated else line.date


def likely_days(titles: Sequence[str], today: str) -> dict[str, str]:
    named = [match[0] for cell in titles for match in DATE.finditer(cell)][:2]
    return {one: one for one in named} | {today: "Today"}


def _dated(lines: list[Line], gaps: list[Line], reading: Reading, today: str) -> list[Line]:
    """`gaps` took the date above them, in a table whose habit is to date every row."""
    gaps = [line for line in gaps if line.date]
    following = {a.number: b.date for a, b in pairwise(lines)}
    if doubted := [line for line in gaps if following.get(line.number) != line.date]:
        line = doubted[0]
        asked = f"{line.place} has no date. Was it played on {line.date}, as the row above was?"
        if not reading.agrees(f"gap:{line.place}", asked, line.words(), LIKEWISE):
            for line in gaps:
                line.date = ""
    for _, run in groupby([line for line in lines if not line.date], lambda line: line.night):
        undated = [*run]
        first, last = undated[0], undated[-1]
        span = first.place + f" to {last.number}" * (last is not first)
        key, details = f"when:{first.place}", (f"{span}: no date is given.", first.words())
        titles = [*(first.night.cells if first.night else ()), *first.table.captions]
        choices = likely_days(titles, today) | {LEAVE_OUT: "Leave them out"}
        asked = "When were these played?"
        answer = reading.ask(key, asked, choices, *details, typed=A_DATE, like=DATE)
        if answer == LEAVE_OUT:
            reading.skip(span, "no date")
        for line in undated * (answer != LEAVE_OUT):
            line.date, line.undated = answer, True
    return [line for line in lines if line.date]
