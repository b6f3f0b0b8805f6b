"""Leaderboards, statistics and recomputing, in a server of 100,000 games and in one of 10,000.

Every game goes in through `save_result`, with its cards and log, which takes some minutes.
The server is a hard one: all games are of one type and in one season, partners are drawn at
random so that nearly every pair is new, and one player is in a fifth of all games.
"""

import argparse
import asyncio
import gc
import os
import shutil
import statistics
import tempfile
import time
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

from tqdm import tqdm

from bot.features.standings.screens.leaderboard import leaderboard
from bot.features.standings.screens.stats import stats_screen
from bot.features.standings.views.leaderboard import Choice, open_leaderboard
from bot.results.exports import games_csv, personal_json
from db import tables
from db.boards import ALL_TIME, season_period
from db.connection import Database
from db.privacy import erase_user
from db.replaying import Replayer
from db.results import save_result
from db.seasons import start_season
from db.standings import Order
from db.stats import stats_of, types_played
from euchre.ai.levels import Level
from euchre.scorebook.results import Entry, Event, rank_sides
from tests.support.history import DAY, GUILD, JANUARY, log_of, random_game, result, store
from tests.support.results import void

SIZES = (10_000, 100_000)
#: Ids as long as Discord's.
HEAVY = 10**18
TARGETS = {
    "/leaderboard": 20,
    "slowest leaderboard query": 50,
    "/stats, typical player": 50,
    "/stats, heavy player": 50,
    "void the first game and recompute": 30_000,
    "longest wait of a move, recomputing": 100,
    "longest wait of a move, deleting them": 100,
}


def results(games):
    source, people = Random(1), range(HEAVY + 1, HEAVY + games // 10)
    played = [random_game(seed) for seed in range(50)]
    logs = [log_of(game) for game in played]
    while True:
        seats = source.sample(people, 4)
        if source.random() < 0.2:
            seats[0] = HEAVY
        if source.random() < 0.2:
            seats[1] = seats[3] = source.choice(list(Level))
        pick = source.randrange(len(played))
        yield result(*seats, played=played[pick], ranks=rank_sides(played[pick]), log=logs[pick])


async def fill(path, games, finished):
    db = Database(path)
    await db.open()
    try:
        await start_season(db, GUILD, None, JANUARY)
        async with db.transaction(quick=True) as tx:
            await tx.execute("PRAGMA cache_size = -1000000")
            for number in tqdm(range(games), f"Storing {games:,} games", leave=False):
                game_id, at = await tables.new_game_id(tx), JANUARY + 360 * DAY * number / games
                await save_result(tx, game_id, GUILD, next(finished), ended_at=at)
    finally:
        await db.close()


async def milliseconds(work, runs=7):
    """The median."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        await work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


async def stats(db, user_id):
    played = await types_played(db, GUILD, user_id)
    found = await stats_of(db, GUILD, played[0], user_id, HEAVY + 2)
    return stats_screen(user_id, "Ann", found, played[0], played, "Bob")


async def board(db: Database, user_id: int, choice: Choice) -> None:
    leaderboard(await open_leaderboard(db, GUILD, user_id, choice, JANUARY))


async def slowest_query(db):
    timed = []
    for period, people_only, order, user_id in product(
        (ALL_TIME, season_period(1), "2026-01"), (False, True), Order, (HEAVY, HEAVY + 1)
    ):
        for page in (1, 500, 10**6):
            choice = Choice("euchre", period, people_only, order, page)
            work = partial(board, db, user_id, choice)
            timed.append((await milliseconds(work, 3), choice))
    print("Slowest:", max(timed)[1])
    return max(timed)[0]


async def beside_play(db, work, finished):
    """How long `work` takes, and the longest that a move waits. Every 50th move ends a game."""
    async with db.transaction() as tx:
        table_id = await tables.new_game_id(tx)
        await tables.insert_table(tx, table_id, GUILD)
    task, longest = asyncio.create_task(milliseconds(work, 1)), 0.0
    number = 0
    while not task.done():
        number += 1
        due = time.perf_counter() + 0.02
        await asyncio.sleep(0.02)
        if number % 50:
            await tables.append_log(db, table_id, number, [Entry(Event.MOVE, 0, "pass")])
        else:
            await store(db, next(finished))
        longest = max(longest, time.perf_counter() - due)
    return task.result(), 1000 * longest


async def measure(path, games):
    db, finished, figures = Database(path), results(games), {}
    await db.open()
    next_game = next(finished)
    gc.freeze()  # As the bot does once it has started.
    os.sync()  # Or the first commits would wait for the copy to reach the disk.

    async def recompute():
        start = time.process_time()
        assert await void(db, GUILD, 1)
        await Replayer(db).catch_up(GUILD)
        figures["processor time of recomputing"] = 1000 * (time.process_time() - start)

    try:
        default = partial(board, db, HEAVY + 1, Choice(""))
        figures["/leaderboard"] = await milliseconds(default)
        figures["slowest leaderboard query"] = await slowest_query(db)
        figures["/stats, typical player"] = await milliseconds(partial(stats, db, HEAVY + 1))
        figures["/stats, heavy player"] = await milliseconds(partial(stats, db, HEAVY))
        figures["store and rate a game"] = await milliseconds(partial(store, db, next_game))
        _, idle = await beside_play(db, partial(asyncio.sleep, 5), finished)
        figures["longest wait of a move, with nothing else"] = idle
        for name, doing, work in (
            ("void the first game and recompute", "recomputing", recompute),
            ("export every game", "exporting", partial(games_csv, db, GUILD, None)),
            ("export the heavy player", "exporting them", partial(personal_json, db, HEAVY)),
            ("delete the heavy player", "deleting them", partial(erase_user, db, HEAVY)),
        ):
            took, waited = await beside_play(db, work, finished)
            figures |= {name: took, f"longest wait of a move, {doing}": waited}
    finally:
        await db.close()
    return figures


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the filled databases")
    kept, columns = parser.parse_args().keep, []
    with tempfile.TemporaryDirectory() as scratch:
        for games in SIZES:
            filled = (kept or Path(scratch)) / f"standings-{games}.db"
            if not filled.exists():
                await fill(filled.with_suffix(".part"), games, results(games))
                filled.with_suffix(".part").rename(filled)
            print(f"{games:,} games: {filled.stat().st_size / games / 1000:.1f} KB a game")
            columns.append(await measure(shutil.copy(filled, Path(scratch, "copy.db")), games))
    small, large = columns
    print(f"{'ms':<42}{SIZES[0]:>10,}{SIZES[1]:>10,}{'growth':>8}{'target':>8}")
    for name, figure in large.items():
        growth, target = figure / small[name], TARGETS.get(name, "")
        print(f"{name:<42}{small[name]:>10.1f}{figure:>10.1f}{growth:>7.1f}×{target:>8}")
    if missed := [name for name, target in TARGETS.items() if large[name] >= target]:
        raise SystemExit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    asyncio.run(main())
