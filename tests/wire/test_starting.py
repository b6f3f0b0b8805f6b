"""`euchre-bot run` and `doctor`, as processes."""

import re
import socket
import sqlite3
import sys
from asyncio import create_subprocess_exec
from contextlib import closing

import pytest

from bot.chat.widgets.faces import KEYS
from bot.operation.exits import Exit
from tests.wire import saved
from tests.wire.faults import Fault
from tests.wire.gateway import REFUSED, SILENT
from tests.wire.pages import web_settings
from tests.wire.players import Tally, meanwhile, parties
from tests.wire.process import until
from tests.wire.world import TOKEN


@pytest.mark.parametrize(
    ("settings", "status", "words"),
    [
        ({"DISCORD_TOKEN": ""}, Exit.TOKEN, "There is no DISCORD_TOKEN. To get one, "),
        ({"DISCORD_TOKEN": "wrong"}, Exit.TOKEN, "Discord refused DISCORD_TOKEN"),
        ({"EUCHRE_PACE": "slow"}, Exit.SETTINGS, "EUCHRE_PACE must be a number"),
        ({"EUCHRE_API_URL": "http://{closed}"}, Exit.UNREACHABLE, "Cannot reach Discord at 127."),
        ({"EUCHRE_GATEWAY_URL": "ws://{closed}"}, Exit.UNREACHABLE, "Cannot reach Discord at 127."),
        ({"EUCHRE_DATABASE": "a-file/euchre.db"}, Exit.DATABASE, "Cannot use the database"),
    ],
)
async def test_what_stops_a_start_gets_one_line(bot, settings, status, words):
    (bot.folder / "a-file").touch()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        closed = f"127.0.0.1:{deaf.getsockname()[1]}"
        given = {name: value.format(closed=closed) for name, value in settings.items()}
        found, output = await bot.cli("run", **given)
    assert (found, output[: len(words)], output.count("\n")) == (status, words, 1)
    assert bot.discord.gateway.identifies == 0


async def test_a_first_start_and_a_second(bot):
    discord = bot.discord
    discord.emojis.clear()
    discord.enable_activities()
    (party,) = parties(discord, 1, Tally(), size=2, target=1, level="club")
    del bot.settings["DISCORD_TOKEN"]
    (bot.folder / ".env").write_bytes(f'\ufeffDISCORD_TOKEN="Bot {TOKEN}"\r\n'.encode())
    bot.settings["EUCHRE_LOG_LEVEL"] = "DEBUG"
    status, report = await bot.cli("doctor")
    assert (status, re.findall(r"note (\w+)", report)) == (0, ["commands", "emojis"])
    assert not bot.database.exists()

    await bot.start()
    await until(lambda: len(discord.emojis) == len(KEYS))
    while not party.tally.games:
        await party.move()
    synced = {command["name"] for command in discord.commands}
    assert {"euchre", "leaderboard", "night", "launch"} <= synced
    card = await party.wait_for(lambda: party.offering("last:"))
    asked = discord.click(card, party.people[0], card.buttons("last:")[0])
    await until(lambda: asked.original and "/attachments/" in str(asked.original.components))

    assert await bot.cli("run") == (
        Exit.DATABASE,
        f"Another process is using the database {bot.database}. "
        "The bot may be running in another window. Stop that one first.\n",
    )
    status, copy = await bot.cli("backup")
    status, report = await bot.cli("doctor")
    assert (status, {line[:4] for line in report.splitlines()}) == (0, {"ok  "}), report
    assert await bot.health() | {"tasks": 0, "behind": 0} == {
        **{"status": 200, "ok": True, "connected": True, "saving": True},
        **{"tables": 1, "loaded": 1, "tasks": 0, "behind": 0},
    }
    assert await bot.stop() == 0
    assert not bot.database.with_name("euchre.db-wal").exists()

    assert "oauth2/authorize?client_id=1001" in bot.log
    assert "Game 1 ended" in bot.log
    assert not [secret for secret in (TOKEN, *discord.interactions) if secret in bot.log + report]
    assert not re.search(r"\b[9TJQKA][CDHS]\b|[♣♦♥♠]|Traceback|Unclosed", bot.log)

    bot.database.write_text("damaged" * 100)
    status, report = await bot.cli("doctor")
    assert (status, "euchre-bot restore" in report) == (1, True)
    assert (await bot.cli("restore", copy.strip()))[0] == 0
    await bot.start()
    await party.catch_up()
    await party.move()
    assert (discord.requests["sync"], discord.requests["add_emoji"]) == (1, len(KEYS))

    # The token is reset while the bot runs.
    discord.gateway.token = "another"
    await discord.gateway.close(4004)
    assert await bot.exited() == Exit.TOKEN


async def test_a_crash_loop_is_slowed_but_a_mended_token_is_not(bot):
    bot.settings["DISCORD_TOKEN"] = "wrong"
    for _ in range(3):
        await bot.launch()
        assert await bot.exited() == Exit.TOKEN
    starts = bot.folder / "euchre.db.starts"
    starts.write_text(starts.read_text().replace(", 3, ", ", 9, "))
    await bot.launch()
    await until(lambda: "starts failed, so this start waits" in bot.log)
    assert (await bot.stop(), bot.discord.requests["me"]) == (0, 3)

    bot.settings["DISCORD_TOKEN"] = TOKEN
    await bot.start()
    await until(lambda: not starts.exists())
    assert bot.log.count("this start waits") == 1


async def test_two_shards_play_on_through_a_failed_sync_and_stop_cleanly(bot):
    discord = bot.discord
    discord.gateway.shards = 2
    discord.faults = [Fault(503, ["sync"])]
    first, *_, last = parties(discord, 11, Tally(), size=1, level="club")
    assert {discord.gateway.shard_of(party.channel.guild_id) for party in (first, last)} == {0, 1}
    await bot.start()
    for party in (first, last):
        await party.move()
    assert len(first.tally.moves) == 2
    assert "Commands: " in bot.log

    with meanwhile(party.play() for party in (first, last)):
        await until(lambda: len(first.tally.moves) > 10)
        assert await bot.stop() == 0
    await first.tally.finish(wait=False)
    assert await saved.lost_moves(bot.database, first.tally.moves) == []
    assert bot.faults_logged() == []


async def test_neither_refused_commands_nor_a_socket_closed_before_hello_end_the_bot(bot):
    discord, gateway = bot.discord, bot.discord.gateway
    discord.faults = [Fault(400, ["sync"])]
    (party,) = parties(discord, 1, Tally(), size=1, level="club")
    await bot.start()
    assert "Discord refused the commands" in bot.log
    gateway.mishaps = [REFUSED, SILENT]
    gateway.drop()
    await until(lambda: gateway.identifies == 2 or not bot.running)
    assert (bot.running, gateway.mishaps) == (True, [])
    await party.move()
    assert party.tally.moves


async def test_a_busy_health_port_is_named(bot):
    with socket.create_server(("127.0.0.1", bot.settings["EUCHRE_HEALTH_PORT"])):
        status, output = await bot.cli("run")
    assert status == Exit.SETTINGS
    assert output.splitlines()[-1].endswith("Change EUCHRE_HEALTH_PORT or EUCHRE_HEALTH_HOST.")


async def test_the_doctor_names_each_fault(bot):
    bot.discord.rest.new_application()
    bot.discord.rest.about["interactions_endpoint_url"] = "http://127.0.0.1/elsewhere"
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("CREATE TABLE recipes (name)")
    status, report = await bot.cli(
        "doctor", EUCHRE_PAEC=1, EUCHRE_NGROK_TOKEN="a", **web_settings()
    )
    assert status == Exit.FAILED
    for words in (
        *("Is it EUCHRE_PACE?", "another program", "Clear Interactions Endpoint URL"),
        *("lacks the scope bot", "every permission", "User Install is on", "no description"),
        *("no icon", "euchre-bot setup", "Anyone can invite it", "needs EUCHRE_WEB_URL"),
    ):
        assert words in report
    assert not bot.discord.requests["edit_application"]


@pytest.mark.skipif(sys.platform == "win32", reason="the container runs Linux")
async def test_in_a_container_a_bad_token_waits_and_no_health_port_is_no_fault(bot):
    async def healthy(**settings):
        command = sys.executable, "-m", "bot.cli.is_healthy"
        check = await create_subprocess_exec(
            *command, cwd=bot.folder, env=bot.environment(**settings)
        )
        return await check.wait() == 0

    bot.command.append("--stay")
    bot.settings["DISCORD_TOKEN"] = "wrong"
    await bot.launch()
    await until(lambda: "waits to be stopped" in bot.log)
    assert (await healthy(), await healthy(EUCHRE_HEALTH_PORT=0), bot.running) == (
        False,
        True,
        True,
    )
    assert await bot.stop() == Exit.TOKEN


async def test_a_running_bot_notes_that_it_is_alive_for_the_start_after_a_kill(bot):
    def noted():
        with closing(sqlite3.connect(bot.database)) as connection:
            return connection.execute("SELECT 1 FROM notes WHERE key = 'outages'").fetchall()

    await bot.start()
    await until(noted, 10)
