"""Times as people type them, read in a server's own zone."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from dateutil import parser, tz
from dateutil.relativedelta import relativedelta

from bot.core.refusal import Refusal

LONGEST = 60
FURTHEST = timedelta(days=366)
EXAMPLES = "Write it like `thursday 7pm`, `tomorrow 19:30` or `2027-01-14 19:00`."

_STAMP = re.compile(r"<t:(\d{1,11})(:\w)?>")
_FROM_NOW = re.compile(r"in (an?|\d{1,4}) ?(?:(h|hrs?|hours?)|m|mins?|minutes?)")
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
_DAYS = "mon|tue|wed|thu|fri|sat|sun"
_DAY_WORDS = f"{_DAYS}|today|tonight|tomorrow|morning|afternoon|evening|night"
_RELATIVE = re.compile(r"\b(today|tonight|tomorrow|next|morning|afternoon|evening|night)\b")
_WEEKLY = re.compile(rf"\b(every ({_DAYS})|({_DAYS})[a-z]*days\b)")
_CLOCK = re.compile(r"(?<![\d:])(\d{1,2})(:\d\d)*\s*([ap])\.?m?\b|(?<![\d:])(\d{1,2})[:h]\d\d")
#: The library would take the end of 19:00-21:00 for an offset from UTC.
_SPAN = re.compile(
    r"(:\d\d|[ap]m) ?([-\u2013]|to|till|until) ?\d\d?(:|\s*([ap]m|$))|\d-\d\d? ?[ap]m"
)
#: From how people type to what the library reads, in order.
_RESPELLINGS = (
    (rf"\b({_DAYS})(s|rs?|[a-z]*days?)\b", r"\1"),
    (r"\btmrw?\b", "tomorrow"),
    (r"\b(in the|the|this|every)\b|(?<=next) week\b|!", " "),
    (r"@|(?<=[a-z]) +- ", " at "),
    (r"\b(12 ?)?(noon|midday)\b", "12pm"),
    (r"\b(\d\d?) ?(o.?clock|h)\b", r"\1:00"),
    (r"(?<![\d.:/-])(\d\d?)\.?(\d\d)(?= ?[ap]\.?m?\b)", r"\1:\2"),
)
_BARE_HOUR = re.compile(rf"(\b(?:{_DAY_WORDS}|at)\s+\d\d?)(\d\d)?(?=\s*$|\s+(?:{_DAY_WORDS})\b)")


def local(moment: float, zone: ZoneInfo) -> datetime:
    """What the zone's clocks read."""
    return datetime.fromtimestamp(moment, zone).replace(tzinfo=None)


def moment_of(reading: datetime, zone: ZoneInfo) -> float:
    return reading.replace(tzinfo=zone).timestamp()


def weeks_later(moment: float, weeks: int, zone: ZoneInfo) -> float:
    """At the same local hour, whatever the clocks have done in between."""
    return moment_of(local(moment, zone) + timedelta(weeks=weeks), zone)


def spelled(moment: float, zone: ZoneInfo) -> str:
    """For a button or a menu, where Discord's timestamps do not work."""
    at = datetime.fromtimestamp(moment, zone)
    return f"{at:%a} {at.day} {at:%b %Y}, {at.hour % 12 or 12}:{at:%M} {at:%p} {at:%Z}"


def says_weekly(typed: str) -> bool:
    """As `every thursday` and `thursdays` do."""
    return bool(_WEEKLY.search(typed.casefold()))


def meanings(typed: str, now: float, zone: ZoneInfo, day: float | None = None) -> list[float]:
    """Each time in the coming year that `typed` could mean, soonest first. Never none.

    A time with no day is the next such, or with `day` it is on that moment's day.
    """
    if len(typed) > LONGEST:
        raise Refusal(f"That is too long for a time. {EXAMPLES}")
    if stamp := _STAMP.fullmatch(typed.strip()):
        found = {float(stamp[1])}
    elif wait := _FROM_NOW.fullmatch(typed.strip().casefold()):
        found = {now + (int(wait[1]) if wait[1].isdecimal() else 1) * (3600 if wait[2] else 60)}
    else:
        usual_day = None if day is None else local(day, zone)
        readings = _readings(_respelled(typed, now, zone), local(now, zone), usual_day)
        real = [r.replace(tzinfo=r.tzinfo or zone) for r in readings]
        if not (real := [one for one in real if tz.datetime_exists(one)]):
            raise Refusal(f"The clocks go forward then in {zone}, so there is no such time.")
        # When the clocks go back, an hour comes twice.
        found = {one.replace(fold=fold).timestamp() for one in real for fold in (0, 1)}
    if max(found) <= now:
        raise Refusal(f"<t:{int(max(found))}:F> has already passed. I read times in {zone}.")
    coming = sorted(one for one in found if now < one < now + FURTHEST.total_seconds())
    if not coming:
        raise Refusal("That is more than a year away.")
    return coming


def _respelled(typed: str, now: float, zone: ZoneInfo) -> str:
    seasons = (datetime.fromtimestamp(now, zone) + timedelta(days) for days in (0, 182))
    own_names = {f"{season:%Z}".casefold() for season in seasons}
    typed = " ".join(word for word in typed.casefold().split() if word not in own_names)
    for pattern, spelling in _RESPELLINGS:
        typed = re.sub(pattern, spelling, typed)
    if _CLOCK.search(typed):
        return typed
    typed = re.sub(r"(?<![\d.])(\d\d?)\.(\d\d)\s*$", r"\1:\2", typed)
    return _BARE_HOUR.sub(lambda hour: f"{hour[1]}:{hour[2] or '00'}", typed)


def _hours_to_add(hour: str | None, words: set[str]) -> list[int]:
    """7:30 may be morning or evening. 07:30, 19:30 and 7:30pm, with no `hour`, are not in doubt."""
    if hour == "12":
        return [12 if words & {"tonight", "night"} else 0]
    if not hour or hour[0] == "0" or int(hour) > 12 or "morning" in words:
        return [0]
    return [12] if words & {"tonight", "afternoon", "evening", "night"} else [0, 12]


def _readings(typed: str, now: datetime, usual_day: datetime | None) -> set[datetime]:
    words, clock = set(_RELATIVE.findall(typed)), _CLOCK.search(typed)
    if clock is None:
        raise Refusal(f"I need a time of day there. {EXAMPLES}")
    if _SPAN.search(typed) and not re.search(r"\dt\d", typed):
        raise Refusal(f"Give only the start. {EXAMPLES}")
    rest, names = _RELATIVE.sub(" ", typed), parser.parserinfo()
    others = re.findall("[a-z]+", rest)
    weekday = next((day for day in map(names.weekday, others) if day is not None), None)
    dated = len(re.findall(r"\d", rest)) > len(re.findall(r"\d", clock[0]))
    if not dated and any(map(names.month, others)):
        raise Refusal(f"I need the day of the month too. {EXAMPLES}")
    ahead = min((_DAYS_AHEAD[word] for word in words if word in _DAYS_AHEAD), default=None)
    if usual_day and ahead is None and weekday is None and not dated:
        ahead = (usual_day.date() - now.date()).days
    today = datetime(now.year, now.month, now.day) + timedelta(ahead or 0)
    if ahead is not None and weekday not in (None, today.weekday()):
        raise _wrong_day(today)
    readings, halves = set(), _hours_to_add(clock[4], words)
    for day_first in (False,) if re.search(r"\d{4}[-/.]", rest) else (False, True):
        read = _next_date(rest, today, day_first) if dated else _parse(rest, today, day_first)
        for one in [read + timedelta(hours=hours) for hours in halves] if read else ():
            if not (dated or one.tzinfo) and one <= now and ahead is None:
                one += timedelta(1 if weekday is None else 7)
            readings.add(one)
            if "next" in words and not dated and one.isocalendar()[1] == now.isocalendar()[1]:
                readings.add(one + timedelta(7))
    if not readings:
        raise Refusal(f"I cannot read that as a time in this server's zone. {EXAMPLES}")
    agreeing = {one for one in readings if weekday in (None, one.weekday())}
    if not agreeing:
        raise _wrong_day(min(readings))
    return agreeing


def _wrong_day(date: datetime) -> Refusal:
    return Refusal(f"That date is a {date:%A}. Check the day, or leave it out.")


def _next_date(typed: str, today: datetime, day_first: bool) -> datetime | None:
    """A month or a year that was left out is the first in which the date is yet to come."""
    defaults = today, today + relativedelta(months=1), datetime(today.year + 1, 1, 1)
    reads = [read for default in defaults if (read := _parse(typed, default, day_first))]
    return next((r for r in reads if r.date() >= today.date()), reads[0] if reads else None)


def _parse(typed: str, default: datetime, day_first: bool) -> datetime | None:
    try:
        read = parser.parse(typed, default=default, dayfirst=day_first)
        read.utcoffset()  # Raises if it is no real offset.
    except (ValueError, OverflowError):
        return None
    return read if 1970 < read.year < 9000 else None
