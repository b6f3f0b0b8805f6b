"""Messages over a slow and unreliable connection, with discord.py's own retries in play."""

import asyncio

from benchmarks import faults, load
from bot.chat.delivery.errors import PATIENCE
from tests.wire import saved
from tests.wire.faults import Fault, Mishap
from tests.wire.players import Tally, parties
from tests.wire.process import until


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
