"""Argument types that several commands share."""

import argparse
from collections.abc import Callable
from contextlib import suppress


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    """Not argparse's `choices`, whose refusal would list the whole range."""

    def parse(text: str) -> int:
        with suppress(ValueError):
            if lowest <= int(text) <= highest:
                return int(text)
        wanted = f"a whole number from {lowest} to {highest}"
        raise argparse.ArgumentTypeError(f"must be {wanted}, not {text[:20]!r}")

    return parse
