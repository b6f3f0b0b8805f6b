"""`euchre-bot chart`: a rotation, fixtures or a bracket to print, for play in person."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from random import Random
from typing import NoReturn

from bot.cli.arguments import whole_number
from bot.core.name_list import LONGEST_LIST, read_names
from bot.core.refusal import Refusal
from euchre.files.text import text_of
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
    who.add_argument("--names", metavar="FILE", help="the players, one a line; - is standard input")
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
    parser.add_argument(
        "--byes", action="store_true", help="spare people sit out in turn, and nobody stands in"
    )
    parser.add_argument("--json", action="store_true", help="one line of JSON, numbered from 0")
    paper = parser.add_argument_group("on paper")
    paper.add_argument("--pdf", type=Path, metavar="OUT", help="write the seating and score cards")
    paper.add_argument("--paper", type=str.lower, choices=("letter", "a4"), help="default: letter")
    paper.add_argument("--title", help="printed on every page and card")
    paper.add_argument("--loners", action="store_true", help="add a column for loners")
    parser.set_defaults(refuse=parser.error)


def run(args: argparse.Namespace) -> int:
    if args.teams and args.rounds:
        args.refuse("--rounds goes with --players: the number of teams decides their rounds")
    if not args.teams and args.format:
        args.refuse("--format goes with --teams")
    if not args.pdf and (args.paper or args.title or args.loners):
        args.refuse("--paper, --title and --loners go with --pdf")
    print(_for_teams(args) if args.teams else _for_players(args))
    return 0


def _for_teams(args: argparse.Namespace) -> str:
    knockout = args.format == "knockout"
    matches = [first_round(args.teams)] if knockout else round_robin(args.teams)
    if args.pdf:
        chart = [
            Seating(
                tuple(match for match in played if None not in match),
                tuple(t for match in played if None in match for t in match if t is not None),
            )
            for played in matches
        ]
        length = (args.teams - 1).bit_length() if knockout else 0
        _write_pdf(args, _numbered("Team", args.teams), chart, length)
    lines = _bracket(args.teams) if knockout else _fixtures(args.teams)
    return json.dumps({"rounds": matches}) if args.json else "\n".join(lines)


def _for_players(args: argparse.Namespace) -> str:
    names = _names_in(args.names, args.refuse) if args.names else []
    players = args.players or len(names)
    # With byes, as many rounds as people give everyone the same number of games.
    rounds = args.rounds or (players if args.byes and players % 4 else full_rotation(players))
    # A fixed seed, so that a chart can be printed again.
    chart = plan_rounds(range(players), rounds, Random(0), byes=args.byes)
    if args.pdf:
        _write_pdf(args, names or _numbered("Player", players), chart)
    if not args.json:
        return "\n".join(_lines(players, names, chart))
    extra = {"byes": args.byes and [seating.byes for seating in chart], "names": names}
    tables = {"rounds": [seating.tables for seating in chart]}
    return json.dumps(tables | {key: value for key, value in extra.items() if value})


def _numbered(kind: str, count: int) -> list[str]:
    return [f"{kind} {number}" for number in range(1, count + 1)]


def _names_in(path: str, refuse: Callable[[str], NoReturn]) -> list[str]:
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            names = read_names(text_of(file.read(4 * LONGEST_LIST + 4)))
    except OSError as error:
        refuse(f"cannot read {path}: {error.strerror}")
    except Refusal as refusal:
        refuse(f"{path}: {refusal}")
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        refuse(
            f"a chart takes {FEWEST_PLAYERS} to {MOST_PLAYERS} names, and {path} has {len(names)}"
        )
    return names


def _write_pdf(
    args: argparse.Namespace, names: list[str], chart: list[Seating], length: int = 0
) -> None:
    from bot.art.paper import Programme, night_pdf, unprintable  # Slow to import.

    if args.names and args.pdf.resolve() == Path(args.names).resolve():
        args.refuse("--pdf would overwrite the list of names")
    programme = Programme(
        args.title or "Euchre night", names, chart, bool(args.teams), args.loners, length
    )
    try:
        args.pdf.write_bytes(night_pdf(programme, args.paper or "letter"))
    except OSError as error:
        args.refuse(f"cannot write {args.pdf}: {error.strerror}")
    for name in unprintable(names):
        instead = f"Player {names.index(name) + 1}"
        print(f"No font here can spell {name}, who is printed as {instead}.", file=sys.stderr)
    print(f"Wrote {args.pdf}.", file=sys.stderr)


def _lines(players: int, names: list[str], chart: Sequence[Seating]) -> Iterator[str]:
    numbering = "" if names else f"Number the players from 1 to {players}. "
    yield f"{numbering}Partners sit opposite each other."
    if players % 4 and not chart[0].byes:
        yield "-- is a spare seat, for a stand-in whose score is not kept."
    names = names or [f"{player + 1:2}" for player in range(players)]
    for number, seating in enumerate(chart, 1):
        yield f"\nRound {number}"
        for table, seats in enumerate(seating.tables, 1):
            a, b, c, d = ("--" if player is None else names[player] for player in seats)
            yield f"  Table {table:2}:  {a} & {c}  against  {b} & {d}"
        yield from (f"  Bye:       {names[player]}" for player in sorted(seating.byes))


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
