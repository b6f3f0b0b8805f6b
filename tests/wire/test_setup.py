"""`euchre-bot setup`, in a real terminal."""

import json
import socket
import stat
import sys

import pytest

from bot.chat.delivery.permissions import PERMISSIONS
from bot.operation.exits import Exit
from bot.settings import read_env_file
from tests.wire.faults import Fault
from tests.wire.players import Tally, parties
from tests.wire.process import program, until
from tests.wire.terminal import CTRL_C, CTRL_D, terminal
from tests.wire.world import TOKEN

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="scripts/wine has the terminal")

HIDDEN, PICK = "(it will not show):", "Enter to skip:"
AUTHTOKEN, DOMAIN = "2abc_NotARealAuthtoken", "club.ngrok.invalid"


@pytest.fixture
def host(bot):
    """With no token yet, and a browser that only notes what it is to open."""
    del bot.settings["DISCORD_TOKEN"]
    browser = bot.folder / "browser"
    browser.write_text('#!/bin/sh\necho "$1" >>opened\n')
    browser.chmod(0o700)
    bot.settings |= {"DISPLAY": "none", "BROWSER": browser}
    (bot.folder / "ngrok.json").write_text(json.dumps({"token": AUTHTOKEN, "domain": DOMAIN}))
    return bot


def setting_up(bot, **settings):
    return terminal(bot, *program(), "setup", **settings)


async def to_the_card_table(window):
    await window.answer("Keep it? [Y/n]:")
    await window.answer("Invite it to another server? [y/N]:")
    await window.answer(PICK)
    await window.sees("4 of 4")


async def test_from_nothing_to_a_game_with_the_card_table_and_then_again(host):
    discord, env = host.discord, host.folder / ".env"
    discord.rest.new_application()
    async with setting_up(host) as window:
        await window.sees("Reset Token")
        await window.answer(HIDDEN, TOKEN)
        for change in ("brings the bot", "permissions", "is now off", "description", "an icon"):
            await window.sees(change)
        await window.sees("Anyone can invite it")
        await window.sees("Waiting for the bot to arrive")
        discord.add_channel().name = "general\x1b[2J"
        (party,) = parties(discord, 1, Tally(), size=1, level="club")
        await window.sees("It has joined Card club.")
        await window.sees("1. #general [2J 2. #euchre")
        await window.answer(PICK, "2")
        await window.sees("Everything worked.")
        assert discord.requests["open_thread"] == 2

        await window.answer(PICK, "1")
        await window.sees("carries the card table's traffic")
        await window.sees("1 GB and 20,000 requests")
        await window.answer(HIDDEN, f"ngrok config add-authtoken {AUTHTOKEN}")
        await window.answer("Start it now? [Y/n]:")
        await window.sees(f"ngrok now carries the card table, at https://{DOMAIN}")
        await until(lambda: discord.gateway.connected)
        (welcome,) = party.channel.messages.values()
        assert await discord.click(welcome, 7, welcome.labelled("Start a game")).answered()

        assert stat.S_IMODE(env.stat().st_mode) == 0o600
        saved, edits = env.read_bytes(), discord.requests["edit_application"]
        async with setting_up(host) as again:
            await to_the_card_table(again)
            await again.answer("Keep it so? [Y/n]:")
            await again.sees("The bot is already running.")
            assert await again.exited() == Exit.OK
        assert (env.read_bytes(), discord.requests["edit_application"]) == (saved, edits)
        window.press(CTRL_C)
        assert await window.exited() == Exit.OK

    assert TOKEN not in window.screen and AUTHTOKEN not in window.screen
    portal, invite, ngrok = (host.folder / "opened").read_text().split()
    assert (portal[-13:], "client_id=1001" in invite) == ("/applications", True)
    assert ngrok.endswith("your-authtoken")
    wanted = {"scopes": ["applications.commands", "bot"], "permissions": str(PERMISSIONS.value)}
    about = discord.rest.about
    assert about["integration_types_config"] == {"0": {"oauth2_install_params": wanted}}
    assert about["icon"].startswith("data:image/png") and "/euchre start" in about["description"]


async def test_each_wrong_answer_is_named_and_the_rest_of_the_file_is_kept(host):
    discord, env = host.discord, host.folder / ".env"
    mine = "# café\r\nset discord_token=two words\r\nEUCHRE_BACKUP_KEEP=3\r\nDISCORD_TOKEN=\r\nA=b"
    env.write_text(mine, "utf-16", newline="")
    (host.folder / "ngrok.json").write_text(
        json.dumps({"token": AUTHTOKEN, "domain": DOMAIN, "random": "1234.ngrok.invalid"})
    )
    discord.add_channel()
    discord.rest.about |= {"bot_require_code_grant": True, "bot_public": False, "icon": None}
    discord.faults = [Fault(400, ["edit_application"]), Fault(50013, ["add_event"])]
    async with setting_up(host) as window:
        for wrong, cause in {
            "": "Nothing was pasted.",
            "\x16\x16": "Right-click",
            "123456789012345678": "That is the Application ID.",
            "ab" * 15 + "_Z": "the Client Secret",
            "0f" * 31 + "aa": "That is the Public Key.",
            "https://discord.invalid/a.b.c": "That is a link.",
            TOKEN[:12]: "not a whole token",
            "my token": "spaces",
            TOKEN + "x": "Discord refused that token.",
        }.items():
            await window.answer(HIDDEN, wrong)
            await window.sees(cause)
        assert env.read_text("utf-16") == mine.replace("\r", "")
        await window.answer(HIDDEN, TOKEN * 2)
        await window.sees("It has no icon. Discord refused to change that")
        await window.sees("Turn off Requires OAuth2 Code Grant")
        discord.rest.about["bot_require_code_grant"] = False
        await window.answer("then press Enter:")
        await window.sees("Only the application's owner can invite it")
        await window.answer("[y/N]:", "maybe")
        await window.answer("neither yes nor no. Type y or n. Invite it to another server?", "NO")
        await window.answer(PICK, "2")
        await window.sees("not a number from 1 to 1")
        await window.answer(PICK, "1")
        await window.sees("Allow the bot Create Events there.")

        await window.answer(PICK, "2")
        for wrong, cause in {"http://a.invalid": "Without https", "a b": "a space"}.items():
            await window.answer("go back):", wrong)
            await window.sees(cause)
        await window.answer("go back):")
        await window.answer(PICK, "1")
        await window.answer(HIDDEN, "2abc_Wrong")
        await window.sees("The authtoken is not valid. Your authtoken: [token]: ERR_NGROK_107")
        await window.answer(HIDDEN, AUTHTOKEN)
        await window.sees("That address is not yours to keep.")
        await window.answer("go back):", DOMAIN)
        await window.answer("Start it now? [Y/n]:", "n")
        assert await window.exited() == Exit.OK
    port = read_env_file(env)["EUCHRE_WEB_PORT"]
    assert env.read_bytes().decode().split("\r\n") == [
        *("# café", f"DISCORD_TOKEN={TOKEN}", "EUCHRE_BACKUP_KEEP=3", "A=b"),
        *(f"EUCHRE_WEB_PORT={port}", f"EUCHRE_WEB_URL=https://{DOMAIN}"),
        *(f"EUCHRE_NGROK_TOKEN={AUTHTOKEN}", ""),
    ]


@pytest.mark.parametrize(("stop_at", "key"), [(0, CTRL_C), (0, CTRL_D), (1, CTRL_C), (5, CTRL_C)])
async def test_ctrl_c_ends_it_kindly_and_keeps_what_was_answered(host, stop_at, key):
    steps = [
        (HIDDEN, TOKEN),
        ("to arrive...", None),
        (PICK, ""),
        (PICK, "2"),
        ("go back):", "euchre.example.org/"),
        ("Start it now? [Y/n]:", ""),
    ]
    async with setting_up(host) as window:
        for question, answer in steps[:stop_at]:
            if answer is None:
                await window.sees(question)
                host.discord.add_channel()
            else:
                await window.answer(question, answer)
        await window.sees(steps[stop_at][0])
        window.press(key)
        await window.sees("Stopped.")
        assert await window.exited() == 130
    saved = read_env_file(host.folder / ".env")
    assert saved.get("DISCORD_TOKEN") == (TOKEN if stop_at else None)
    assert saved.get("EUCHRE_WEB_URL") == ("https://euchre.example.org" if stop_at == 5 else None)


async def test_a_reset_token_is_replaced_and_the_card_table_turned_off(host):
    env = host.folder / ".env"
    env.write_text(f"EUCHRE_WEB_PORT=8000\nEUCHRE_NGROK_TOKEN={AUTHTOKEN}\n")
    host.discord.add_channel()
    host.discord.add_channel(guild=2)
    async with setting_up(host, DISCORD_TOKEN="an.old.one") as window:
        await window.sees("It may have been reset.")
        await window.answer(HIDDEN, f'DISCORD_TOKEN="{TOKEN}"')
        await window.sees("DISCORD_TOKEN is also set in the environment")
        await window.answer("[y/N]:")
        await window.answer(f"2. Card club Test it in which? Type its number, or {PICK}")
        await window.answer("Keep it so? [Y/n]:", "n")
        await window.answer(PICK, "3")
        await window.answer("Start it now? [Y/n]:", "n")
        assert await window.exited() == Exit.OK
    assert env.read_text() == f"DISCORD_TOKEN={TOKEN}\n"


async def test_no_network_is_not_blamed_on_the_token(host):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        closed = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        async with setting_up(host, EUCHRE_API_URL=closed) as window:
            await window.answer(HIDDEN, TOKEN)
            await window.sees("Cannot reach Discord")
            await window.sees("Press Enter to try again")
    assert not (host.folder / ".env").exists()
