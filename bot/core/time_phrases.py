"""What a typed day and time could mean on a wall clock.

Each part is taken out as it is understood, and anything left over is refused. A library would
guess at it instead.
"""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from dateutil.parser import parserinfo

from bot.core.refusal import Refusal

EXAMPLES = "Write it like “thursday 7pm”, “tomorrow 19:30” or “2027-01-14 19:00”."
#: Before this hour it is still last night, to someone who has not been to bed.
DAWN = 5
WEEKDAY = r"(mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|(?:s|nes|rs|ur)?days?)?\b"

_NAMES = parserinfo()
_MONTH = "(?P<month>{})\\b".format("|".join(n.lower() for names in _NAMES.MONTHS for n in names))
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b", r"(?:[, ]+(?P<year>20\d\d)\b)?"
_HOUR = r"(?<![:./])\b(?P<hour>\d\d?)"
_HALF = r"(?P<half>[ap])\.?m?\b"
_CLOCKS = (
    rf"{_HOUR}(?:[:.]?(?P<minute>\d\d))?(?::00)? ?{_HALF}",
    rf"{_HOUR}[:h](?P<minute>\d\d)(?::00)?\b",
    rf"{_HOUR} ?(?:o.?clock|h)\b",
    rf"\bat {_HOUR}(?:\.?(?P<minute>\d[05]))?\b(?![./-]\d)",
    rf"{_HOUR}\.(?P<minute>\d[05])\b(?!.*\d\.\d)",
)
_RESPELLINGS = (
    (r"\b(tmrw?|tomm?orr?ow)\b", "tomorrow"),
    (r"\btoni(ght|te)\b", "today night"),
    (r"\bthis (?=morning|afternoon|evening)", "today "),
    (r"\b(12(:00)? ?)?(noon|midday)\b", "12pm"),
    (r"\b(12(:00)? ?)?midnight\b", "12am"),
    (r"\bhalf past (\d\d?)", r"\1:30"),
    (r"(?<=\d)t(?=\d\d:)", " "),
    (r" ?@ ?", " at "),
)
_FILLER = re.compile(r"\b(at|on|the|this|coming|of|in|from|starting|sharp)\b|[\s,.!-]")
_SPAN = re.compile(r"\d ?([ap]m)? ?([-\u2013]|to|till?|until) ?\d")


class Phrase:
    def __init__(self, typed: str) -> None:
        self.typed = self.rest = " ".join(typed.casefold().split())

    def take(self, *patterns: str) -> re.Match[str] | None:
        """The first of these that is there, which is then no longer there."""
        for pattern in patterns:
            if found := re.search(pattern, self.rest, re.ASCII):
                self.rest = f"{self.rest[: found.start()]} {self.rest[found.end() :]}"
                return found
        return None

    def unreadable(self) -> Refusal:
        return Refusal(f"I cannot read that as a time. {EXAMPLES}")


def readings(phrase: Phrase, now: datetime, usual: date | None) -> set[datetime]:
    """A time with no day is on the `usual` day, or else the next such."""
    for pattern, spelling in _RESPELLINGS:
        phrase.rest = re.sub(pattern, spelling, phrase.rest)
    if phrase.take(rf"\b[1-5](st|nd|rd|th) {WEEKDAY}"):
        raise Refusal(f"Give that day's date. {EXAMPLES}")
    clock = phrase.take(*_CLOCKS)
    dates = _dates(phrase, now.date())
    clock = clock or phrase.take(rf"{_HOUR}(?P<minute>\d\d)?\b")
    ahead = _days_ahead(phrase, now)
    later = phrase.take(r"\bnext( week)?\b")
    named = phrase.take(rf"\b{WEEKDAY}")
    part = phrase.take(r"\b(morning|afternoon|evening|night)s?\b")
    if phrase.take(rf"\b{_MONTH}") and not dates:
        raise Refusal(f"I need the day of the month too. {EXAMPLES}")
    if clock is None:
        raise Refusal(f"I need a time of day there. {EXAMPLES}")
    if _FILLER.sub("", phrase.rest) or (later and not named):
        if _SPAN.search(phrase.typed) and re.search(r"\d", phrase.rest):
            raise Refusal(f"Give only the start. {EXAMPLES}")
        raise phrase.unreadable()
    weekday = _NAMES.weekday(named[1]) if named else None
    times = _times_of_day(clock, part[1] if part else "")
    if not times or (dates and ahead and not dates & ahead):
        raise phrase.unreadable()

    def on(days: set[date], since: timedelta) -> set[datetime]:
        return {datetime.combine(day, time()) + since for day in days}

    if days := (dates & ahead) or dates or ahead:
        if not (agreeing := {day for day in days if weekday in (None, day.weekday())}):
            raise Refusal(f"That date is a {min(days):%A}. Check the day, or leave it out.")
    elif weekday is not None and later:
        agreeing = _next(weekday, now.date(), whole_week=bool(later[1]))
    elif weekday is None and usual:
        agreeing = {usual}
    else:
        fortnight = {now.date() + timedelta(n) for n in range(-1, 8)}
        days = {day for day in fortnight if weekday in (None, day.weekday())}
        found = {min(one for one in on(days, since) if one > now) for since in times}
        # Moving a night that is weeks away to "friday" may well mean the Friday beside it.
        beside = {usual + timedelta(n) for n in range(-3, 4)} if usual else set()
        beside = {day for day in beside if day.weekday() == weekday}
        return found.union(*(on(beside, since) for since in times))
    return set[datetime]().union(*(on(agreeing, since) for since in times))


def _times_of_day(clock: re.Match[str], part: str) -> list[timedelta]:
    """Since the day began. The small hours of a day's night are past 24."""
    said = clock.groupdict()
    hour, minute, half = int(said["hour"]), int(said.get("minute") or 0), said.get("half")
    if minute > 59 or hour > (12 if half else 24):
        return []
    if half:
        hours = [hour % 12 + 12 * (half == "p")]
    elif hour > 12 or (said["hour"][0] == "0" and not part):
        hours = [hour]
    else:
        hours = [hour % 12, hour % 12 + 12]
    if part in ("evening", "night"):
        hours = [h + 24 * (h < DAWN) for h in hours if not DAWN <= h <= 12]
        hours = hours if len(hours) < 2 else [max(hours)] if part == "night" else [min(hours)]
    elif part:
        hours = [h for h in hours if (h < 12) == (part == "morning")]
    elif hour == 12 and 0 in hours:
        # Midnight on Friday is its start to some, and its end to others.
        hours.append(24)
    return [timedelta(hours=h, minutes=minute) for h in hours]


def _days_ahead(phrase: Phrase, now: datetime) -> set[date]:
    if found := phrase.take(r"\b(today|(day after )?tomorrow)\b"):
        ahead = 0 if found[1] == "today" else 2 if found[2] else 1
        return {now.date() + timedelta(ahead - back) for back in {0, now.hour < DAWN}}
    return set()


def _next(weekday: int, today: date, whole_week: bool) -> set[date]:
    """Said of a day that is close, "next" may pass over it. Some weeks begin on Sunday."""
    ahead = (weekday - today.weekday() - 1) % 7 + 1
    if whole_week:
        aheads = {7 + (weekday + n) % 7 - (today.weekday() + n) % 7 for n in (0, 1)}
    else:
        aheads = {ahead, ahead + 7 * (ahead <= 3 or weekday > today.weekday())}
    return {today + timedelta(one) for one in aheads}


def _dates(phrase: Phrase, today: date) -> set[date]:
    """A month or a year that was left out is the first in which the date is yet to come."""
    ways: list[tuple[str | None, int | None, str]]
    if phrase.take(rf"\b\d\d? {_MONTH} \d\d?\b"):
        raise phrase.unreadable()  # Either number could be the hour.
    if found := phrase.take(r"\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)\b"):
        ways = [(found[1], int(found[2]), found[3])]
    elif found := phrase.take(
        rf"\b{_DAY}[ .-]*(of )?{_MONTH}{_YEAR}", rf"\b{_MONTH}\.? (the )?{_DAY}{_YEAR}"
    ):
        ways = [(found["year"], _NAMES.month(found["month"]), found["day"])]
    elif found := phrase.take(r"\b(\d\d?)([-/.])(\d\d?)(?:\2(\d{4}|\d\d))?\b"):
        ways = [(found[4], int(found[1]), found[3]), (found[4], int(found[3]), found[1])]
    elif found := phrase.take(r"\b(\d\d?)(st|nd|rd|th)\b"):
        ways = [(None, None, found[1])]
    else:
        return set()
    dates = set()
    for year, month, day in ways:
        real = []
        for y in [int(year) + 2000 * (len(year) == 2)] if year else [today.year, today.year + 1]:
            for m in range(1, 13) if month is None else [month]:
                with suppress(ValueError):
                    real.append(date(y, m, int(day)))
        dates.update([one for one in real if one >= today][:1] or real[-1:])
    if not dates or not all(1970 < one.year < 9000 for one in dates):
        raise phrase.unreadable()
    return dates
