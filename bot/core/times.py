"""Times as people type them, read in a server's own zone."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dateutil import tz

from bot.core.refusal import Refusal
from bot.core.time_phrases import EXAMPLES, WEEKDAY, Phrase, readings
from bot.core.zones import SPOKEN

LONGEST = 60
FURTHEST = timedelta(days=366)
#: By the weeks between. `repeats` reads them back.
REPEATS = {1: "every week", 2: "every two weeks"}

_STAMP = r"<t:(\d{1,11})(:\w)?>"
_FROM_NOW = re.compile(
    r"in (?:(\d{1,4}(?:[.,]\d\d?)?) ?(?:h|hrs?|hours?))?"
    r"(?: ?(?:and )?(\d{1,4}) ?(?:m|mins?|minutes?))?"
)
_WAITS = (
    (r"\bhalf an hour", "30 min"),
    (r"\b(an?|one)(?= (hour|min))", "1"),
    (r"(\d) (hours? and a half|and a half hours)", r"\1.5 hours"),
    (r"(?<=\dh)(\d\d)$", r"\1m"),
)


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
    return f"{at:%a} {at.day} {at:%b %Y}, {hour_of(moment, zone)} {at:%Z}"


def hour_of(moment: float, zone: ZoneInfo) -> str:
    return f"{datetime.fromtimestamp(moment, zone):%I:%M %p}".removeprefix("0")


def check_length(typed: str) -> None:
    if len(typed) > LONGEST:
        raise Refusal(f"That is too long for a time. {EXAMPLES}")


def rezoned(moment: float, old: ZoneInfo, new: ZoneInfo) -> float:
    """When the new zone's clocks read what the old zone's did."""
    return moment_of(local(moment, old), new)


def repeats(typed: str) -> int:
    """The weeks between, for `thursdays` or `every other thursday`. 0 if it says no such thing."""
    return _take_repeat(Phrase(typed))


def needs_zone(typed: str) -> bool:
    """False for `in 2 hours` and for Discord's timestamps, which are the same everywhere."""
    return _exact(Phrase(typed).rest, 0) is None


def meanings(typed: str, now: float, zone: ZoneInfo, day: float | None = None) -> list[float]:
    """Each time in the coming year that `typed` could mean, soonest first. Never none.

    A time with no day is the next such, or with `day` it is on that moment's day.
    """
    check_length(typed)
    phrase = Phrase(typed)
    _take_repeat(phrase)
    exact = _exact(phrase.rest.strip(" ,"), now)
    found = _on_clocks(phrase, now, zone, day) if exact is None else {exact}
    if max(found) <= now:
        raise Refusal(f"{spelled(max(found), zone)} has already passed. I read times in {zone}.")
    coming = sorted(one for one in found if now < one < now + FURTHEST.total_seconds())
    if not coming:
        raise Refusal("That is more than a year away.")
    return coming


def _take_repeat(phrase: Phrase) -> int:
    if phrase.take(r"\b(every (other( week)?|(two|2) weeks)|fortnightly|bi-?weekly)\b"):
        return 2
    if phrase.take(r"\b((every|each) week|weekly)\b", rf"\b(every|each) (?={WEEKDAY})"):
        return 1
    if phrase.take(r"\b(every|each|daily|monthly)\b"):
        raise Refusal("I can repeat every week or every two weeks, as in “every thursday 7pm”.")
    return int(bool(re.search(r"[a-z]{3}days\b", phrase.rest)))


def _exact(typed: str, now: float) -> float | None:
    if stamp := re.fullmatch(_STAMP, typed):
        return float(stamp[1])
    for pattern, spelling in _WAITS:
        typed = re.sub(pattern, spelling, typed)
    if wait := _FROM_NOW.fullmatch(typed):
        return now + 3600 * float((wait[1] or "0").replace(",", ".")) + 60 * int(wait[2] or 0)
    return None


def _on_clocks(phrase: Phrase, now: float, own: ZoneInfo, day: float | None) -> set[float]:
    zones = _take_zones(phrase, now, own)
    usual = None if day is None else local(day, own).date()
    there = datetime.fromtimestamp(now, zones[0]).replace(tzinfo=None)
    read = [one.replace(tzinfo=zone) for one in readings(phrase, there, usual) for zone in zones]
    if not (real := [one for one in read if tz.datetime_exists(one)]):
        raise Refusal(f"The clocks go forward then in {zones[0]}, so there is no such time.")
    # When the clocks go back, an hour comes twice.
    return {one.replace(fold=fold).timestamp() for one in real for fold in (0, 1)}


def _take_zones(phrase: Phrase, now: float, own: ZoneInfo) -> list[tzinfo]:
    """In July, `EST` may mean New York's clocks, or what it says."""
    if re.search(r"\dt\d", phrase.rest) and phrase.take(r"(?<=\d)z$"):
        return [UTC]
    # Anywhere else, the end of 19:00-21:00 is no offset.
    after = r"(?:(?<=t\d\d:\d\d)|(?<=t\d\d:\d\d:\d\d)|\b(?:utc|gmt) ?)"
    if offset := phrase.take(rf"{after}([+-])(0?\d|1[0-4])(?::?([0-5]\d))?(?![\w:])"):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return [timezone(ahead if offset[1] == "+" else -ahead)]
    seasons = (datetime.fromtimestamp(now, own) + timedelta(days) for days in (0, 182))
    own_names = {f"{season:%Z}".casefold() for season in seasons} - {"gmt"}
    if phrase.take(*(rf"(?<![^ m]){re.escape(name)}(?!\w)" for name in own_names)):
        return [own]
    if named := phrase.take(rf"\b({'|'.join(SPOKEN)})( time)?\b"):
        place, hours = SPOKEN[named[1]]
        literal = [] if hours is None else [timezone(timedelta(hours=hours))]
        return [ZoneInfo(place), *literal]
    return [own]
