from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.refusal import Refusal
from bot.core.times import meanings, repeats, spelled, weeks_later

CHICAGO = ZoneInfo("America/Chicago")
#: A Tuesday.
NOW = datetime(2027, 1, 12, 15, 0, tzinfo=CHICAGO).timestamp()


def read(typed, now=None, day=None):
    now, day = (at and datetime.fromisoformat(at).replace(tzinfo=CHICAGO) for at in (now, day))
    found = meanings(typed, now.timestamp() if now else NOW, CHICAGO, day and day.timestamp())
    return [f"{datetime.fromtimestamp(one, CHICAGO):%y-%m-%d %H:%M}" for one in found]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("thursday 7pm", ["27-01-14 19:00"]),
        (" Thurs at 7.30 PM ", ["27-01-14 19:30"]),
        ("7pm Thursdays", ["27-01-14 19:00"]),
        ("2027-01-14 19:00", ["27-01-14 19:00"]),
        ("2027-02-03T19:00", ["27-02-03 19:00"]),
        ("2027-01-15T01:00+00:00", ["27-01-14 19:00"]),
        ("<t:1799974800:F>", ["27-01-14 19:00"]),
        ("Thu 14th January, 7 p.m.", ["27-01-14 19:00"]),
        ("19:00 14.01", ["27-01-14 19:00"]),
        ("thursday 19.30", ["27-01-14 19:30"]),
        ("14/1 19:00", ["27-01-14 19:00"]),
        ("tuesday 2pm", ["27-01-19 14:00"]),
        ("2pm", ["27-01-13 14:00"]),
        ("tonight 8", ["27-01-12 20:00"]),
        ("tomorrow noon", ["27-01-13 12:00"]),
        ("jan 5 7pm", ["28-01-05 19:00"]),
        ("7.30pm thursday", ["27-01-14 19:30"]),
        ("thursday @ 730pm!", ["27-01-14 19:30"]),
        ("thursday - 7pm CST", ["27-01-14 19:00"]),
        ("thursday 1900", ["27-01-14 19:00"]),
        ("thursday night at 7", ["27-01-14 19:00"]),
        ("tmrw 9 o'clock in the morning", ["27-01-13 09:00"]),
        ("tonight at 12", ["27-01-13 00:00"]),
        ("12 noon", ["27-01-13 12:00"]),
        ("the 5th at 7pm", ["27-02-05 19:00"]),
        ("in 2 hours", ["27-01-12 17:00"]),
        ("in 45 min", ["27-01-12 15:45"]),
        ("thursday 07:30", ["27-01-14 07:30"]),
        ("thursday 7", ["27-01-14 07:00", "27-01-14 19:00"]),
        ("3/4 7pm", ["27-03-04 19:00", "27-04-03 19:00"]),
        ("thursday 3/4 7pm", ["27-03-04 19:00"]),
        ("next thursday 7pm", ["27-01-14 19:00", "27-01-21 19:00"]),
        ("2027-11-07 01:30", ["27-11-07 01:30", "27-11-07 01:30"]),
        ("7pm EST", ["27-01-12 18:00"]),
        ("thursday 7pm eastern time", ["27-01-14 18:00"]),
        ("thu 7 p.m. PT", ["27-01-14 21:00"]),
        ("thursday 19:00 UTC", ["27-01-14 13:00"]),
        ("thursday 7pm GMT+2", ["27-01-14 11:00"]),
        ("thursday 7pm UTC-5", ["27-01-14 18:00"]),
        ("2027-01-15T01:00:00Z", ["27-01-14 19:00"]),
        ("july 1 7pm EDT", ["27-07-01 18:00"]),
        ("july 1 7pm CST", ["27-07-01 19:00"]),
        ("july 1 7pm EST", ["27-07-01 18:00", "27-07-01 19:00"]),
        ("march 20 7pm uk", ["27-03-20 14:00"]),
        ("8 tonight", ["27-01-12 20:00"]),
        ("tonight 1am", ["27-01-13 01:00"]),
        ("this evening at 7:30", ["27-01-12 19:30"]),
        ("tomorrow afternoon at 2", ["27-01-13 14:00"]),
        ("half past 7 tomorrow evening", ["27-01-13 19:30"]),
        ("day after tomorrow 7pm", ["27-01-14 19:00"]),
        ("midnight", ["27-01-13 00:00"]),
        ("midnight tonight", ["27-01-13 00:00"]),
        ("friday night at midnight", ["27-01-16 00:00"]),
        ("friday midnight", ["27-01-15 00:00", "27-01-16 00:00"]),
        ("friday 12am", ["27-01-15 00:00", "27-01-16 00:00"]),
        ("friday 00:00", ["27-01-15 00:00"]),
        ("friday 24:00", ["27-01-16 00:00"]),
        ("at 12", ["27-01-13 00:00", "27-01-13 12:00"]),
        ("in 1.5 hours", ["27-01-12 16:30"]),
        ("in 1,5 h", ["27-01-12 16:30"]),
        ("in an hour and a half", ["27-01-12 16:30"]),
        ("in half an hour", ["27-01-12 15:30"]),
        ("in 1h30", ["27-01-12 16:30"]),
        ("in 2 hours and 15 minutes", ["27-01-12 17:15"]),
        ("next tuesday 7pm", ["27-01-19 19:00"]),
        ("next monday 7pm", ["27-01-18 19:00"]),
        ("thursday next week 7pm", ["27-01-21 19:00"]),
        ("every other thursday 7pm", ["27-01-14 19:00"]),
        ("Saturday, January 16th, 2027 at 6:30 PM", ["27-01-16 18:30"]),
        ("at 7 jan 14", ["27-01-14 07:00", "27-01-14 19:00"]),
        ("sept 2 19h30", ["27-09-02 19:30"]),
        ("1/14/27 7p", ["27-01-14 19:00"]),
        ("14.01.2027 19.30", ["27-01-14 19:30"]),
        ("the 31st 7pm", ["27-01-31 19:00"]),
    ],
)
def test_what_a_time_could_mean(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("now", "typed", "meant"),
    [
        ("2027-01-12 20:00", "tonight 12am", ["27-01-13 00:00"]),
        ("2027-01-12 20:00", "tonight 12:30", ["27-01-13 00:30"]),
        ("2027-01-12 23:30", "1am EST", ["27-01-13 00:00"]),
        ("2027-01-13 00:30", "tomorrow 7pm", ["27-01-13 19:00", "27-01-14 19:00"]),
        ("2027-01-13 00:30", "tonight 1am", ["27-01-13 01:00", "27-01-14 01:00"]),
        ("2027-01-17 15:00", "next monday 7pm", ["27-01-18 19:00", "27-01-25 19:00"]),
        ("2027-01-31 20:00", "the 30th 7pm", ["27-03-30 19:00"]),
        ("2027-12-30 20:00", "jan 2 7pm", ["28-01-02 19:00"]),
        ("2027-03-13 20:00", "tomorrow 7pm", ["27-03-14 19:00"]),
        ("2027-03-13 20:00", "7pm", ["27-03-14 19:00"]),
        ("2027-03-13 20:00", "in 12 hours", ["27-03-14 09:00"]),
        ("2027-11-06 20:00", "in 12 hours", ["27-11-07 07:00"]),
        ("2027-11-06 20:00", "saturday 7pm", ["27-11-13 19:00"]),
        ("2027-11-06 20:00", "tonight 1:30", ["27-11-07 01:30", "27-11-07 01:30"]),
    ],
)
def test_late_at_night_and_when_the_clocks_change(now, typed, meant):
    assert read(typed, now) == meant


def test_a_night_that_is_weeks_away_may_be_moved_within_its_own_week():
    assert read("8pm", day="2027-02-04 19:00") == ["27-02-04 20:00"]
    assert read("friday 8pm", day="2027-02-04 19:00") == ["27-01-15 20:00", "27-02-05 20:00"]
    assert read("friday 8pm", day="2027-01-14 19:00") == ["27-01-15 20:00"]


@pytest.mark.parametrize(
    ("typed", "weeks"),
    [("thursday 7pm", 0), ("Thursdays 7pm", 1), ("weekly, thu 7pm", 1), ("every other thu 7pm", 2)],
)
def test_how_often_it_repeats(typed, weeks):
    assert repeats(typed) == weeks


@given(
    st.integers(1, 360 * 48),
    st.sampled_from(["America/Chicago", "Europe/London", "Australia/Lord_Howe", "Asia/Kolkata"]),
)
def test_a_time_written_out_can_always_be_had(half_hours, name):
    zone, at = ZoneInfo(name), NOW + timedelta(minutes=30 * half_hours).total_seconds()
    there = datetime.fromtimestamp(at, zone)
    for typed in (spelled(at, zone), f"{there:%Y-%m-%d %H:%M}", f"{there:%B %d %I:%M%p}"):
        assert at in meanings(typed, NOW, zone)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("thursday", "time of day"),
        ("today 2pm", "already passed"),
        ("2026-01-14 19:00", "already passed"),
        ("2029-01-14 19:00", "more than a year"),
        ("friday 14 jan 7pm", "is a Thursday"),
        ("2027-03-14 02:30", "clocks go forward"),
        ("thursday 19:00-21:00", "only the start"),
        ("7pm-9", "only the start"),
        ("7-9pm", "only the start"),
        ("march 7pm", "day of the month"),
        ("tomorrow friday 7pm", "is a Wednesday"),
        ("banana 7pm", "cannot read"),
        ("30 feb 7pm", "cannot read"),
        ("thursday 7pm IST", "cannot read"),
        ("thursday 19:00-2100", "only the start"),
        ("thursday 7 to 9pm", "only the start"),
        ("quarter to 8pm", "cannot read"),
        ("thursday or friday 7pm", "cannot read"),
        ("last thursday 7pm", "cannot read"),
        ("tonight 8am", "cannot read"),
        ("next week 7pm", "cannot read"),
        ("in 2 days at 7pm", "cannot read"),
        ("7 jan 14", "cannot read"),
        ("13pm", "cannot read"),
        ("2nd tuesday 7pm", "date"),
        ("every day 7pm", "every week or every two weeks"),
        ("every 2nd thursday 7pm", "every week or every two weeks"),
        ("7pm " * 30, "too long"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


PIECES = "7pm 19:00 0:00 next tonight mon feb 29 31 0001 9999 / - . +99:00 z utc 12 at ٣ 1e9 in h"


@given(st.lists(st.sampled_from(PIECES.split()), max_size=6), st.sampled_from(["", " "]))
def test_anything_typed_is_a_time_to_come_or_a_refusal(pieces, gap):
    try:
        assert min(meanings(gap.join(pieces), NOW, CHICAGO)) > NOW
    except Refusal as refusal:
        assert str(refusal)


def test_a_week_later_is_the_same_hour_across_summer_time():
    before = datetime(2027, 3, 11, 19, 0, tzinfo=CHICAGO).timestamp()
    assert weeks_later(before, 1, CHICAGO) - before == (7 * 24 - 1) * 3600
