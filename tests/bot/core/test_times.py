from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.refusal import Refusal
from bot.core.times import meanings, weeks_later

CHICAGO = ZoneInfo("America/Chicago")
#: A Tuesday.
NOW = datetime(2027, 1, 12, 15, 0, tzinfo=CHICAGO).timestamp()


def read(typed):
    found = meanings(typed, NOW, CHICAGO)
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
    ],
)
def test_what_a_time_could_mean(typed, meant):
    assert read(typed) == meant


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
        ("thursday 7pm EST", "server's zone"),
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
