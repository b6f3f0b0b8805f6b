"""Short, seeded versions of the runs in `benchmarks`. They check outcomes, never speed."""

import asyncio

import pytest

from benchmarks import faults, kills, load, resume, soak, spam
from bot.chat.delivery.posts import SHUT_OUT
from tests.wire import saved
from tests.wire.faults import Fault, Mishap
from tests.wire.players import Tally, parties
from tests.wire.process import until


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    monkeypatch.setenv("SEEDED_DEALS", "1")


def missed(run, figures):
    return [target for target, holds in run.TARGETS.items() if not holds(figures)]


async def test_kills_lose_nothing():
    figures = await kills.measure(kills=3, tables=1, nights=1, others=1)
    assert missed(kills, figures) == [], figures


async def test_every_message_converges_after_faults():
    storms = "500+503+429+hung+cut+dropped+duplicates late+dead-token+repost+refused+new-session"
    figures = await faults.measure(storms, tables=8, seconds=4)
    assert missed(faults, figures) == [], figures
    assert figures["resumes"]


async def test_a_channel_that_shuts_the_bot_out_is_left_alone_until_it_is_used(bot):
    discord = bot.discord
    seated = parties(discord, len(SHUT_OUT), Tally())
    await saved.seed_games(bot.database, seated, pace=0, timer=0)
    await bot.start()
    await load.sit_down(seated)
    for party, code in zip(seated, sorted(SHUT_OUT), strict=True):
        await faults.caught_up(bot)
        discord.faults = [Fault(code, ["send"])]
        discord.delete(*faults.tables_of(party))
        await until(lambda code=code: f"Discord's error {code}" in bot.log)
    asked, discord.faults = discord.requests["send"], []
    await asyncio.sleep(1.5)
    assert discord.requests["send"] == asked
    for party in seated:
        await party.catch_up()
        await faults.caught_up(bot)
        assert await faults.wrong_messages(party) == []


async def test_a_post_whose_answer_was_lost_is_neither_doubled_nor_left_stale(bot):
    (party,) = parties(bot.discord, 1, Tally(), size=2, level="club")
    bot.discord.faults = [Fault(Mishap.LOSE_ANSWER, ["send"], times=1)]
    await bot.start()
    await party.slash(party.people[0], "euchre start")
    lobby = await party.wait_for(lambda: party.offering("join:"))
    await party.click(lobby, party.people[1], lobby.buttons("join:")[0])
    await faults.caught_up(bot)
    assert list(party.channel.messages.values()) == [lobby]
    assert f"player{party.people[1]}" in lobby.text


async def test_the_load_run_loses_nothing():
    figures = await load.measure(tables=8, seconds=3)
    assert (figures["lost"], figures["refused"], figures["faults_logged"]) == (0, 0, 0)
    assert figures["moves_made"] > 0 < figures["floor_moves_made"]


async def test_the_load_run_counts_no_refused_move(monkeypatch):
    monkeypatch.setenv("BROKEN_BOT", "refuses-moves")
    figures, _ = await load.measure_ours(tables=2, seconds=1)
    assert figures["refused"] > 0 == figures["moves_made"]


async def test_games_resume():
    figures = await resume.measure(games=80, watch=0)
    assert (figures["open_tables"], figures["moved"]) == (80, True)


async def test_finished_games_leave_no_task_behind():
    figures = await soak.measure(games=6, tables=2, readings=2)
    assert figures["tasks"][1] <= figures["tasks"][0]
    assert [figures[name] for name in ("lost", "misrated", "stalls", "faults_logged")] == [0] * 4
    assert figures["rated_games"] >= 6


async def test_a_spammer_is_told_to_slow_down():
    figures = await spam.measure(tables=3, seconds=0, rate=100)
    assert all(figures[f"{kind}_told"] for kind in spam.FLOODS), figures
    assert figures["faults_logged"] == 0
