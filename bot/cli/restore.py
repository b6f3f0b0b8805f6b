"""`euchre-bot restore`."""

import argparse
from pathlib import Path

from bot.cli.hosting import with_settings
from bot.settings import Settings
from db import backup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup")
    parser.epilog = "Stop the bot first. The database that is replaced is kept in backups/."


def run(args: argparse.Namespace) -> int:
    def restore(settings: Settings) -> None:
        kept = backup.restore(args.file, settings.database)
        print(f"Restored {settings.database} from {args.file}.")
        print("Members are signed out. Anyone erased since is erased again when the bot starts.")
        if kept:
            print(f"The database that it replaced is kept as {kept}.")
        else:
            print("That goes by what the backups knew when they were copied here.")

    return with_settings(restore)
