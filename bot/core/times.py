"""Times as people type them, read in a server's own zone."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from dateutil import parser, tz

from bot.core.refusal import Refusal

LONGEST = 60
FURTHEST = timedelta(days=366)
EXAMPLES = "Write it like `thursday 7pm`, `tomorrow 19:30` or `2027-01-14 19:00`."

_STAMP = re.compile(r"<t:(\d{1,11})(:\w)?>")
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
_DAYS = "mon|tue|wed|thu|fri|sat|sun"
_WEEKDAY = re.compile(rf"\b({_DAYS})(s|rs?|[a-z]*days?)\b")
_RELATIVE = re.compile(r"\b(today|tonight|tomorrow|next|this|every)\b")
_CLOCK = re.compile(r"(?<![\d:])(\d{1,2})(:\d\d)*\s*([ap])\.?m?\b|(?<![\d:])(\d{1,2})[:h]\d\d")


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


def meanings(typed: str, now: float, zone: ZoneInfo) -> list[float]:
    """Each time in the coming year that `typed` could mean, soonest first. Never none."""
    if len(typed) > LONGEST:
        raise Refusal(f"That is too long for a time. {EXAMPLES}")
    if stamp := _STAMP.fullmatch(typed.strip()):
        found = {float(stamp[1])}
    else:
        readings = _readings(typed.casefold(), local(now, zone))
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


def _readings(typed: str, now: datetime) -> set[datetime]:
    typed = _WEEKDAY.sub(r"\1", typed)
    typed = re.sub(r"\bnoon\b", "12pm", typed)
    typed = re.sub(r"(?<![\d.])(\d{1,2})\.(\d\d)(?=\s*([ap]m)?\s*$)", r"\1:\2", typed)
    if not _CLOCK.search(typed):
        typed = re.sub(rf"(\b(?:{_DAYS}|today|tonight|tomorrow|at)\s+\d\d?)\s*$", r"\1:00", typed)
    words, clock = _RELATIVE.findall(typed), _CLOCK.search(typed)
    if clock is None:
        raise Refusal(f"I need a time of day there. {EXAMPLES}")
    ahead = next((_DAYS_AHEAD[word] for word in words if word in _DAYS_AHEAD), None)
    today = now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(ahead or 0)
    rest = _RELATIVE.sub(" ", typed)
    # 7:30 may be morning or evening. 07:30 and 19:30 are not in doubt.
    halves = [0, 12] if clock[4] and clock[4][0] != "0" and int(clock[4]) < 12 else [0]
    halves = halves[-1:] if "tonight" in words else halves
    weekday = next(
        (
            day
            for word in re.findall("[a-z]+", rest)
            if (day := parser.parserinfo().weekday(word)) is not None
        ),
        None,
    )
    dated = len(re.findall(r"\d", rest)) > len(re.findall(r"\d", clock[0]))
    readings = set()
    for day_first in (False,) if re.search(r"\d{4}[-/.]", rest) else (False, True):
        read = _parse(rest, today, day_first)
        if read and dated and read.date() < now.date():
            # Unless the year was typed, in which case this changes nothing.
            read = _parse(rest, datetime(now.year + 1, 1, 1), day_first)
        for one in [read + timedelta(hours=half) for half in halves] if read else ():
            if not (dated or one.tzinfo) and one <= now and ahead is None:
                one += timedelta(1 if weekday is None else 7)
            readings.add(one)
            if "next" in words and not dated and one.isocalendar()[1] == now.isocalendar()[1]:
                readings.add(one + timedelta(7))
    if not readings:
        raise Refusal(f"I cannot read that as a time in this server's zone. {EXAMPLES}")
    agreeing = {one for one in readings if weekday in (None, one.weekday())}
    if not agreeing:
        raise Refusal(f"That date is a {min(readings):%A}. Check the day, or leave it out.")
    return agreeing


def _parse(typed: str, default: datetime, day_first: bool) -> datetime | None:
    try:
        read = parser.parse(typed, default=default, dayfirst=day_first)
        read.utcoffset()  # Raises if it is no real offset.
    except (ValueError, OverflowError):
        return None
    return read if 1970 < read.year < 9000 else None
