"""The command line that the runs over the wire share."""

import argparse
import inspect
import json
import sys
from collections.abc import Awaitable, Callable

from bot.operation.runtime import run_tuned


def main(
    measure: Callable[..., Awaitable[dict]],
    targets: dict[str, Callable[[dict], bool]],
    run: Callable = run_tuned,
) -> None:
    """`measure`'s parameters become options. The exit status is 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
    for name, parameter in inspect.signature(measure).parameters.items():
        default = parameter.default
        parser.add_argument(
            f"--{name}", type=parameter.annotation, default=default, help=f"({default})"
        )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    options = vars(parser.parse_args())
    as_json = options.pop("json")
    figures = run(measure(**options))
    missed = [target for target, holds in targets.items() if not holds(figures)]
    if as_json:
        print(json.dumps(figures | {"missed": missed}))
    else:
        for name, value in figures.items():
            print(f"{name:24}{value}")
        for target in targets:
            print("MISSED" if target in missed else "ok    ", target)
    sys.exit(bool(missed))
