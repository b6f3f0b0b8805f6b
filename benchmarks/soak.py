"""Memory and tasks over many finished games, played as fast as the bot can go."""

import asyncio
import math

from benchmarks import report
from tests.wire import ratings, saved
from tests.wire.limits import LIFTED
from tests.wire.players import Party, Tally, parties
from tests.wire.process import Bot, hosted, until
from tests.wire.server import Discord

TARGET = 5  # The shortest game that is rated.

TARGETS = {
    "memory is flat": lambda f: f["rss_mb"][-1] <= 1.05 * f["rss_mb"][0],
    "under 300 MB": lambda f: max(f["rss_mb"]) < 300,
    "tasks are flat": lambda f: f["tasks"][-1] <= f["tasks"][0],
    "nothing is late, lost or misrated": lambda f: not (f["late"] or f["lost"] or f["misrated"]),
    "games are rated": lambda f: f["rated_games"] > 0,
    "no table stalls": lambda f: not f["stalls"],
    "no fault is logged": lambda f: not f["faults_logged"],
}


async def _play_until(seated: list[Party], games: int) -> None:
    """Each party stops after a move. Cut off in a lobby, it would later wait for a turn in vain."""
    async with asyncio.timeout(120 + 20 * games), asyncio.TaskGroup() as playing:
        for party in seated:
            party.resting = False
            playing.create_task(party.play(chat=0.1))
        await until(lambda: seated[0].tally.games >= games, math.inf)
        for party in seated:
            party.resting = True


async def _reading(bot: Bot) -> tuple[int, int]:
    await bot.settle()
    return round(bot.rss_mb()), (await bot.health())["tasks"]


async def measure(
    games: int = 2000, tables: int = 12, readings: int = 5, patience: float = 20
) -> dict:
    discord, tally = Discord(LIFTED, latency=(0, 0.002)), Tally()
    # One table in six has four people. The others have one, with three computers.
    seated = parties(discord, tables, tally, target=TARGET, level="club")
    for number, party in enumerate(seated):
        party.people = party.people[: 1 if number % 6 else 4]
        party.newcomers, party.patience = True, patience
    async with hosted(discord, EUCHRE_REQUEST_RATE=100_000) as bot:
        await bot.start()
        taken = []
        for reading in range(1, readings + 1):
            await _play_until(seated, games * reading // readings)
            taken.append(await _reading(bot))
        await bot.stop()
        return {
            "games": saved.count(bot.database, "games"),
            "moves": len(tally.moves),
            "rss_mb": [rss for rss, _ in taken],
            "tasks": [tasks for _, tasks in taken],
            "late": tally.late,
            "stalls": tally.stalls,
            "lost": len(await saved.lost_moves(bot.database, tally.moves)),
            **ratings.check(bot.database),
            "faults_logged": len(bot.faults_logged()),
            "database_mb": round(bot.database.stat().st_size / 1e6, 1),
        }


if __name__ == "__main__":
    report.main(measure, TARGETS)
