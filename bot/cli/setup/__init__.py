"""`euchre-bot setup`: a few questions, from nothing to a running bot. Each is saved as it comes."""

import argparse
import asyncio
import sys

from bot.cli import run as running
from bot.cli.hosting import with_settings
from bot.cli.setup import asking, server
from bot.cli.setup.asking import heading, say
from bot.cli.setup.bot_token import get_token
from bot.cli.setup.card_table import offer_card_table
from bot.cli.setup.portal import set_application
from bot.core.logs import set_up_logging
from bot.settings import RUN_SETUP, Settings
from db.files import InUse, check_closed

#: A wrong value of one of these does not stop set-up, which asks for it again.
ASKED = ("DISCORD_TOKEN", "EUCHRE_NGROK_TOKEN", "EUCHRE_WEB_URL")
INTERRUPTED = 130
LAUNCH = r"double-click scripts\run.cmd" if sys.platform == "win32" else "run `scripts/run`"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It saves to .env in this folder, keeps the rest of it, and can be run again."


def run(args: argparse.Namespace) -> int:
    start = False

    def set_up(settings: Settings) -> None:
        nonlocal start
        start = _set_up(settings)

    try:
        status = with_settings(set_up, forgiving=ASKED)
    except (KeyboardInterrupt, EOFError):
        print()
        say(f"Stopped. What was done so far is kept. To go on, {RUN_SETUP}.")
        return INTERRUPTED
    return running.start() if start else status


def _set_up(settings: Settings) -> bool:
    """Returns whether to start the bot."""
    set_up_logging("CRITICAL")
    say("This puts the Euchre bot on your Discord server. Ctrl-C stops at any point.")
    heading("1 of 4: The bot's token")
    settings = get_token(settings)
    heading("2 of 4: Its settings on Discord")
    application_id = set_application(settings)
    heading("3 of 4: Your server")
    channel = server.invite(settings, application_id)
    heading("4 of 4: The card table (optional)")
    offer_card_table(settings)

    heading("Ready")
    try:
        check_closed(settings.database)
    except InUse:
        say("The bot is already running. Restart it if you changed the token or the card table.")
        return False
    say(f"To start the bot at any time, {LAUNCH} (or `euchre-bot run`).")
    if not asking.yes("Start it now?", usually=True):
        return False
    if channel:
        asyncio.run(server.say_hello(settings, channel))
    where = f"#{channel.name}" if channel else "Discord"
    say(f"In {where}, type /euchre start. Keep this window open: closing it stops the bot.")
    return True
