"""/euchre find, and a lobby's Call players."""

import re
from random import Random

from bot.features.waiting.matchmaker import LOOK_EVERY
from bot.features.waiting.model import ANSWER_WITHIN, CALL_EVERY
from tests.e2e.test_privacy import press, tables_with
from tests.support.club import buttons_of, text_of
from tests.support.daily import latest
from tests.support.places import channel_without


def pings(club, channel=None):
    return [message for message in club.public(channel) if "<@" in text_of(message)]


def pinged(club, channel=None):
    """Whom each ping names, in order."""
    return [list(map(int, re.findall(r"<@(\d+)>", text_of(m)))) for m in pings(club, channel)]


def ids(*people):
    return [person.id for person in people]


async def waiting(club, *people):
    return [one for one in people if "to be called" in text_of(await press(club, one))]


async def test_four_are_called_and_one_who_does_not_answer_gives_way(club):
    ann, bob, cat, dan, eve, fay = club.people(6)
    await fay.slash(club.channel, "euchre find", minutes=5)
    for person in (ann, bob, ann):
        answer = await person.slash(club.channel, "euchre find")
    assert "**3 of 4**" in text_of(answer) and answer.response.ephemeral
    await club.env.advance_time(301)
    await cat.slash(club.channel, "euchre find")
    await club.restart()
    assert club.public() == [] and await waiting(club, ann, bob, cat, fay) == [ann, bob, cat]

    club.env.inject_error("POST", "/channels/*/messages", status=503, times=4)
    for person in (dan, eve):
        await person.slash(club.channel, "euchre find")
    await club.env.advance_time(10)
    assert pinged(club) == [ids(ann, bob, cat, dan)]
    sent = [r.json for r in club.env.http_requests if "<@" in str(r.json) and r.method == "POST"]
    assert list(map(int, sent[-1]["allowed_mentions"]["users"])) == ids(ann, bob, cat, dan)
    for person in (bob, ann, cat):
        await person.click(pings(club)[0], label="Join")
    assert club.table().host_id == bob.id

    # The time for which the bot was down, or cut off, is not held against Dan.
    await club.restart(down_for=ANSWER_WITHIN)
    await club.dispatch("shard_disconnect", 0)
    await club.env.advance_time(2 * ANSWER_WITHIN)
    await club.dispatch("shard_resumed", 0)
    await club.env.advance_time(ANSWER_WITHIN - 5)
    assert await waiting(club, ann, dan, eve) == [dan, eve] and len(pings(club)) == 1
    await club.env.advance_time(5)
    assert await waiting(club, dan, eve) == [eve] and pinged(club)[1:] == [ids(eve)]
    await eve.click(pings(club)[1], label="Not now")
    await fay.slash(club.channel, "euchre find")
    await fay.click(pings(club)[2], label="Join")
    await bob.click(club.table_message(), label="Start")
    assert {person.id for person in club.table().people} == set(ids(ann, bob, cat, fay))
    assert await waiting(club, eve, fay) == pings(club) == []


async def test_a_call_that_was_cut_off_is_not_made_days_later(club):
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    for person in club.people(4):
        await person.slash(club.channel, "euchre find")
    await club.bot.close()
    club.env.backend.faults.clear()
    await club.restart(down_for=2 * 86_400)
    await club.env.advance_time(10)
    assert club.table() and pings(club) == []


async def test_two_who_accept_computers_get_a_lobby_that_both_can_see(club):
    ann, bob, cat = club.people(3)
    boss, staff = (
        club.person("Boss", administrator=True),
        channel_without(club, "staff", "view_channel"),
    )
    await club.start([cat])
    await boss.slash(staff, "euchre find", computers=True)
    await ann.slash(club.channel, "euchre find")
    await bob.slash(club.channel, "euchre find")
    assert club.channel.threads == []

    club.env.inject_error("POST", "/channels/*/threads", status=503)
    await bob.click(latest(club, bob), label="Computers are fine too")
    await club.env.advance_time(LOOK_EVERY)
    (thread,) = club.channel.threads
    assert pinged(club, thread) == [ids(boss, bob)] and club.public(staff) == []
    await club.env.advance_time(ANSWER_WITHIN)
    assert "Nobody who was called came" in text_of(club.table_message(thread))
    assert await waiting(club, ann, bob, boss) == [ann] and pings(club, thread) == []

    # Whoever starts a game with other people is no longer looking for one.
    await club.start([bob, ann], club.guild.create_text_channel("lounge"))
    assert await waiting(club, ann) == []


async def test_call_players_pings_only_those_who_asked_and_not_too_often(club):
    ann, bob, dan = club.people(3)
    zelda = club.person("Zelda")
    await club.seat([ann])
    lobby = club.table_message()
    assert "Nobody who is free" in text_of(await ann.click(lobby, label="Call players"))
    for person in (ann, zelda):
        listed = await person.slash(club.channel, "euchre tables")
        await person.click(listed.response, label="Call me for games")
    await bob.slash(club.channel, "euchre find", minutes=120)
    assert "**Join** the table first" in text_of(await dan.click(lobby, label="Call players"))
    await ann.click(lobby, label="Call players")
    assert pinged(club) == [ids(bob, zelda)] and "3 open seats" in text_of(pings(club)[0])

    await club.restart()
    assert "once in 30 minutes" in text_of(await ann.click(lobby, label="Call players"))
    stopped = await bob.click(pings(club)[0], label="Stop calling me")
    assert "Call me for games" in buttons_of(stopped)
    await club.env.advance_time(CALL_EVERY)
    await club.seat([ann])
    await ann.click(club.table_message(), label="Call players")
    assert pinged(club) == [ids(zelda)]

    await zelda.slash(club.channel, "euchre find")
    assert "2 requests to be called" in text_of(await press(club, zelda))
    assert (
        b"waiting_until" in await (await press(club, zelda, "Export my data")).attachments[0].read()
    )
    await press(club, zelda, "Delete my data", "Delete everything")
    assert await tables_with(club.bot.db, zelda.id) == set()
    await club.bot.erasure.erase_guild(club.guild.id)
    assert await tables_with(club.bot.db, club.guild.id) <= {"guilds", "deadlines"}


async def test_whatever_people_do_no_lobby_is_overcalled_and_nothing_is_left_behind(club):
    source, people, joined = Random(15), club.people(9), 0
    for _ in range(90):
        person, roll = source.choice(people), source.random()
        places = [club.channel, *club.channel.threads]
        calls = [ping for place in places for ping in pings(club, place)[-1:]]
        if roll < 0.5:
            computers, minutes = source.random() < 0.3, source.choice([5, 30])
            await person.slash(club.channel, "euchre find", minutes=minutes, computers=computers)
        elif roll < 0.85 and calls:
            answer = await person.click(
                source.choice(calls), label="Join" if roll < 0.8 else "Not now"
            )
            joined += "You are seated" in text_of(answer)
        else:
            await club.env.advance_time(source.choice([30, 200]))
        for place in (club.channel, *club.channel.threads):
            assert all(len(called) <= 4 and club.table(place) for called in pinged(club, place))
    assert joined > 5 and club.channel.threads
    await club.env.advance_time(2 * 3600)
    assert await waiting(club, *people) == club.tables() == []
    assert all(club.in_discord(thread).thread_metadata.archived for thread in club.channel.threads)


async def test_a_lobby_that_needs_a_fourth_gets_whoever_is_waiting(club):
    ann, bob, cat, dan, eve = club.people(5)
    await bob.slash(club.channel, "euchre find")
    await club.seat([ann, bob])
    assert "You have a seat" in text_of(await bob.slash(club.channel, "euchre find"))
    answer = await dan.slash(club.channel, "euchre find", computers=True)
    assert "**1 of 4**" in text_of(answer) and "**2 open seats**" in text_of(answer)
    assert "Join" in buttons_of(answer) and pinged(club) == []
    lounge = club.guild.create_text_channel("lounge")
    await club.seat([cat], lounge)
    await cat.click(club.table_message(lounge), label="Call players")
    assert pinged(club, lounge) == [ids(dan)]
    await cat.slash(lounge, "euchre leave")

    await cat.click(club.table_message(), label="Join")
    await club.restart()
    await eve.slash(club.channel, "euchre find")
    assert pinged(club) == [ids(dan)] and club.channel.threads == []
    await dan.click(pings(club)[0], label="Join")
    assert [person.id for person in club.table().people] == ids(ann, bob, cat, dan)
    assert await waiting(club, bob, dan, eve) == [eve]
