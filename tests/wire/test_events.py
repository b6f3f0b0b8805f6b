"""Nights and leagues in the real process."""

from tests.wire import saved
from tests.wire.leagues import GAMES_A_LEAGUE, LeagueParty, leagues_running, leagues_wrong
from tests.wire.nights import NightParty
from tests.wire.players import Tally, meanwhile
from tests.wire.process import until


async def test_private_tables_are_filled_and_a_league_is_played_by_its_buttons(bot):
    discord = bot.discord
    # Discord's documentation leaves open whether a thread's creator is exempt.
    discord.closed_threads_refuse_the_bot = True
    night, league = NightParty(discord, 1, Tally(), "duplicate"), LeagueParty(discord, 2, Tally())
    await league.shorten(bot.database)
    league.patience = 2
    await bot.start()

    await night.slash(night.people[0], "night start", **night.options)
    await night.wait_for(lambda: night.offering("night-start:"))
    await night.organise()
    await night.wait_for(lambda: sum(not one.invitable for one in discord.channels.values()) == 2)
    threads = [one for one in discord.channels.values() if one.parent_id == night.channel.id]
    assert [(len(one.members), one.invitable) for one in threads] == [(4, False)] * 2
    assert set.union(*(one.members for one in threads)) == set(night.people)

    with meanwhile([league.play()]):
        await until(lambda: leagues_running(bot.database), 30, "a league")
        league.again = False
        await until(lambda: not leagues_running(bot.database), 60, "the league's end")
    assert (leagues_wrong(bot.database), saved.count(bot.database, "games")) == (0, GAMES_A_LEAGUE)
    assert any("won League" in message.text for message in league.channel.messages.values())
    assert bot.faults_logged() == []
