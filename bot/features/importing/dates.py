"""A column of dates, however they are spelled. It never guesses between day and month."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo
from enum import StrEnum
from typing import NamedTuple

from dateutil import parser

from bot.core.refusal import Refusal
from euchre.errors import quote

#: Three numbers, of which the first is not a year.
_NUMERIC = re.compile(r"(?<![\d:/.-])(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
#: How a spreadsheet shows a date that has lost its format: as days since this one.
_DAY_ZERO, _SERIAL = datetime(1899, 12, 30), re.compile(r"[2-5]\d{4}([.,]\d+)?")
#: Whatever is left out of a date comes from these, so it shows as a difference.
_DEFAULTS = datetime(2000, 1, 1, 12), datetime(2004, 3, 3, 13)
FIRST_YEAR = 1971


class DateOrder(StrEnum):
    DAY_FIRST = "day first"
    MONTH_FIRST = "month first"


class When(NamedTuple):
    #: Noon, if only the day is known.
    moment: float
    day: date


def order_of(cells: Iterable[tuple[str, str]]) -> DateOrder | None:
    """From where each cell is, and its text. None if it makes no difference."""
    proof: dict[DateOrder | None, str] = {}
    for place, cell in cells:
        if found := _NUMERIC.search(cell):
            first, second = int(found[1]), int(found[3])
            if first != second and min(first, second) <= 12:
                order = DateOrder.DAY_FIRST if first > 12 else None
                order = DateOrder.MONTH_FIRST if second > 12 else order
                proof.setdefault(order, f"{place} has {quote(cell)}")
    doubt = proof.pop(None, None)
    if len(proof) > 1:
        both = " But ".join(f"{seen}, which is {order}." for order, seen in proof.items())
        raise Refusal(f"{both} Write every date the same way.")
    if doubt and not proof:
        raise Refusal(
            f"{doubt}, and nothing shows whether the day or the month comes first. "
            "Import it again, and say which with the dates option."
        )
    return next(iter(proof), None)


def read_date(cell: str, order: DateOrder | None, zone: tzinfo, in_utc: bool) -> When:
    """`zone` is the server's, which says what day it was however the time is written."""
    try:
        written_in = UTC if in_utc else zone
        read = _parsed(cell, order, written_in)
        moment = read.replace(tzinfo=read.tzinfo or written_in).timestamp()
        if read.year >= FIRST_YEAR:
            return When(moment, datetime.fromtimestamp(moment, zone).date())
    except (ValueError, ArithmeticError, OSError):
        pass
    if not cell:
        raise Refusal("It has no date.")
    raise Refusal(f"{quote(cell)} is not a date with a day, a month and a year, as in 2024-03-07.")


def _parsed(cell: str, order: DateOrder | None, zone: tzinfo) -> datetime:
    if _SERIAL.fullmatch(cell):
        days = float(cell.replace(",", "."))
        return _DAY_ZERO + timedelta(seconds=round(86_400 * (days if days % 1 else days + 0.5)))
    if found := _NUMERIC.search(cell):
        day, month = (1, 3) if order is DateOrder.DAY_FIRST else (3, 1)
        # With the month in words, dateutil cannot swap the two to make them fit.
        named = f"{found[day]} {date(2000, int(found[month]), 1):%b} {found[4]}"
        cell = f"{cell[: found.start()]}{named}{cell[found.end() :]}"
    one, other = (
        parser.parse(
            cell,
            default=default,
            dayfirst=bool(found),
            # A name such as EST, with no offset, is taken for the server's own zone.
            tzinfos=lambda _name, offset: zone if offset is None else offset,
        )
        for default in _DEFAULTS
    )
    if one.date() != other.date():
        raise ValueError("Part of the date is missing.")
    return one
