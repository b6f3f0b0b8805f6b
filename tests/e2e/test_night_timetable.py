"""Nights that run themselves."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.features.nights.manager import NightManager
from db.settings import change_guild_settings
from tests.support.club import buttons_of, parts_of, text_of
from tests.support.nights import Evening

CHICAGO = ZoneInfo("America/Chicago")


@pytest.fixture
async def evening(club):
    await change_guild_settings(
        club.bot.db, club.guild.id, lambda old: replace(old, time_zone=CHICAGO.key)
    )
    return Evening(club)


def listed(club):
    events = club.env.backend.get_guild(club.guild.id).scheduled_events.values()
    return sorted(datetime.fromisoformat(event.scheduled_start_time) for event in events)


async def until(evening, moment, minutes=0):
    await evening.wait(moment.timestamp() + 60 * minutes - evening.club.clock.now())


async def test_a_weekly_night_from_its_first_sign_up_into_summer_time(club, evening):
    organiser, (ann, bob, cat, dan, eve) = evening.organiser, club.people(5)
    day = club.env.now().date().replace(month=3, day=1)
    first = datetime.combine(day, time(19), CHICAGO)
    asked = await organiser.slash(
        club.channel, "night start", when="march 1 7:00", repeat="weekly", format="teams"
    )
    assert club.bot.part(NightManager).running() == []
    (label,) = (label for label in buttons_of(asked) if "7:00 PM" in label)
    told = await organiser.click(asked.response, label=label)
    assert f"<t:{int(first.timestamp())}:F>" in text_of(told)
    assert listed(club) == [first]

    for person in (ann, bob, cat, dan, eve):
        assert "Join" in buttons_of(await person.slash(club.channel, "night join"))
    everyone = [person.id for person in (ann, bob, cat, dan, eve)]
    screen = await evening.manage()
    await organiser.select(screen.response, [ann, dan], custom_id="night-pair:1")
    await until(evening, first, -24 * 60)
    await evening.restart()
    assert evening.calls() == [everyone]
    await until(evening, first, -15)
    await evening.restart()
    assert evening.calls() == [everyone] * 2
    for person in (ann, bob, cat, dan):
        await person.click(evening.board(), label="Check in")
    assert "**5 players** · 4 checked in" in text_of(evening.board("night-leave"))
    await until(evening, first)
    assert sorted(evening.calls()[2:]) == [everyone[:4], [eve.id]]
    await evening.manage("End the night", "End the night")

    # The pairs are remembered, whatever the order of joining. This week is moved, and falls flat.
    for person in (cat, ann, bob, dan):
        await person.slash(club.channel, "night join")
    assert "Cat & Bob\nAnn & Dan" in text_of(evening.board("night-join"))
    # A time alone is on the night's own day, and not today.
    for when in ("March 9 6pm", "8pm"):
        await organiser.submit_modal(await evening.manage("Move it"), {"when": when})
    moved = first + timedelta(8, hours=1)
    assert listed(club) == [first, moved]
    await until(evening, moved, -1)
    await ann.slash(club.channel, "night join")
    await until(evening, moved)
    assert any("1 checked in, and it needs 4" in text_of(m) for m in club.public())

    third = first + timedelta(14)
    assert third.utcoffset() != first.utcoffset()
    assert listed(club) == [first, third]
    await evening.manage("Skip this one", "Skip this one")
    assert listed(club) == [first, third + timedelta(7)]
    await evening.manage("Stop repeating", "Stop repeating")
    await evening.manage("End the night", "End the night")
    assert (club.bot.part(NightManager).running(), listed(club)) == ([], [first])


async def test_every_thursday_repeats_without_being_told_twice(club, evening):
    told = await evening.organiser.slash(club.channel, "night start", when="every thursday 7pm")
    assert "every week" in text_of(told)


async def test_a_bot_that_was_down_at_the_hour_sends_nothing_stale(club, evening):
    hour = datetime.combine(club.env.now().date() + timedelta(3), time(19), CHICAGO)
    club.env.inject_error("POST", "/guilds/*/scheduled-events", status=403, code=50013, times=9)
    await evening.open(4, when=f"{hour:%Y-%m-%d %H:%M}", repeat="every two weeks")
    await evening.restart(down_for=hour.timestamp() + 3600 - club.clock.now())
    assert (evening.calls(), listed(club)) == ([], [])
    assert any("I was offline" in text_of(message) for message in club.public())

    # Back five minutes late: one call, for a start when the check-in has been had in full.
    hour += timedelta(14)
    for person in evening.people:
        await person.click(evening.board("night-join"), label="Join")
    await evening.restart(down_for=hour.timestamp() + 300 - club.clock.now())
    await evening.restart()
    assert len(evening.calls()) == 1
    for person in evening.people:
        await person.click(evening.board("night-check-in"), label="Check in")
    await until(evening, hour, 20.1)
    assert len(evening.tables()) == 1


async def test_a_no_show_is_dropped_until_they_return_and_the_round_is_not_theirs(club, evening):
    await evening.start(4, hands=1)
    (table,) = evening.tables()
    absent = club.whose_turn(evening.people, evening.thread(table))
    while (now := club.table_by_id(table.id)) and not now.game.over:
        if now.seats[now.game.turn].person.id == absent.id:
            await club.env.advance_time(90)
        else:
            waits = lambda t: t.seats[t.game.turn].person.id == absent.id  # noqa: E731
            await evening.play_table(now, until=waits)
    assert [absent.id] in evening.calls()
    assert evening.table_of(absent) is None
    await absent.slash(club.channel, "night join")
    await evening.force_to_the_end()
    rounds = {row["Player"]: row["Rounds"] for row in await evening.sheet()}
    assert rounds == {p.name: "1" if p is absent else "3" for p in evening.people}


@pytest.mark.parametrize("options", [{"when": "march 1 7pm", "repeat": "weekly"}, {}], ids=str)
async def test_the_last_night_can_be_seen_and_corrected_once_the_next_is_open(
    club, evening, options
):
    await evening.open(4, hands=1, **options)
    await evening.manage("Start")
    await evening.force_round()
    await evening.manage("End the night", "End the night")
    if not options:
        await evening.organiser.slash(club.guild.create_text_channel("other"), "night start")
        assert "Final" in await evening.standings()
        await evening.organiser.slash(club.channel, "night start")
    said = await evening.standings(evening.people[0])
    assert "Final" in said and "Ann **(you)**" in said and "Next: " in said
    assert "Round 1" in str(parts_of(await evening.manage("Last night", "Correct a score")))
