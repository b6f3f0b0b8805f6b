"""A host's first day on Windows, through the launcher. Only scripts/wine runs this."""

import asyncio
import os
import shutil
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.wire import saved
from tests.wire.players import Tally, parties
from tests.wire.process import until
from tests.wire.terminal import CTRL_C, Terminal, terminal
from tests.wire.world import TOKEN

COPY = Path(os.environ["WINE_COPY"])
INSTALLING = 900


@pytest.fixture
def host(bot, monkeypatch):
    monkeypatch.setattr(Terminal, "hesitation", 0.7)  # Wine garbles a key that comes too soon.
    for leftover in (*COPY.glob("euchre.db*"), COPY / ".env"):
        leftover.unlink(missing_ok=True)
    shutil.rmtree(COPY / "backups", ignore_errors=True)
    for name in ("DISCORD_TOKEN", "EUCHRE_DATABASE"):
        del bot.settings[name]
    bot.settings |= {"PYTHONPATH": f"Z:{COPY}/tests/wire/stand_ins", "BROWSER": "python -c 0 %s"}
    bot.database = COPY / "euchre.db"
    yield bot
    kill_the_bot(bot)


def double_click(bot, script="run.cmd", *arguments, **settings):
    path = rf"Z:{COPY}\scripts\{script}".replace("/", "\\")
    return terminal(bot, "wine", "cmd", "/c", "call", path, *arguments, **settings)


def kill_the_bot(bot):
    """Wine's processes leave their parents, so ours are known by the address that we gave them."""
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            ours = process.environ().get("EUCHRE_API_URL") == bot.settings["EUCHRE_API_URL"]
            if ours and process.name() == "python.exe":
                process.kill()


async def test_with_no_python_it_says_where_to_get_one_and_waits(host):
    async with double_click(host, PYTHON="nowhere", WINEPATH="C:") as window:
        await window.sees("https://www.python.org/downloads/")
        await window.answer("Press any key")
        assert await window.exited() == 1


async def test_set_up_play_kill_restart_back_up_and_restore(host):
    discord = host.discord
    discord.rest.new_application()
    async with double_click(host) as window:
        await window.sees("Set it up on Discord", INSTALLING)
        await window.answer("[1]:", "2")
        await window.answer("(it will not show):", TOKEN)
        await window.sees("Waiting for the bot to arrive")
        (party,) = parties(discord, 1, Tally(), size=1, level="club")
        await window.answer("Enter to skip:", "1")
        await window.sees("Everything worked.")
        await window.answer("Enter to skip:")
        await window.answer("Start it now? [Y/n]:")
        await until(lambda: discord.gateway.connected)
        for _ in range(3):
            await party.move()
        assert TOKEN not in window.screen
        async with double_click(host, "run.cmd", "backup") as beside:
            assert await beside.exited() == 0
        await party.move()
        kill_the_bot(host)
        await until(lambda: not discord.gateway.connected)

    # Without cmd, since Wine's dies of Ctrl-C and takes the terminal with it.
    async with terminal(host, "wine", "python", f"Z:{COPY}/scripts/launch.py") as window:
        await until(lambda: discord.gateway.connected)
        await party.catch_up()
        await party.move()
        window.press(CTRL_C)
        # Not `exited`: under Wine, Python may report that it could not wake a loop that was awake.
        assert await asyncio.wait_for(window.process.wait(), 60) == 0
    assert not (COPY / "euchre.db-wal").exists()
    assert await saved.lost_moves(host.database, party.tally.moves) == []

    (backup,) = (COPY / "backups").glob("*manual.db")
    host.database.write_text("damaged" * 100)
    async with double_click(host) as window:
        await window.sees("Cannot use the database")
        await window.answer("Press any key")
        assert await window.exited() != 0
    async with double_click(host, "run.cmd", "restore", rf"backups\{backup.name}") as window:
        assert await window.exited() == 0
    assert await saved.lost_moves(host.database, party.tally.moves[:3]) == []

    async with double_click(host, "setup.cmd") as window:
        await window.sees("The saved token works")
        for question in ("[Y/n]:", "[y/N]:", "Enter to skip:", "Enter to skip:"):
            await window.answer(question)
        await window.answer("Start it now? [Y/n]:", "n")
        await window.answer("Press any key")
        assert await window.exited() == 0

    async with terminal(host, "wine", "python", f"Z:{COPY}/scripts/launch.py", "setup") as window:
        await window.answer("Keep it? [Y/n]:", "n")
        await window.sees("(it will not show):")
        window.press(CTRL_C)
        await asyncio.sleep(1)
        window.press("\r")  # Wine interrupts no program's read of the keyboard.
        await window.sees("Stopped.")
