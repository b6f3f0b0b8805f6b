"""The load run with more and more tables, until the bot no longer keeps up."""

import json
import sys

from benchmarks import report
from benchmarks.load import MOVE_EVERY, measure_ours

#: Keeping up: nothing late or lost, this share of the moves made, and panels this quick.
SHARE, PANEL_P99_MS = 0.9, 1000


async def measure(first: int = 500, step: int = 250, most: int = 3000, seconds: float = 30) -> dict:
    ceiling, figures = 0, {}
    for tables in range(first, most + 1, step):
        figures, _ = await measure_ours(tables, seconds)
        figures = {"tables": tables} | figures
        print(json.dumps(figures), file=sys.stderr)
        if (
            figures["late"]
            or figures["lost"]
            or figures["moves_per_s"] < SHARE * tables / MOVE_EVERY
            or figures["panel_p99_ms"] > PANEL_P99_MS
        ):
            break
        ceiling = tables
    return {"ceiling": ceiling} | {f"last_{name}": value for name, value in figures.items()}


if __name__ == "__main__":
    report.main(measure, {"keeps up with the first step": lambda f: f["ceiling"] > 0})
