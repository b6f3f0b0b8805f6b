"""How long expert thinks, what that costs the event loop, and its memory."""

import argparse
import asyncio
import os
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from random import Random
from statistics import fmean, quantiles
from time import perf_counter, process_time

import psutil

from benchmarks.strength import VARIANTS
from bot.thinking import Thinker, warming
from euchre.ai import club
from euchre.ai.evaluation import evaluate
from euchre.ai.levels import Level
from euchre.ai.players import choose
from euchre.deals import shuffle_and_deal
from euchre.game import Game
from euchre.rules import Rules
from euchre.views import View, view_of

TABLES = 20


def decisions(rules: Rules, number: int) -> list[View]:
    """Positions from whole games, so at every score. Forced moves are left out."""
    random, views, game = Random(0), [], Game.new(rules)
    while len(views) < number:
        game = Game.new(rules) if game.over else game
        if game.turn is None:
            game = game.deal(shuffle_and_deal(rules, game.next_dealer, random))
        view = view_of(game, game.turn)
        views += [view] * (len(view.legal) > 1)
        game = game.apply(club.choose(view))
    return views


def spread(seconds: list[float]) -> str:
    return (
        f"mean {fmean(seconds) * 1000:5.1f} ms, p99 {quantiles(seconds, n=100)[-1] * 1000:5.1f} ms"
    )


def time_decisions(number: int) -> None:
    """In processor time, so that other work on the machine does not count."""
    for title, options in VARIANTS.items():
        views, seconds = decisions(Rules.of(options), number), []
        choose(views[0], Level.EXPERT, 0)  # The first decision under these rules loads a network.
        for seed, view in enumerate(views):
            start = process_time()
            choose(view, Level.EXPERT, seed)
            seconds.append(process_time() - start)
        start = process_time()
        for view in views[:200]:
            evaluate(view, 0)
        print(f"{title:28} {spread(seconds)}; 200 evaluations {process_time() - start:.1f} s")


async def busy_tables(number: int) -> None:
    """Every table asks again as soon as it is answered, while a review runs too."""
    thinker, views, lags, levels = Thinker(), decisions(Rules(), number), [], Counter()

    async def table(own: list[View]) -> None:
        for view in own:
            levels[(await thinker.choose(view, Level.EXPERT))[1].value] += 1

    async def review() -> None:
        for view in views:
            await thinker.in_background(partial(evaluate, view, 0))

    reviewing = asyncio.create_task(review())
    playing = asyncio.gather(*(table(views[first::TABLES]) for first in range(TABLES)))
    while not playing.done():
        start = perf_counter()
        await asyncio.sleep(0.002)
        lags.append(perf_counter() - start - 0.002)
    reviewing.cancel()
    await thinker.close()
    print(f"Event-loop lag with {TABLES} tables: {spread(lags)}; answered by {dict(levels)}")


def time_starts() -> None:
    waiting = "from bot.thinking import warming; warming.wait(); assert warming.is_ready()"
    with tempfile.TemporaryDirectory() as empty:
        for title in ("First start", "Later starts"):
            start, environment = perf_counter(), os.environ | {"NUMBA_CACHE_DIR": empty}
            subprocess.run([sys.executable, "-c", waiting], env=environment, check=True)
            print(f"{title}: expert is ready after {perf_counter() - start:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=500)
    args = parser.parse_args()
    before = psutil.Process().memory_info().rss
    warming.wait()
    asyncio.run(busy_tables(2 * args.decisions))
    time_decisions(args.decisions)
    print(f"Expert adds {(psutil.Process().memory_info().rss - before) / 1e6:.0f} MB")
    time_starts()


if __name__ == "__main__":
    main()
