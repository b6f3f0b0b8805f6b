"""Nobody pays for the time that the bot was away."""

import pytest

from tests.support import daily
from tests.support.club import text_of
from tests.support.leagues import Season
from tests.support.nights import Evening

HOUR, DAY = 3600, 86_400


async def stopped(club, seconds):
    await club.restart(down_for=seconds)


async def cut_off(club, seconds):
    await club.dispatch("shard_disconnect", 0)
    await club.env.advance_time(seconds)
    await club.dispatch("shard_resumed", 0)


@pytest.mark.parametrize("away", [stopped, cut_off])
async def test_a_fixture_gets_back_its_last_twelve_hours(club, away):
    season = Season(club)
    created = await season.create(playoffs=0)
    await season.enter(2)
    await club.force_click(season.organiser, created.response, "league-start:1")
    thread = await season.thread_of(0)
    await season.wait(7 * DAY - 12 * HOUR)
    await away(club, DAY)
    await club.restart()  # It is given back once.
    assert sum("I was offline" in text_of(m) for m in club.public(thread)) == 1
    await season.wait(11.9 * HOUR)
    assert await season.open_fixtures() == [0]
    await season.wait(0.2 * HOUR)
    assert await season.open_fixtures() == []


@pytest.mark.parametrize("away", [stopped, cut_off])
async def test_a_night_does_not_start_without_those_who_could_not_check_in(club, away):
    evening = Evening(club)
    await evening.open(5, when="in 20 minutes")
    await evening.wait(6 * 60)
    for person in evening.people[:4]:
        await person.click(evening.board("night-leave"), label="Check in")
    await away(club, 13 * 60)
    await evening.wait(2 * 60)
    assert evening.tables() == [] and len(evening.calls()) == 2
    await evening.people[4].click(evening.board("night-leave"), label="Check in")
    await evening.wait(13 * 60)
    assert all(map(evening.table_of, evening.people))


async def test_a_sign_up_does_not_lapse_while_nobody_could_start_it(club):
    evening = Evening(club)
    await evening.open(4)
    await evening.restart(down_for=15 * DAY)
    await evening.organiser.click(evening.board(), label="Start")
    assert len(evening.tables()) == 1


async def test_a_daily_attempt_and_its_streak_outlast_an_outage(club):
    (ann,) = club.people(1)
    await daily.go_to(club, 23, 30)
    await daily.play(club, ann, moves=1)
    begun = daily.attempt_of(club, ann).id
    await club.restart(down_for=DAY + 9 * HOUR)
    await club.env.advance_time(HOUR / 2)
    assert daily.attempt_of(club, ann).id == begun
    await daily.finish(club, ann)
    assert "2-day streak" in text_of(await daily.finish_unseen(club, ann))


async def test_a_league_is_not_drawn_without_those_who_could_not_join(club):
    season = Season(club)
    await season.pick(await season.create(starts="in 10 hours"), "league-zone", "UTC in 10 hours")
    await season.enter(2)
    await season.restart(down_for=12 * HOUR)
    assert "I was offline" in text_of(season.board("league-"))
    eve, fay = club.person("Eve"), club.person("Fay")
    await eve.slash(club.channel, "league join", partner=fay)
    await season.wait(10.1 * HOUR)
    assert len((await season.league()).teams) == 3
    await season.wait(6.9 * DAY)
    assert 0 in await season.open_fixtures()


async def test_a_deadline_that_passed_before_outages_were_recorded_forfeits_nothing(club):
    season = Season(club)
    created = await season.create(playoffs=0)
    await season.enter(2)
    await club.force_click(season.organiser, created.response, "league-start:1")
    await season.wait(6.5 * DAY)
    await club.bot.close()
    club.sql("DELETE FROM notes WHERE key = 'outages'")  # As an older release leaves it.
    await season.restart(down_for=DAY)
    await season.wait(23 * HOUR)
    assert await season.open_fixtures() == [0]
