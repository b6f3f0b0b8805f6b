"""The computer players' matches, as docs/measurements.md publishes them."""

import argparse
import shlex
import sys
from dataclasses import replace

from bot.cli.arena import Match, headline, play
from euchre.options import PRESETS
from euchre.rules import Rules

VARIANTS = {
    "Standard": {},
    "Two players": {"players": 2},
    "Cutthroat": {"players": 3},
    "Six players": {"players": 6},
    "Bid Euchre": {"game": "bid"},
    "Pepper": {"game": "pepper"},
    "British": PRESETS["British"],
    "Ontario": PRESETS["Ontario"],
    "No-trump": {"no_trump": True},
    "32 cards": {"deck": 32},
    "Other house rules": {"loner_lead": "loner"}
    | dict.fromkeys(("natural_trump", "farmers_hand", "ace_no_face", "going_under"), True),
    "Call for best": {"partners_best": True},
    "Alone must take five": {"alone_must_take_five": True},
    "Super euchre": {"super_euchre": True},
    "Low no-trump": {"no_trump": True, "low_no_trump": True},
    "Bid Euchre with low no-trump": {"game": "bid", "low_no_trump": True},
    "Double deck": {"game": "bid", "deck": 48},
}
ISMCTS = shlex.join([sys.executable, "-m", "benchmarks.ismcts"])

TABLES = {
    "levels": {
        "beginner against club": Match(("beginner", "club"), 5000),
        "expert against club": Match(("expert", "club"), 2000),
    },
    "games": {
        "beginner against club": Match(("beginner", "club"), 2000, Rules(), whole_games=True),
        "expert against club": Match(("expert", "club"), 300, Rules(), whole_games=True),
    },
    "partners": {
        f"expert with {partner}, against club": Match((f"expert+{partner}", "club"), 2000)
        for partner in ("beginner", "club")
    },
    "ismcts": {"expert against ISMCTS": Match(("expert", ISMCTS), 500)},
    "variants": {
        f"expert against club, {title}": Match(("expert", "club"), 1000, Rules.of(options))
        for title, options in VARIANTS.items()
        if options
    },
    "random": {
        f"club against random, {title}": Match(("club", "random"), 250, Rules.of(options), True)
        for title, options in VARIANTS.items()
    },
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", choices=TABLES, action="append", help="default: all")
    parser.add_argument("--only", default="", metavar="TEXT", help="titles that hold this text")
    parser.add_argument("--count", type=int, help="deals or games, in place of each table's own")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    for table in args.table or TABLES:
        for title, usual in TABLES[table].items():
            if args.only not in title:
                continue
            match = replace(usual, seed=args.seed, count=args.count or usual.count)
            result = headline(match, play(match, args.jobs))
            unit = "games" if match.whole_games else "deals"
            print(f"{title:50} {result}  ({match.count:,} duplicate {unit})", flush=True)


if __name__ == "__main__":
    main()
