"""`euchre-bot doctor`."""

import argparse
import asyncio

from bot.app import EuchreBot
from bot.core.logs import set_up_logging
from bot.operation.checks import Finding, Verdict, examine
from bot.operation.exits import Exit
from bot.settings import Settings, SettingsError, load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It changes nothing, and is safe while the bot runs."


async def _examine(settings: Settings) -> list[Finding]:
    bot = EuchreBot(settings)
    await bot.load_commands()
    return await examine(settings, bot.tree)


def run(args: argparse.Namespace) -> int:
    try:
        settings = load_settings()
    except SettingsError as error:
        findings = [Finding(Verdict.FAIL, "settings", f"{error} Mend that, and run this again.")]
    else:
        set_up_logging("ERROR", settings.token)
        findings = asyncio.run(_examine(settings))
    for verdict, subject, words in findings:
        print(f"{verdict:5}{subject:10}{words}")
    return Exit.FAILED if any(each.verdict is Verdict.FAIL for each in findings) else Exit.OK
