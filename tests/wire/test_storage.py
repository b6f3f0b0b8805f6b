"""The real process, when its disk fails or its data is damaged."""

import asyncio
import sqlite3
import sys
from contextlib import closing, suppress

import psutil
import pytest

from bot.operation.exits import Exit
from tests.wire import saved
from tests.wire.players import Tally, parties


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_a_full_disk_refuses_the_move_and_a_damaged_game_is_set_aside(bot):
    tally = Tally()
    damaged, party = parties(bot.discord, 2, tally)
    await saved.seed_games(bot.database, [damaged, party], pace=0)
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as db:
        db.execute("UPDATE table_log SET text = 'play JH' WHERE table_id = 1 AND number = 1")
    await bot.start()
    assert "no game" in (await damaged.slash(damaged.people[0], "euchre hand")).text
    assert "Game 1 is damaged, and was set aside" in bot.log
    assert "JH" not in bot.log

    await party.catch_up()
    panel, (move, *_) = party.turn()
    process = psutil.Process(bot.process.pid)
    roomy = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, roomy[1]))
    refusal = await party.click(panel, panel.viewer, move)
    assert "could not save that, so nothing changed" in refusal.text
    health = await bot.health()
    assert (health["status"], health["saving"], tally.moves) == (503, False, [])

    process.rlimit(psutil.RLIMIT_FSIZE, roomy)
    await party.click(panel, panel.viewer, move)
    assert (await bot.health())["saving"]
    assert await bot.stop() == 0
    assert len(tally.moves) == 1
    assert await saved.lost_moves(bot.database, tally.moves) == []
    # The check itself can fail.
    assert await saved.lost_moves(bot.database, [tally.moves[0]._replace(decision=999)])
    assert "Set aside as damaged: game 1." in (await bot.cli("doctor"))[1]


async def test_other_programs_cost_no_answer_and_no_move(bot):
    tally = Tally()
    seated = parties(bot.discord, 6, tally)
    await saved.seed_games(bot.database, seated, pace=0)
    await bot.start()
    await asyncio.gather(*(party.catch_up() for party in seated))

    async def play(party, after=0):
        await asyncio.sleep(after)
        panel, (move, *_) = party.turn()
        return await party.click(panel, panel.viewer, move)

    with closing(sqlite3.connect(bot.database, isolation_level=None)) as browser:
        browser.execute("BEGIN IMMEDIATE")
        answers = await asyncio.gather(*(play(p, n / 5) for n, p in enumerate(seated)))
    assert all(answer and "has locked my database" in answer.text for answer in answers)
    assert tally.moves == []

    _, copy = await bot.cli("backup")
    lock, restore = bot.database.with_name("euchre.db.lock"), ["restore", copy.strip()]
    for command, made_again in ((restore, False), (["run"], False), (restore, True)):
        with suppress(PermissionError):  # Windows does not let it be deleted.
            lock.unlink(missing_ok=True)
        if made_again:
            lock.touch()
        status, output = await bot.cli(*command)
        assert (status, "Another process is using" in output) == (Exit.DATABASE, True)
    await asyncio.gather(*map(play, seated))
    assert await bot.stop() == 0
    assert len(tally.moves) == len(seated)
    assert await saved.lost_moves(bot.database, tally.moves) == []
