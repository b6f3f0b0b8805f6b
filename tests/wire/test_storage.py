"""The real process, when its disk fails or its data is damaged."""

import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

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
