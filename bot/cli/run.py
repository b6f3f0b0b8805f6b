"""`euchre-bot run`."""

import argparse
import logging
import signal
import sys
import time
from contextlib import suppress
from functools import partial

from bot.app import EuchreBot
from bot.cli.hosting import with_settings
from bot.core.clock import LoopClock
from bot.core.logs import log_failure, set_up_logging
from bot.operation.contact import NO_TOKEN
from bot.operation.exits import CannotRun, Exit
from bot.operation.runtime import run_tuned
from bot.operation.serve import serve
from bot.settings import Settings, SettingsError
from db.errors import StorageError

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stay",
        action="store_true",
        help="after a wrong setting or token, wait to be stopped, so that no supervisor retries",
    )
    parser.epilog = "Settings come from the environment and .env. `euchre-bot doctor` checks them."


def run(args: argparse.Namespace) -> int:
    status = start()
    if args.stay and status in (Exit.SETTINGS, Exit.TOKEN):
        with suppress(KeyboardInterrupt):
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.default_int_handler)
            print("Starting again would not help, so this waits to be stopped.", file=sys.stderr)
            while True:
                time.sleep(3600)
    return status


def start() -> int:
    return with_settings(_run)


def _run(settings: Settings) -> None:
    if not settings.token:
        raise CannotRun(Exit.TOKEN, f"{NO_TOKEN} `euchre-bot demo` needs none.")
    set_up_logging(settings.log_level, settings.token)
    try:
        run_tuned(serve(settings, partial(EuchreBot, clock=LoopClock(time.time))))
    except (CannotRun, SettingsError, StorageError):
        raise
    except Exception as error:
        # Python's own report would print the error's words, which may name a card.
        log_failure(log, "The bot crashed", error)
        raise CannotRun(Exit.FAILED, "The bot stopped on a fault of its own, see above.") from None
