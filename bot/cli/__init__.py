"""The `euchre-bot` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

COMMANDS = {
    "setup": "put the bot on your Discord server, step by step",
    "run": "start the bot",
    "demo": "play in a browser, with no Discord account",
    "replay": "referee game records",
    "advise": "ask a computer player for its move",
    "puzzles": "print puzzles, with their answers",
    "arena": "measure one player against another",
    "chart": "print a rotation, fixtures or a bracket, for play in person",
    "doctor": "check the set-up",
    "backup": "copy the database, even while the bot runs",
    "restore": "put a backup in the database's place",
}


def main(arguments: Sequence[str] | None = None) -> int:
    chosen = "PYTHONIOENCODING" in os.environ
    if sys.platform == "win32" and isinstance(sys.stdout, TextIOWrapper) and not chosen:
        sys.stdout.reconfigure(encoding="utf-8")  # The default for a file has no suit signs.
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(prog="euchre-bot", description="Euchre for Discord.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the command that is asked for is imported, so the small ones start quickly.
        if name in arguments[:1]:
            module = import_module(f"bot.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(arguments)
    return int(args.run(args))
