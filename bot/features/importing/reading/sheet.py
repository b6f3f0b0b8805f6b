"""Cells and answers in; games, or the next question, out."""

import re
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from datetime import datetime, tzinfo
from itertools import islice, pairwise

from bot.core.refusal import Refusal
from bot.features.importing.reading import cells
from bot.features.importing.reading.accents import respelled
from bot.features.importing.reading.copies import once_a_file, once_a_table
from bot.features.importing.reading.dates import Calendar
from bot.features.importing.reading.entries import entries_of, teams_in
from bot.features.importing.reading.exported import exported_game, under
from bot.features.importing.reading.games import games_of
from bot.features.importing.reading.layout import ask_about_left_out, lay_out
from bot.features.importing.reading.lines import Line, lines_of
from bot.features.importing.reading.model import (
    LEAVE_OUT,
    SCORES,
    SWAPPED,
    PastGame,
    Reading,
    Role,
    Shape,
    Table,
    Unanswered,
)
from bot.features.importing.reading.scores import Entry
from bot.features.importing.reading.tables import tables_in
from bot.features.importing.reading.tally import tally_in
from bot.features.importing.reading.winners import settled
from euchre.errors import EuchreError

MOST_NAMES, MOST_TABLES = 2000, 600
FAULTS_SHOWN = 5
EXAMPLE = "Date, Winners, Losers, Winning score, Losing score"
TALLY_EXAMPLE = "Player, R1, R2, R3, Total, Loners"


def read_sheet(
    grids: Sequence[cells.Grid],
    answers: Mapping[str, str],
    zone: tzinfo,
    now: float,
    seconds: float = cells.MOST_SECONDS,
    known: Set[str] = frozenset(),
) -> Reading:
    """A large file takes a second or two, so run it in a thread. `seconds` are of CPU."""
    reading = Reading(answers, time.thread_time() + seconds, known)
    try:
        tables = _tables([respelled(grid, reading) for grid in grids], reading)
        if not any(table.holds_games for table in tables):
            reading.tally = tally_in(tables, reading, zone, now)
        if reading.tally is None:
            reading.games = _games(_with_games(tables, reading), reading, zone, now)
    except Unanswered as unanswered:
        reading.question = unanswered.question
    except Refusal as refusal:
        reading.problem = str(refusal)
    return reading


def _tables(grids: Sequence[cells.Grid], reading: Reading) -> list[Table]:
    several = sum(bool(grid.rows) for grid in grids) > 1
    found = (table for grid in grids for table in tables_in(grid, grid.title * several, reading))
    reading.tables = list(islice(found, MOST_TABLES + 1))
    if len(reading.tables) > MOST_TABLES:
        reading.tables = []
        raise Refusal(f"It has over {MOST_TABLES} tables. Split it, and import each part.")
    for grid in grids:
        if grid.hidden:
            reading.skip(grid.title, "a hidden sheet")
        elif any(len(row) > cells.MOST_COLUMNS for _, row in grid.rows):
            reading.fault(grid.title or "The file", f"I read only {cells.MOST_COLUMNS} columns.")
    for table in reading.each(reading.tables):
        lay_out(table, reading)
    return reading.tables


def _with_games(tables: list[Table], reading: Reading) -> list[Table]:
    usable = [table for table in tables if table.holds_games]
    unusable = [table for table in tables if not table.holds_games]
    if not usable:
        largest = max(unusable, key=lambda table: len(table.rows), default=None)
        if largest is None:
            raise Refusal(f"It has no games. Put one in each row, under such as: {EXAMPLE}.")
        tally = f" One night's tally needs four players or more, under such as: {TALLY_EXAMPLE}."
        raise Refusal(f"It {largest.shape.value}." + tally * (largest.shape is Shape.TALLY))
    for table in unusable:
        if table.shape is Shape.NO_SCORES and table.having(Role.WINNERS, Role.WHO_WON):
            reading.fault(table.span, f"It {table.shape.value}.")
        else:
            why = {Shape.TALLY: "standings", Shape.NO_SCORES: "no scores"}
            reading.skip(table.span, why.get(table.shape, "not games"))
    return usable


def _games(tables: list[Table], reading: Reading, zone: tzinfo, now: float) -> list[PastGame]:
    today = str(datetime.fromtimestamp(now, zone).date())
    lines, dates = {}, []
    for table in tables:
        if table.shape is Shape.EXPORT:
            lines[table] = [Line(table, *row) for row in table.rows]
            dates += [under(line, "ended (utc)") for line in lines[table]]
        elif reading.answers.get(f"{table.key}:right") == LEAVE_OUT:
            reading.skip(table.span, "not games")
        else:
            ask_about_left_out(table, reading)
            lines[table] = lines_of(table, reading, today)
            dates += [line.date for line in lines[table]]
    calendar = Calendar(dates, reading, zone, now)
    rosters = (table for table in reading.tables if table.shape in (Shape.ROSTER, Shape.TALLY))
    teams = {team: some for table in rosters for team, some in teams_in(table) if len(some) > 1}
    sheets: dict[str, list[PastGame]] = defaultdict(list)
    for table, some in lines.items():
        if table.shape is Shape.EXPORT:
            sheets[table.sheet] += _exported(some, calendar, reading)
            continue
        entries = list(settled(list(entries_of(table, some, reading, teams)), reading))
        found = list(games_of(entries, calendar, reading))
        if table.guessed and found:
            _confirm(table, *found[0], reading)
        sheets[table.sheet] += _oldest_first(once_a_table(table, found, reading))
    games = sorted(once_a_file(sheets.values(), reading), key=lambda game: game.ended_at)
    if len(games) > cells.MOST_GAMES:
        raise Refusal(cells.TOO_BIG)
    if len({player.who for game in games for player in game.players}) > MOST_NAMES:
        raise Refusal(f"It names over {MOST_NAMES:,} people. Split it, and import each part.")
    _own_up(games, reading)
    return games


def _exported(lines: Sequence[Line], calendar: Calendar, reading: Reading) -> Iterator[PastGame]:
    for line in reading.each(lines):
        try:
            if under(line, "status").casefold() == "rated":
                yield exported_game(line, calendar)
            else:
                reading.skip(line.place, "did not count")
        except (Refusal, EuchreError) as fault:
            reading.fault(line.place, fault)


def _confirm(table: Table, entry: Entry, game: PastGame, reading: Reading) -> None:
    key, choices, line = f"{table.key}:right", {"yes": "Yes"}, entry.line
    proposed = [c for c in table.having(*SCORES) if table.role_key(c) not in reading.answers]
    swappable = table.shape is Shape.SIDES and {c.role for c in proposed} == {*SCORES[:2]}
    swappable |= bool(table.having(Role.BOTH_SCORES)) and entry.winner is None and not entry.ranked
    if swappable or reading.answers.get(key) == SWAPPED:
        choices[SWAPPED] = "No, the other side won"
    reading.ask(
        key,
        f"Have I read {line.where} rightly?",
        choices | {LEAVE_OUT: "These are not games"},
        line.words(),
        f"→ {game.sentence()}",
        "If anything else is wrong, press Columns.",
    )


def _oldest_first(games: list[PastGame]) -> list[PastGame]:
    """Games of one day keep the table's order, which may run backwards."""
    steps = {a.day < b.day for a, b in pairwise(games) if a.day != b.day}
    return games[:: -1 if steps == {False} else 1]


def _own_up(games: Sequence[PastGame], reading: Reading) -> None:
    """To the rows that could not be read."""
    faults = list(dict.fromkeys(reading.faults))
    more = len(faults) - FAULTS_SHOWN
    listed = [f"{place}: {why}" for place, why in faults[:FAULTS_SHOWN]]
    listed += [f"And {more:,} more."] * (more > 0)
    if not games:
        raise Refusal("\n".join(listed) or "It has no games that were played and that count.")
    if faults:
        rows = "1 row" if len(faults) == 1 else f"{len(faults):,} rows"
        rows = rows if all(re.search(r"ow \d+$", place) for place, _ in faults) else "all of it"
        reading.ask(
            f"faults:{len(faults)}",
            f"I cannot read {rows}. Go on with the rest?",
            {"rest": "Go on with the rest"},
            *listed,
            "You can mend the file and import it again later. Only what is new is added.",
        )
