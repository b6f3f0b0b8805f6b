"""Argument types that several commands share."""

import argparse
from collections.abc import Callable
from contextlib import suppress

from euchre.conventions import Convention, Conventions


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    """Not argparse's `choices`, whose refusal would list the whole range."""

    def parse(text: str) -> int:
        with suppress(ValueError):
            if lowest <= int(text) <= highest:
                return int(text)
        wanted = f"a whole number from {lowest} to {highest}"
        raise argparse.ArgumentTypeError(f"must be {wanted}, not {text[:20]!r}")

    return parse


def _conventions(text: str) -> Conventions:
    names = text.lower().replace(",", " ").split()
    if unknown := [name for name in names if name not in set(Convention)]:
        known = ", ".join(Convention)
        raise argparse.ArgumentTypeError(f"{unknown[0][:20]!r} is not one of {known}")
    return frozenset(map(Convention, names))


def add_conventions(parser: argparse.ArgumentParser, who: str) -> None:
    parser.add_argument(
        "--conventions",
        type=_conventions,
        default=frozenset(),
        metavar="NAMES",
        help=f"any of {','.join(Convention)}, for {who} to keep at club or expert (default: none)",
    )
