"""`euchre-bot backup`."""

import argparse
import os
import time
from pathlib import Path

from bot.cli.hosting import with_settings
from bot.settings import Settings
from db import backup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "to", nargs="?", metavar="PATH", help="a new file, or a folder (default: backups/)"
    )


def run(args: argparse.Namespace) -> int:
    def back_up(settings: Settings) -> None:
        target = Path(args.to) if args.to else None
        if target is None or target.is_dir() or args.to.endswith(("/", os.sep)):
            target = backup.name_for(settings.database, backup.Kind.MANUAL, time.time(), target)
        print(backup.back_up(settings.database, target))

    return with_settings(back_up)
