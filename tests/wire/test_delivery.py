"""Messages over a slow and unreliable connection, with discord.py's own retries in play."""

import asyncio

from benchmarks import faults, load
from bot.chat.delivery.errors import PATIENCE
from tests.wire import saved
from tests.wire.faults import Fault, Mishap
from tests.wire.leagues import LeagueParty
from tests.wire.players import Party, Tally, parties
from tests.wire.process import KILL, until


async def seated(bot, count):
    found = parties(bot.discord, count, Tally())
    await saved.seed_games(bot.database, found, pace=0, timer=0)
    await bot.start()
    await load.sit_down(found)
    await faults.caught_up(bot)
    return found


async def test_a_new_panel_and_a_click_on_the_old_leave_exactly_one(bot):
    discord, tables = bot.discord, await seated(bot, 5)
    discord.latency = (0.02, 0.3)

    async def race(party, user):
        old = party.channel.panels[user]
        asking = asyncio.create_task(party.slash(user, "euchre hand"))
        await asyncio.sleep(party.random.uniform(0, 0.5))
        await party.click(old, user, old.labelled("Refresh"))
        await asking

    await asyncio.gather(*(race(party, user) for party in tables for user in party.people))
    await asyncio.sleep(1)
    await faults.caught_up(bot)
    answers = {each.original for each in discord.interactions.values() if each.original}
    left = sorted(panel.viewer for panel in answers if not panel.deleted)
    assert left == [user for party in tables for user in party.people]
    assert bot.faults_logged() == []


async def test_silence_is_given_up_on_but_a_longer_rate_limit_is_waited_out(bot):
    discord, (party,) = bot.discord, await seated(bot, 1)
    discord.faults = [Fault(Mishap.HANG, ["edit_reply"], times=1)]
    discord.rate_limit(PATIENCE + 3)
    written = len(party.channel.writes)
    await party.move()
    await until(lambda: len(party.channel.writes) > written and "Timeout" in bot.log)
    # Several requests may be on their way when the limit falls, but none is sent again under it.
    assert set(discord.turned_away.values()) == {1}
    assert (await bot.health())["behind"]


async def test_a_look_up_given_up_under_a_global_limit_stops_no_later_request(bot):
    discord = bot.discord
    party = Party(discord, discord.add_channel(1), [501, 502, 503], Tally())
    host, guest, late = party.people
    await bot.start()
    await party.slash(host, "euchre start")
    lobby = await party.wait_for(lambda: party.offering("join:"))
    await party.click(lobby, guest, lobby.buttons("join:")[0])
    await faults.caught_up(bot)

    # Only the host may start, so the bot asks whether they have left, and waits a second at most.
    discord.faults = [limit := Fault(Mishap.OVERALL_LIMIT, ["member"], times=1, wait=1.5)]
    await party.click(lobby, guest, lobby.buttons("start:")[0])
    await party.click(lobby, late, lobby.buttons("join:")[0])
    await until(lambda: f"player{late}" in party.offering("join:").text, 15, "the lobby's edit")
    assert limit.struck

    # The quota on edits to an old message is a 429 as well, but is not waited out.
    discord.faults = [quota := Fault(30046, ["edit"])]
    await party.click(lobby, late, lobby.buttons("leave:")[0])
    await until(lambda: party.offering("join:").id != lobby.id, 15, "a new lobby")
    assert quota.struck == 1


async def test_a_kill_at_a_leagues_draw_loses_no_ping_and_repeats_none(bot):
    discord, league = bot.discord, LeagueParty(bot.discord, 1, Tally())
    await league.shorten(bot.database)
    await bot.start()
    await league.organise()
    await league.wait_for(lambda: league.offering("league-start:"))
    # The first messages land unanswered, and the rest never do.
    discord.faults = [Fault(Mishap.LOSE_ANSWER, ["send"], times=3), Fault(Mishap.HANG, ["send"])]
    await league.organise()
    await until(lambda: saved.count(bot.database, "outbox") == 3, 30, "the draw")
    await bot.stop(KILL)

    discord.faults = []
    await bot.start()
    await until(lambda: not saved.count(bot.database, "outbox"), 30, "the pings")
    said = [[one.text for one in thread.messages.values()] for thread in league.threads()]
    assert [str(each).count("Your fixture is open") for each in said] == [1] * 3
