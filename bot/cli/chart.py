"""`euchre-bot chart`: a rotation, fixtures or a bracket to print, for play in person."""

import argparse
import json
from collections.abc import Iterator, Sequence
from random import Random

from bot.cli.arguments import whole_number
from euchre.tournaments.bracket import draw, first_round
from euchre.tournaments.charts import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Seating,
    full_rotation,
    plan_rounds,
)
from euchre.tournaments.league import FEWEST_TEAMS, MOST_TEAMS, round_robin

MOST_ROUNDS = 99


def add_arguments(parser: argparse.ArgumentParser) -> None:
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument(
        "--players",
        type=whole_number(FEWEST_PLAYERS, MOST_PLAYERS),
        metavar="N",
        help=f"{FEWEST_PLAYERS} to {MOST_PLAYERS}, who change partners",
    )
    who.add_argument(
        "--teams",
        type=whole_number(FEWEST_TEAMS, MOST_TEAMS),
        metavar="N",
        help=f"{FEWEST_TEAMS} to {MOST_TEAMS} fixed pairs",
    )
    parser.add_argument(
        "--format", choices=("league", "knockout"), help="for --teams (default: league)"
    )
    parser.add_argument(
        "--rounds",
        type=whole_number(1, MOST_ROUNDS),
        metavar="R",
        help=f"1 to {MOST_ROUNDS}; by default enough for everyone to partner everyone",
    )
    parser.add_argument("--json", action="store_true", help="one line of JSON, numbered from 0")
    parser.set_defaults(refuse=parser.error)


def run(args: argparse.Namespace) -> int:
    if args.teams and args.rounds:
        args.refuse("--rounds goes with --players: the number of teams decides their rounds")
    if args.players and args.format:
        args.refuse("--format goes with --teams")
    if args.teams:
        knockout = args.format == "knockout"
        matches = [first_round(args.teams)] if knockout else round_robin(args.teams)
        lines = _bracket(args.teams) if knockout else _fixtures(args.teams)
        print(json.dumps({"rounds": matches}) if args.json else "\n".join(lines))
        return 0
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


def _fixtures(teams: int) -> Iterator[str]:
    yield f"Number the teams from 1 to {teams}. Each meets every other once."
    for number, matches in enumerate(round_robin(teams), 1):
        yield f"\nRound {number}"
        named = [[team + 1 for team in match if team is not None] for match in matches]
        for table, (a, b) in enumerate((match for match in named if len(match) == 2), 1):
            yield f"  Table {table:2}:  {a:2}  against  {b:2}"
        yield from (f"  Bye:       {match[0]:2}" for match in named if len(match) == 1)


def _bracket(teams: int) -> Iterator[str]:
    yield f"Seed the teams from 1, the best, to {teams}."
    bracket, match = draw(range(teams), ()), 0
    sides = [f"seed {(seed or 0) + 1}" for pair in first_round(teams) for seed in pair]
    for number, slots in enumerate(bracket.rounds):
        yield f"\n{bracket.round_name(number)}"
        pairs, sides = list(zip(sides[::2], sides[1::2], strict=True)), []
        for slot, (a, b) in zip(slots, pairs, strict=True):
            match += not slot.bye
            yield f"  Bye:       {a}" if slot.bye else f"  Match {match:2}:  {a}  against  {b}"
            sides.append(a if slot.bye else f"winner of {match}")
