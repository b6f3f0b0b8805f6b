"""Time is the server's."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from db.settings import change_guild_settings
from tests.support.club import text_of
from tests.support.leagues import Season
from tests.support.nights import Evening

CHICAGO, LONDON = ZoneInfo("America/Chicago"), ZoneInfo("Europe/London")


def stamp(*when, zone=CHICAGO):
    return f"<t:{int(datetime(*when, tzinfo=zone).timestamp())}:F>"


async def until(evening, moment):
    await evening.wait(moment.timestamp() - evening.club.clock.now())


async def set_zone(club, name):
    admin = club.person("Admin", manage_guild=True)
    await admin.slash(club.channel, "euchre-admin settings", time_zone=name)
    return admin


async def set_zone_as_released(club, name):
    await change_guild_settings(club.bot.db, club.guild.id, lambda s: replace(s, time_zone=name))
    await club.restart()


async def test_the_first_night_asks_for_the_zone_and_a_change_moves_what_repeats(club):
    evening = Evening(club)
    start = lambda when, where: evening.organiser.slash(where, "night start", when=when)  # noqa: E731
    asked = await start("every thursday jan 8 7pm", club.channel)
    assert "Which time zone" in text_of(asked) and club.public() == []
    told = await evening.pick(asked, "night-zone", "America/Chicago every thursday jan 8 7pm")
    assert stamp(2026, 1, 8, 19) in text_of(told) and "every week" in text_of(told)
    other = club.guild.create_text_channel("other")
    assert stamp(2026, 1, 9, 19) in text_of(await start("jan 9 7pm", other))

    await set_zone(club, "London")
    assert stamp(2026, 1, 8, 19, zone=LONDON) in text_of(evening.board())
    assert stamp(2026, 1, 9, 19) in text_of(club.public(other)[-1])
    await evening.manage("Skip this one", "Skip this one")
    assert stamp(2026, 1, 15, 19, zone=LONDON) in text_of(evening.board("night-join"))
    await set_zone_as_released(club, CHICAGO.key)
    assert stamp(2026, 1, 15, 19) in text_of(evening.board("night-join"))


async def test_a_leagues_coming_weeks_follow_the_zone(club):
    season = Season(club)
    asked = await season.create(starts="jan 5 6pm")
    await season.pick(asked, "league-zone", "Europe/London jan 5 6pm")
    await season.enter(4)
    await until(season, datetime(2026, 1, 5, 18, tzinfo=LONDON))
    await set_zone(club, "Chicago")
    assert stamp(2026, 1, 12, 18) in text_of(await season.card(0))
    await until(season, datetime(2026, 1, 12, 17, 59, tzinfo=CHICAGO))
    assert await season.open_fixtures() == [0, 1]
    await season.wait(90)
    assert await season.open_fixtures() == [2, 3]


async def test_a_picked_suggestion_repeats_as_the_typed_words_do(club):
    await set_zone(club, "Chicago")
    organiser = Evening(club).organiser
    (offer,) = await organiser.autocomplete(club.channel, "night start", "when", "every thu 7pm")
    assert "every week" in offer["name"]
    told = await organiser.slash(club.channel, "night start", when=offer["value"])
    assert stamp(2026, 1, 1, 19) in text_of(told) and "every week" in text_of(told)


async def test_any_coming_date_can_be_skipped_and_held_again(club):
    await set_zone(club, "Chicago")
    evening = Evening(club)
    await evening.open(0, when="jan 8 7pm", repeat="weekly")
    screen = await evening.manage("Change a date")
    for value in ("2026-01-22 1", "2026-01-15 1", "2026-01-29 1", "2026-01-15 0"):
        screen = await evening.pick(screen, "night-date", value)
    screen = await evening.organiser.click(screen.response, label="Later")
    await evening.pick(screen, "night-date", "2026-12-24 1")
    await evening.restart()
    assert "No night on 22 Jan, 29 Jan, 24 Dec" in text_of(evening.board())
    for day in (datetime(2026, 1, 15), datetime(2026, 1, 15) + timedelta(weeks=3)):
        await evening.manage("Skip this one", "Skip this one")
        assert stamp(2026, day.month, day.day, 19) in text_of(evening.board("night-join"))
    assert "No night on 24 Dec" in text_of(evening.board("night-join"))


async def test_the_evening_of_31_january_in_chicago_is_in_january(club):
    ann, bob = club.people(2)
    await until(Evening(club), datetime(2026, 2, 1, 2, tzinfo=UTC))
    await club.play_game([ann])

    async def this_month():
        said = text_of(await bob.slash(club.channel, "leaderboard", period="month"))
        return "January 2026" in said, "Ann" in said

    assert await this_month() == (False, True)
    await set_zone_as_released(club, CHICAGO.key)
    assert await this_month() == (True, True)
    await club.play_game([bob])
    assert "Bob" in text_of(await ann.slash(club.channel, "leaderboard", period="month"))
    await club.env.advance_time(5 * 3600)
    assert await this_month() == (False, False)
    admin = await set_zone(club, "London")
    assert await this_month() == (False, True)

    await set_zone(club, "Chicago")
    await admin.slash(club.channel, "euchre-admin export")
    files = club.channel.history(viewer=admin)[-1].attachments
    games = (await files[1].read()).decode("utf-8-sig").splitlines()
    assert games[0].endswith(",ended (America/Chicago)") and ",2026-01-31 20:0" in games[1]
