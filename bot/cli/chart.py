"""`euchre-bot chart`: a rotation to print, for a night in person."""

import argparse
import json
from collections.abc import Iterator, Sequence
from random import Random

from bot.cli.arguments import whole_number
from euchre.night.charts import FEWEST_PLAYERS, MOST_PLAYERS, Seating, full_rotation, plan_rounds

MOST_ROUNDS = 99


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--players",
        type=whole_number(FEWEST_PLAYERS, MOST_PLAYERS),
        required=True,
        metavar="N",
        help=f"{FEWEST_PLAYERS} to {MOST_PLAYERS}",
    )
    parser.add_argument(
        "--rounds",
        type=whole_number(1, MOST_ROUNDS),
        metavar="R",
        help=f"1 to {MOST_ROUNDS}; by default enough for everyone to partner everyone",
    )
    parser.add_argument(
        "--json", action="store_true", help="one line of JSON, with players numbered from 0"
    )


def run(args: argparse.Namespace) -> int:
    rounds = args.rounds or full_rotation(args.players)
    # A fixed seed, so that a chart can be printed again.
    chart = plan_rounds(range(args.players), rounds, Random(0))
    if args.json:
        print(json.dumps({"rounds": [seating.tables for seating in chart]}))
    else:
        print("\n".join(_lines(args.players, chart)))
    return 0


def _lines(players: int, chart: Sequence[Seating]) -> Iterator[str]:
    yield f"Number the players from 1 to {players}. Partners sit opposite each other."
    if players % 4:
        yield "-- is a spare seat, for a stand-in whose score is not kept."
    for number, seating in enumerate(chart, 1):
        yield f"\nRound {number}"
        for table, seats in enumerate(seating.tables, 1):
            a, b, c, d = ("--" if player is None else f"{player + 1:2}" for player in seats)
            yield f"  Table {table:2}:  {a} & {c}  against  {b} & {d}"
