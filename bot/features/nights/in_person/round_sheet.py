"""A whole round as lines of text, since a form in Discord has only five boxes."""

import re
from collections.abc import Sequence

from bot.core.names import spelling_of
from bot.core.refusal import Refusal
from bot.features.nights.in_person.scores import Entry
from bot.features.nights.in_person.views import Table

_TABLE = r"(?:table|t)? ?([0-9]{1,2})"
_SCORE = r"([0-9]{1,3})(?: ?[-–—−:,/] ?| to | )([0-9]{1,3})(?:[ ,;]+(\D.*))?"
_WRITTEN = re.compile(rf"{_TABLE}\b.*= ?(.*)", re.IGNORECASE)
_BARE = re.compile(rf"{_TABLE}(?:[.:)] ?| )({_SCORE})", re.IGNORECASE)
_LONERS = re.compile(r"(.+?)(?: [x×]?([0-9]))?")
LETTERS = 14


def blank(tables: Sequence[Table]) -> str:
    def pair(table: Table, side: int) -> str:
        return " & ".join(name[:LETTERS] for name in table.side(side))

    return "\n".join(f"{one.number}. {pair(one, 0)} v {pair(one, 1)} = " for one in tables)


def read(typed: str, tables: Sequence[Table], loners: bool) -> tuple[list[Entry], list[str]]:
    """The entries, and what is wrong with each line that gave none."""
    by_number = {str(one.number): one for one in tables}
    found: dict[str, set[Entry]] = {}
    faults, waiting = [], None
    for line in filter(None, (" ".join(one.split()) for one in typed.splitlines())):
        if waiting and re.fullmatch(_SCORE, line):  # On the line below its table's.
            number, score = waiting, line
        elif match := _WRITTEN.fullmatch(line) or _BARE.fullmatch(line):
            number, score = match[1], match[2]
        else:
            faults.append(f"“{line[:60]}” does not give a table and its score, as 3 = 10-6 does.")
            continue
        waiting = None if score else number
        try:
            if number not in by_number:
                raise Refusal("there is no such table.")
            if score:
                found.setdefault(number, set()).add(_entry(by_number[number], score, loners))
        except Refusal as fault:
            faults.append(f"Table {number}, “{score[:40]}”: {fault}")
    faults += [f"Table {number} has two scores." for number, some in found.items() if len(some) > 1]
    return [min(some) for some in found.values() if len(some) == 1], faults


def _entry(table: Table, typed: str, loners: bool) -> Entry:
    if not (match := re.fullmatch(_SCORE, typed)):
        raise Refusal("a score is two numbers, such as 10-6.")
    if match[3] and not loners:
        raise Refusal("loners are not being counted, so give only the two numbers.")
    made = [0] * 4
    for part in (match[3] or "").split(","):
        if named := _LONERS.fullmatch(part.strip()):
            if whole := _seats_of(table, named[0], exactly=True):
                seats, number = whole, 1
            else:
                seats = _seats_of(table, named[1], exactly=True) or _seats_of(table, named[1])
                number = int(named[2] or 1)
            if len(seats) != 1:
                raise Refusal(f"I cannot tell which of the four “{named[1][:20]}” is.")
            made[seats[0]] += number
    return Entry(table.game_id, (int(match[1]), int(match[2])), tuple(made))


def _seats_of(table: Table, typed: str, exactly: bool = False) -> list[int]:
    start, names = spelling_of(typed), map(spelling_of, table.names)
    return [s for s, name in enumerate(names) if (name if exactly else name[: len(start)]) == start]
