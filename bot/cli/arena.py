"""`euchre-bot arena`: a duplicate match between two players, on all cores."""

import argparse
import json
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any

from tqdm import tqdm

from bot.cli.arguments import add_conventions, whole_number
from bot.cli.contestants import RANDOM, ContestantError, contestant, levels_in
from bot.thinking import warming
from euchre.ai.levels import Level
from euchre.ai.matches import Tally, duplicate
from euchre.conventions import Conventions
from euchre.errors import RulesError
from euchre.options import PRESETS
from euchre.rules import Rules

STICK_THE_DEALER = Rules.of({"stick_the_dealer": True})


@dataclass(frozen=True)
class Match:
    names: tuple[str, str]
    count: int
    rules: Rules = STICK_THE_DEALER
    whole_games: bool = False
    seed: int = 0
    patience: float = 120
    #: The first player's.
    conventions: Conventions = frozenset()


def _rules(text: str) -> Rules:
    try:
        options = PRESETS[text.title()] if text.title() in PRESETS else json.loads(text)
    except (ValueError, RecursionError):
        options = None
    if not isinstance(options, dict):
        raise argparse.ArgumentTypeError(f"must be a JSON object or one of {', '.join(PRESETS)}")
    try:
        return Rules.of(options)
    except RulesError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, many = parser.add_argument, whole_number(2, 10_000_000)
    add("first", metavar="A", help=f"{', '.join(Level)}, {RANDOM}, or a program's command, quoted")
    add(
        "second",
        metavar="B",
        help="the same. A program answers as `advise -` does; a pair is expert+club",
    )
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--deals", type=many, default=1000, metavar="N", help="default: 1000")
    length.add_argument("--games", type=many, metavar="N", help="play whole games, and count wins")
    add(
        "--rules",
        type=_rules,
        default=STICK_THE_DEALER,
        help="a preset, or a record's rules as JSON (default: stick the dealer)",
    )
    add_conventions(parser, "A")
    add("--seed", type=int, default=0, metavar="N", help="picks the deals (default: 0)")
    add("--jobs", type=whole_number(1, 256), metavar="N", help="processes (default: one a core)")
    add(
        "--timeout",
        type=whole_number(1, 3600),
        default=120,
        metavar="SECONDS",
        help="how long a program may take over a move (default: 120)",
    )
    add("--json", action="store_true", help="print the result as one line of JSON")


def _share(match: Match, job: int, jobs: int) -> Iterator[Tally]:
    with ExitStack() as stack:
        players = [
            stack.enter_context(contestant(name, match.patience, agreed))
            for name, agreed in zip(match.names, (match.conventions, frozenset()), strict=True)
        ]
        for number in range(job, match.count, jobs):
            yield duplicate(match.rules, players, f"{match.seed} {number}", match.whole_games)


def _work(match: Match, job: int, jobs: int, results: Connection) -> None:
    # Ctrl-C is for the parent, which then ends this process in a way that closes its programs.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        for tally in _share(match, job, jobs):
            results.send(tally)
    except ContestantError as error:
        results.send(error)


def _shares(match: Match, jobs: int) -> Iterator[Tally]:
    context = multiprocessing.get_context("spawn")
    pipes: list[Any] = []
    with ExitStack() as stack:
        for job in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            process = context.Process(target=_work, args=(match, job, jobs, theirs))
            process.start()
            theirs.close()
            stack.enter_context(ours)
            stack.callback(process.join)
            stack.callback(process.terminate)
            pipes.append(ours)
        while pipes:
            ready: list[Any] = wait(pipes)
            for pipe in ready:
                try:
                    result = pipe.recv()
                except EOFError:
                    pipes.remove(pipe)
                    continue
                if isinstance(result, ContestantError):
                    raise result
                yield result


def play(match: Match, jobs: int | None = None) -> Tally:
    """The result does not depend on the number of jobs."""
    jobs, total = min(jobs or os.cpu_count() or 1, match.count), Tally()
    if any(Level.EXPERT in levels_in(name) for name in match.names):
        warming.compile_once()
    tallies = _share(match, 0, 1) if jobs == 1 else _shares(match, jobs)
    unit = "game" if match.whole_games else "deal"
    for tally in tqdm(tallies, total=match.count, unit=unit, leave=False, disable=None):
        total.add(tally)
    if len(total.results) < match.count:
        raise ContestantError("One of the processes stopped before the match was over.")
    return total


def headline(match: Match, tally: Tally) -> str:
    mean, margin = tally.interval()
    return f"{mean:.1%} ± {margin:.1%}" if match.whole_games else f"{mean:+.3f} ± {margin:.3f}"


def _report(match: Match, tally: Tally) -> str:
    measure, unit = ("of games", "games") if match.whole_games else ("points a hand", "deals")
    keeping = f" keeping {', '.join(sorted(match.conventions))}," * bool(match.conventions)
    lines = [
        f"{match.names[0]}{keeping} against {match.names[1]}: {headline(match, tally)} {measure}",
        f"95% interval over {match.count:,} duplicate {unit}",
        "",
        "  calls  euchred    alone    march",
    ]
    for player, name in enumerate(match.names):
        lines.append("  ".join([*(f"{rate:7.1%}" for rate in tally.rates(player).values()), name]))
    return "\n".join([*lines, "", "Calls are a share of hands; the others are shares of calls."])


def run(args: argparse.Namespace) -> int:
    names, count = (args.first, args.second), args.games or args.deals
    match = Match(
        names, count, args.rules, bool(args.games), args.seed, args.timeout, args.conventions
    )
    if args.conventions and not {Level.CLUB, Level.EXPERT} & set(levels_in(args.first)):
        print(
            "--conventions are for the first player, which must be club or expert.", file=sys.stderr
        )
        return 2
    try:
        tally = play(match, args.jobs)
    except ContestantError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    summary = {
        "players": names,
        **({"conventions": sorted(args.conventions)} if args.conventions else {}),
        "games" if args.games else "deals": count,
        **tally.interval()._asdict(),
        "rates": [tally.rates(0), tally.rates(1)],
    }
    print(json.dumps(summary) if args.json else _report(match, tally))
    return 0
