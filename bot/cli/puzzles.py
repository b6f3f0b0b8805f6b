"""`euchre-bot puzzles`: positions with their right answers, one a line."""

import argparse
import json
from itertools import islice

from bot.cli.arguments import whole_number
from bot.cli.pipes import in_a_pipe
from euchre.files.records import to_record
from euchre.study.generating import generate
from euchre.study.themes import THEMES, Theme


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--count", type=whole_number(1, 1_000_000), default=10, metavar="N", help="default: 10")
    add("--seed", type=int, default=0, metavar="S", help="picks the deals (default: 0)")
    add("--theme", choices=[theme.value for theme in Theme], help="default: eight, in turn")


@in_a_pipe
def run(args: argparse.Namespace) -> int:
    themes = [Theme(args.theme)] if args.theme else THEMES
    for puzzle, game in islice(generate(args.seed, themes), args.count):
        line = {"record": to_record(game), "good": puzzle.good, "theme": puzzle.theme}
        print(json.dumps(line), flush=True)
    return 0
