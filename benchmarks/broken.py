"""Runs each benchmark against a bot with a fault put in. Each must then miss the right target."""

import os
import sys

from benchmarks import daily, faults, kills, load, report, resume, soak, spam

QUICK_DAILY = {"people": 4, "servers": 1, "tables": 2, "seconds": 16, "pace": 0, "every": 0.1}
#: The benchmark, its options, the fault from `tests.wire.altered`, and the target that it breaks.
TRIALS = [
    (load, {"tables": 10, "seconds": 6}, "refuses-moves", "90% of the moves are made"),
    (load, {"tables": 10, "seconds": 6}, "forgets-moves", "nothing late or lost"),
    (load, {"tables": 20, "seconds": 10}, "skips-redraws", "no redraw is skipped"),
    (load, {"tables": 40, "seconds": 10}, "dawdles", "p99 within 30 ms of the floor's"),
    (kills, {"kills": 2}, "rates-nothing", "every game is rated once, and rightly"),
    (kills, {"kills": 2}, "forgets-moves", "no acknowledged move is lost"),
    (soak, {"games": 8, "readings": 2}, "rates-wrongly", "nothing is late, lost or misrated"),
    (soak, {"games": 8, "readings": 2, "patience": 2}, "skips-redraws", "no table stalls"),
    (soak, {"games": 8, "readings": 2}, "hoards", "memory is flat"),
    (spam, {"tables": 3, "seconds": 2}, "throttles-nobody", "told to slow down"),
    (faults, {"storms": "duplicates", "tables": 8}, "skips-redraws", "every message converges"),
    (resume, {"games": 20, "watch": 1}, "refuses-moves", "every game is there"),
    (daily, QUICK_DAILY, "changes-replies", "the same moves got the same replies"),
]

TARGETS = {"every fault is caught": lambda f: f["trials"] and not f["passed_a_broken_bot"]}


async def measure(only: str = "") -> dict:
    """`only` is a part of a benchmark's or a fault's name."""
    passed, trials = [], 0
    for run, options, fault, target in TRIALS:
        name = f"{run.__name__.split('.')[-1]} {fault}"
        if only in name:
            os.environ["BROKEN_BOT"] = fault
            holds = run.TARGETS[target](await run.measure(**options))
            print(name, "PASSED" if holds else f"missed: {target}", file=sys.stderr)
            passed += [name] * bool(holds)
            trials += 1
    return {"trials": trials, "passed_a_broken_bot": passed}


if __name__ == "__main__":
    report.main(measure, TARGETS)
