"""A file's dates, however they are spelled. It never guesses between day and month, or a year."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

from bot.core.refusal import Refusal
from bot.features.importing.reading.model import Reading, day_words
from bot.features.importing.reading.values import DATE
from euchre.errors import quote

#: Two or three numbers, of which the first is not a year in full.
_NUMERIC = re.compile(
    r"(?<![\w:/.+-])(\d\d?)(?:([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)|[-/.](\d\d?)\.?)(?![\d:/-])"
)
_YEAR = re.compile(r"^(?:19|20)\d\d$")
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_WEEKDAY = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|[a-z]{0,3}day)?\b[.,]*", re.I)
#: dateutil takes GMT-5 as POSIX does, for five hours ahead.
_OFFSET = re.compile(r"(?:GMT|UTC) ?([-+−])(\d\d?):?(\d\d)?(?: \(.*\))?", re.IGNORECASE)
#: How a spreadsheet shows a date that has lost its format: as days since this one.
_DAY_ZERO, _SERIAL = datetime(1899, 12, 30), re.compile(r"[2-5]\d{4}([.,]\d+)?")
_EPOCH = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
#: Whatever is left out of a date comes from these, so it shows as a difference.
_DEFAULTS = datetime(2000, 1, 1, 12), datetime(2004, 3, 3, 12)
FIRST_YEAR = 1971
LONGEST = 70
ORDER_KEY = "dates"


class DateOrder(StrEnum):
    DAY_FIRST = "day first"
    MONTH_FIRST = "month first"
    YEAR_FIRST = "year first"


class When(NamedTuple):
    #: Noon, if only the day is known.
    moment: float
    day: date


def _numeric(cell: str) -> re.Match[str] | None:
    found, whole = _NUMERIC.search(cell), DATE.search(cell)
    # Beside a whole date, two numbers are a time.
    return None if found and whole and not (found[4] and whole[1]) else found


def _read_as(found: re.Match[str], order: DateOrder) -> date | None:
    """A missing year is a leap year, and before any that is allowed."""
    first, second, third = found[1], found[3] or found[5], found[4]
    day, month, year = {
        DateOrder.DAY_FIRST: (first, second, third),
        DateOrder.MONTH_FIRST: (second, first, third),
        DateOrder.YEAR_FIRST: (third if len(first) == 2 else None, second, first),
    }[order]
    number = int(year or 1968)
    try:
        century = 0 if number > 99 else 1900 if number > 70 else 2000
        return date(number + century, int(month), int(day or 0))
    except ValueError:
        return None


def _falls_on(found: re.Match[str], day: date | None) -> bool:
    """The weekday that is written beside it, if one is."""
    weekday = found[4] and _WEEKDAY.search(found.string)
    return not (weekday and day) or weekday[0][:3].title() == f"{day:%a}"


def _in_turn(days: Sequence[date | None]) -> bool:
    known = [day for day in days if day]
    return 2 * len(known) > len(days) and sorted(known) in (known, known[::-1])


def _span(days: Iterable[date | None]) -> tuple[timedelta, int]:
    known = [day for day in days if day] or [date.min]
    return max(known) - min(known), -max(known).toordinal()


class Calendar:
    """Reads one file's dates, which must be asked for in the order of its rows."""

    def __init__(self, cells: Sequence[str], reading: Reading, zone: tzinfo, now: float) -> None:
        self._reading, self._zone, self._now = reading, zone, now
        self.today = datetime.fromtimestamp(now, zone).date()
        self._cells = list(dict.fromkeys(cell[:LONGEST] for cell in cells))
        self._order = self._find_order()
        self._swapped = self._was_swapped()
        self._latest: dict[str, date] = {}
        self._parsed = lru_cache(maxsize=None)(self._parse)
        self._years = dict(self._mended_years())

    def _find_order(self) -> DateOrder:
        if given := self._reading.answers.get(ORDER_KEY):
            return DateOrder(given)
        found = [match for cell in self._cells if (match := _numeric(cell))]
        found = [one for one in found if any(_read_as(one, order) for order in DateOrder)]
        days = {order: [_read_as(one, order) for one in found] for order in DateOrder}
        by_year = days.pop(DateOrder.YEAR_FIRST)
        fitting = {order: read for order, read in days.items() if all(read)}
        # One slip can prove the wrong order, which then jumbles dates that ran in turn.
        if not any(map(_in_turn, fitting.values())):
            fitting |= {order: read for order, read in days.items() if fitting and _in_turn(read)}
        # 14/03/24 could be in 2014, but not if that scatters the games or makes them older.
        # Dashes are how the year is put first, so with them only the scattering counts.
        tests = 1 if any(one[2] == "-" for one in found) else 2
        if all(day and day <= self.today for day in by_year) and all(
            _span(by_year)[:tests] <= _span(read)[:tests]
            or any(day and day > self.today for day in read)
            for read in fitting.values()
        ):
            fitting[DateOrder.YEAR_FIRST] = by_year
        by_weekday = {o: read for o, read in fitting.items() if all(map(_falls_on, found, read))}
        fitting = by_weekday or fitting or days
        differing = [
            at for at in range(len(found)) if len({read[at] for read in fitting.values()}) > 1
        ]
        if not differing:
            return next(iter(fitting))
        at = max(differing, key=lambda at: all(read[at] for read in fitting.values()))
        choices = {
            order.value: day_words(day).removesuffix(" 1968") if (day := read[at]) else order.value
            for order, read in fitting.items()
        }
        asked = f"Which date is {quote(found[at][0])}?"
        return DateOrder(self._reading.ask(ORDER_KEY, asked, choices, "I will read all that way."))

    def _was_swapped(self) -> bool:
        """A spreadsheet set for the other order converts 7/3/2024, and leaves 14/3/2024 as text."""
        typed = [match for cell in self._cells if (match := _numeric(cell))]
        converted = [match for cell in self._cells if (match := _ISO.match(cell))]
        telling = [one for one in converted if one[2] != one[3]]
        if (
            not (typed and telling)
            or any(not 0 < int(part) <= 12 for one in converted for part in one.groups()[1:])
            or any(max(int(one[1]), int(one[3] or one[5])) <= 12 for one in typed)
        ):
            return False
        year, month, day = map(int, telling[0].groups())
        year = max(year, 1)
        choices = {"": day_words(date(year, month, day)), "yes": day_words(date(year, day, month))}
        why = "The spreadsheet may have swapped the day and the month wherever it could."
        return bool(self._reading.ask("swapped", f"Which date is {telling[0][0]}?", choices, why))

    def _mended_years(self) -> Iterator[tuple[str, int]]:
        """Of a date that is far from those before and after it, and in their year would fit."""
        parsed = ((one, self._parsed(one, self._zone)) for one in self._reading.each(self._cells))
        days = [(cell, read[0].date()) for cell, read in parsed if read and read[1]]
        for (_, before), (cell, day), (_, after) in zip(days, days[1:], days[2:], strict=False):
            first, last = sorted((before, after))
            for year in {first.year, last.year} - {day.year} if (last - first).days < 90 else ():
                with suppress(ValueError):  # 29 February.
                    if first <= (meant := day.replace(year=year)) <= last:
                        choices = {"yes": day_words(meant), "no": day_words(day)}
                        choices["all no"] = "Keep every year as written"
                        why = f"Rows near it are from {day_words(first)} to {day_words(last)}."
                        asked = f"Which date is {quote(cell)}?"
                        if self._reading.ask_each("stray", cell, asked, choices, why) == "yes":
                            yield cell, year

    def _parse(self, cell: str, zone: tzinfo) -> tuple[datetime, bool] | None:
        """With whether it has a year."""
        with suppress(ValueError, ArithmeticError):
            if _SERIAL.fullmatch(cell):
                days = float(cell.replace(",", "."))
                seconds = round(86_400 * (days if days % 1 else days + 0.5))
                return _DAY_ZERO + timedelta(seconds=seconds), True
            if epoch := _EPOCH.fullmatch(cell):
                return datetime.fromtimestamp(int(epoch[1]), UTC), True
            if self._swapped:
                cell = _ISO.sub(r"\1-\3-\2", cell)
            if _ISO.match(cell) and len(cell) > len("2024-03-07"):
                with suppress(ValueError):  # Many times quicker.
                    return datetime.fromisoformat(cell), True
            cell = _OFFSET.sub(
                lambda m: f" {m[1].replace('−', '-')}{int(m[2]):02}{m[3] or '00'}",
                _WEEKDAY.sub("", cell),
            )
            if found := _numeric(cell):
                if (day := _read_as(found, self._order)) is None:
                    return None
                # With the month in words, dateutil cannot swap the two to make them fit.
                named = f"{day.day} {day:%b} {day.year if found[4] else ''}"
                cell = f"{cell[: found.start()]}{named}{cell[found.end() :]}"
            elif cell.isdigit() and not re.fullmatch(r"(?:19|20)\d{6}", cell):
                return None
            readings = (
                parser.parse(
                    cell,
                    default=default,
                    # A name such as EST, with no offset, is taken for the server's own zone.
                    tzinfos=lambda _name, offset: zone if offset is None else offset,
                )
                for default in _DEFAULTS
            )
            one = next(readings)
            other = one if found and found[4] else next(readings)
            if (one.month, one.day) == (other.month, other.day):
                return one, one.year == other.year
        return None

    def when(self, cell: str, time: str = "", sheet: str = "", in_utc: bool = False) -> When:
        """The server's zone says what day it was, however the time is written."""
        zone, cell = UTC if in_utc else self._zone, cell[:LONGEST]
        within = [match[0] for match in DATE.finditer(cell)]
        parsed = (
            (re.search(r"\d:\d\d|[ap]m", time, re.I) and self._parsed(f"{cell} {time[:20]}", zone))
            or self._parsed(cell, zone)
            or (len(within) == 1 and self._parsed(within[0], zone))  # "Week 2: 14 March 2024"
        )
        with suppress(ValueError, ArithmeticError, OSError):
            if parsed:
                read = parsed[0] if parsed[1] else self._with_year(parsed[0], cell, sheet)
                read = read.replace(year=self._years.get(cell, read.year))
                if not in_utc and f"{read:%H:%M:%S%z}" == "00:00:00+0000":
                    read = read.replace(hour=12, tzinfo=None)  # How a program writes a bare date.
                self._latest[sheet] = read.date()
                moment = read.replace(tzinfo=read.tzinfo or zone).timestamp()
                day = datetime.fromtimestamp(moment, self._zone).date()
                if day > self.today and moment > self._now:
                    raise Refusal(f"{day_words(day)} is in the future.")
                if read.year >= FIRST_YEAR:
                    return When(min(moment, self._now), day)
        raise Refusal(f"{quote(cell)} is not a date such as 2024-03-07.")

    def _with_year(self, read: datetime, cell: str, sheet: str) -> datetime:
        if latest := self._latest.get(sheet):
            # A season runs on from December into January, or back.
            jump = read.month - latest.month
            if abs(jump) <= 3 or abs(jump) >= 9:
                return read.replace(year=latest.year + (jump <= -9) - (jump >= 9))
        last = self.today.year - ((read.month, read.day) > (self.today.month, self.today.day))
        years = {str(year): str(year) for year in range(last, last - 4, -1)}
        asked = f"In what year was {quote(cell)}{f', in {sheet}' * bool(sheet)}?"
        key = f"year:{sheet}:{cell}:{latest}"
        year = self._reading.ask(key, asked, years, typed="The year, as in 2019", like=_YEAR)
        return read.replace(year=int(year))
