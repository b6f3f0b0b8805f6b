"""What was promised is delivered: pings outlast a restart, and go where Discord will take them."""

from dataclasses import replace
from functools import partial

import pytest

from bot.core.retry import LONGEST_WAIT
from bot.features.leagues.rules.fixtures import READY_SECONDS
from db.settings import change_guild_settings
from tests.support.club import buttons_of, open_club, text_of
from tests.support.leagues import Season
from tests.support.nights import Evening

SEND = "POST", "/channels/*/messages"


@pytest.fixture
async def season(club):
    season = Season(club)
    await season.create(weeks=1, playoffs=2)
    await season.enter(3)
    return season


async def start(season):
    await season.organiser.click(season.board("league-"), label="Start")


async def restart_and_recover(club, down_for=0):
    await club.bot.close()
    club.env.backend.faults.clear()
    await club.restart(down_for)
    await club.env.advance_time(1)


async def test_a_draws_pings_outlast_a_restart_while_discord_is_failing(club, season):
    club.env.inject_error(*SEND, status=503, times=None)
    await start(season)
    await club.env.advance_time(3600)
    assert [season.calls(thread) for thread in club.channel.threads] == [[]] * 3
    await restart_and_recover(club)
    await club.restart()
    for index in range(3):
        four = sorted(person.id for person in await season.four(index))
        assert season.calls(await season.thread_of(index)) == [four]


async def test_a_ping_that_is_no_longer_true_is_not_sent(club, season):
    await start(season)
    thread, (ann, *_) = await season.thread_of(0), await season.four(0)
    club.env.inject_error(*SEND, status=503, times=None)
    await ann.click(await season.card(0), label="Ready")
    await restart_and_recover(club, down_for=READY_SECONDS)
    said = " ".join(map(text_of, thread.history()))
    assert "I was offline" in said and "is ready to play" not in said


async def test_an_erased_name_leaves_waiting_pings_and_threads_titles(club):
    season, people = Season(club), club.people(6)
    await season.create(weeks=1, playoffs=2)
    season.people = people
    for one, other in zip(people[::2], people[1::2], strict=True):
        await one.slash(club.channel, "league join", partner=other)
    await start(season)
    thread, (gone, *others) = await season.thread_of(0), await season.four(0)
    assert gone.name in thread.name
    club.env.inject_error(*SEND, status=503, times=None)
    await gone.click(await season.card(0), label="Ready")
    asked = await gone.slash(club.channel, "privacy")
    for _ in range(2):
        (label,) = (one for one in buttons_of(asked) if "elete" in one)
        asked = await gone.click(asked.response, label=label)

    await restart_and_recover(club)
    assert sorted(person.id for person in others) in season.calls(thread)
    for one in club.channel.threads:
        assert gone.name not in " ".join([one.name, *map(text_of, one.history())])


async def test_a_refused_name_gets_a_plain_one_and_no_title_mentions_anyone(club, season):
    await season.people[0].slash(club.channel, "league join", name="@everyone")
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=200001)
    await start(season)
    plain, *rest = (thread.name for thread in club.channel.threads)
    assert (plain, len(rest)) == ("Fixture 1 · league 1", 2)
    assert "everyone" in str(rest) and "@" not in str(rest)
    assert "⚠️" not in text_of(season.board("league-"))


async def test_the_board_says_when_even_a_plain_name_is_refused(club, season):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=20031, times=None)
    await start(season)
    assert "AutoMod" in text_of(season.board("league-"))
    club.env.backend.faults.clear()
    await club.env.advance_time(LONGEST_WAIT)
    assert len(club.channel.threads) == 3


async def test_an_old_sign_up_is_edited_in_place_until_discord_refuses(club, season):
    pinned = season.board("league-").id
    await season.wait(86_400)
    await club.person("Late").slash(club.channel, "league join")
    assert (season.board("league-").id, "Late" in text_of(season.board("league-"))) == (
        pinned,
        True,
    )

    club.env.inject_error("PATCH", "/channels/*/messages/*", status=429, code=30046)
    await club.person("Later").slash(club.channel, "league join")
    (board,) = club.public()
    assert board.id != pinned and "Later" in text_of(board)


async def test_a_night_that_could_not_be_listed_says_so_until_it_is(club):
    await change_guild_settings(club.bot.db, club.guild.id, partial(replace, zone_chosen=True))
    evening, events = Evening(club), club.env.backend.get_guild(club.guild.id).scheduled_events
    club.env.inject_error("POST", "/guilds/*/scheduled-events", status=403, code=50013, times=None)
    await evening.open(1, when="march 1 7pm")
    assert ("**Create Events**" in text_of(evening.board()), len(events)) == (True, 0)
    club.env.backend.faults.clear()
    await evening.join(club.person("Late"))
    assert ("**Create Events**" in text_of(evening.board()), len(events)) == (False, 1)


def away_mentions(club):
    return [said for said in map(text_of, club.public()) if "you were away" in said]


async def test_being_away_is_told_after_a_restart_and_only_while_it_is_true(club):
    ann, _ = people = club.people(2)
    await club.start(people)
    club.env.inject_error(*SEND, status=503, times=None)
    for _ in range(2):
        await club.play(people, until=lambda table: table.game.turn == table.seat_of(ann.id))
        await club.env.advance_time(90)
    await restart_and_recover(club)
    assert away_mentions(club) == [f"<@{ann.id}>, you were away, so a computer is playing for you."]

    mention = next(one for one in club.public() if "you were away" in text_of(one))
    await ann.click(mention, custom_id=f"back:{club.table().id}")
    assert away_mentions(club) == []


async def test_an_invitation_goes_once_it_is_answered(club):
    ann, bob, cat, dan = people = club.people(4)
    await club.play_game(people, target=1)
    await bob.click(club.table_message(), label="Rematch")

    def invitations():
        return [one for one in club.public() if "rematch is waiting" in text_of(one)]

    (first,) = invitations()
    await ann.click(first, label="Join")
    await cat.click(first, label="Not this time")
    (invitation,) = invitations()
    assert invitation.id == first.id and text_of(invitation).startswith(f"<@{dan.id}>, a rematch")
    await dan.click(invitation, label="Join")
    assert invitations() == []


async def test_an_error_after_a_public_defer_is_private(tmp_path):
    with pytest.raises(ExceptionGroup, match="1 error"):  # SimCord's report of that error.
        async with open_club(tmp_path / "euchre.db") as club:
            ann, *_ = people = club.people(4)
            await club.play_game(people)
            before = len(club.public())
            club.env.inject_error("PATCH", "/webhooks/*", status=400, code=40005)
            await ann.slash(club.channel, "stats", share=True)
            assert len(club.public()) == before
            assert "went wrong" in text_of(club.channel.history(viewer=ann)[-1])
