"""`euchre-bot doctor`."""

import argparse
import asyncio
import platform
from collections.abc import Callable
from importlib.metadata import version

import discord

from bot.app import EuchreBot
from bot.cli.arguments import whole_number
from bot.core.logs import set_up_logging
from bot.operation import contact
from bot.operation.checks import examine
from bot.operation.exits import CannotRun, Exit
from bot.operation.findings import FAIL, NOTE, OK, Finding
from bot.operation.self_test import RateLimits, SelfTest
from bot.settings import Settings, SettingsError, load_settings

INTENTS = discord.Intents(guilds=True)
BY_HAND = "Private panels need a person's click: try `/euchre start`, and play a card."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--channel",
        type=whole_number(1, 2**63 - 1),
        metavar="ID",
        help="instead, try each of the bot's calls in that channel, and tidy up afterwards",
    )
    parser.epilog = "It is safe while the bot runs. Without --channel, it changes nothing."


async def _examine(settings: Settings, tell: Callable[[Finding], None]) -> None:
    bot = EuchreBot(settings)
    await bot.load_commands()
    for finding in await examine(settings, bot.tree):
        tell(finding)


async def try_calls(settings: Settings, channel_id: int, tell: Callable[[Finding], None]) -> None:
    versions = [f"{name} {version(name)}" for name in ("euchre-bot", "discord.py")]
    system = f"Python {platform.python_version()} on {platform.system()}"
    tell(Finding(OK, "versions", ", ".join([*versions, system])))
    limits = RateLimits()
    try:
        async with discord.Client(intents=INTENTS, http_trace=limits.trace) as client:
            await contact.log_in(client, settings)
            await SelfTest(client, channel_id, tell).run()
    except CannotRun as error:
        tell(Finding(FAIL, "token" if error.status is Exit.TOKEN else "discord", str(error)))
    else:
        for finding in (*limits.findings(), Finding(NOTE, "by hand", BY_HAND)):
            tell(finding)


def run(args: argparse.Namespace) -> int:
    verdicts = set()

    def tell(finding: Finding) -> None:
        verdicts.add(finding.verdict)
        print(finding, flush=True)

    try:
        settings = load_settings()
    except SettingsError as error:
        tell(Finding(FAIL, "settings", f"{error} Mend that, and run this again."))
    else:
        set_up_logging("ERROR", settings.token)
        channel_id = args.channel
        asyncio.run(
            try_calls(settings, channel_id, tell) if channel_id else _examine(settings, tell)
        )
    return Exit.FAILED if FAIL in verdicts else Exit.OK
