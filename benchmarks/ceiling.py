"""The most tables that the bot keeps up with, beside the most that a bare discord.py bot does."""

import json
import sys
from collections.abc import Awaitable, Callable

from benchmarks import report
from benchmarks.load import measure_floor, measure_ours

#: Keeping up: nothing late or lost, this share of the moves made, and panels this quick.
SHARE, PANEL_P99_MS = 0.9, 1000

TARGETS = {"70% of the floor's ceiling": lambda f: f["ceiling"] >= 0.7 * f["floor_ceiling"] > 0}


def keeps_up(figures: dict) -> bool:
    return (
        not (figures["late"] or figures.get("lost"))
        and figures["moves_made"] >= SHARE
        and figures["panel_p99_ms"] <= PANEL_P99_MS
    )


async def _search(name: str, run: Callable[[int], Awaitable[dict]], first: int, step: int) -> int:
    """Doubles until it is too many, and then halves the gap down to one step."""
    held, failed, tables = 0, None, first
    while failed is None or failed - held > step:
        figures = await run(tables)
        print(json.dumps({name: tables} | figures), file=sys.stderr)
        held, failed = (tables, failed) if keeps_up(figures) else (held, tables)
        tables = held + max(step, (failed - held) // (2 * step) * step) if failed else 2 * tables
    return held


async def measure(first: int = 500, step: int = 50, seconds: float = 30) -> dict:
    runs = []

    async def ours(tables: int) -> dict:
        figures, discord = await measure_ours(tables, seconds)
        runs[:] = [discord]
        return figures

    ceiling = await _search("tables", ours, first, step)
    floor = await _search("floor", lambda n: measure_floor(n, seconds, *runs), first, step)
    share = round(ceiling / floor, 2) if floor else None
    return {"ceiling": ceiling, "floor_ceiling": floor, "share_of_floor": share}


if __name__ == "__main__":
    report.main(measure, TARGETS)
