"""How long a start takes with many open games, and how gently it then treats Discord."""

import asyncio
import time
from collections import Counter

from benchmarks import report
from bot.settings import Settings
from tests.wire import saved
from tests.wire.players import Tally, parties
from tests.wire.process import hosted
from tests.wire.server import Discord

TARGETS = {
    "first answer within 5 s": lambda f: f["first_answer_s"] <= 5,
    "under 300 MB": lambda f: f["rss_mb"] < 300,
    "every game is there": lambda f: f["open_tables"] == f["games"] and f["moved"],
    "no burst of requests": lambda f: f["most_requests_in_1_s"] <= 50 and not f["got_429"],
}


async def measure(games: int = 5000, watch: float = 20) -> dict:
    discord, tally = Discord(), Tally()
    seated = parties(discord, games, tally)
    async with hosted(discord, EUCHRE_PACE=Settings().pace) as bot:
        await saved.seed_games(bot.database, seated, Settings().pace)
        began = time.monotonic()
        await bot.start()
        # The table that would be the last to wake.
        last = seated[-1]
        await last.slash(last.people[0], "euchre hand")
        answered, cpu = time.monotonic() - began, bot.cpu_seconds()
        await last.catch_up()
        moved = await last.move()
        await asyncio.sleep(watch)
        by_second = Counter(int(at - began) for at in discord.limited_at)
        return {
            "games": games,
            "open_tables": (await bot.health())["tables"] + tally.games,
            "in_memory": (await bot.health())["loaded"],
            "moves_stored": saved.count(bot.database, "table_log"),
            "first_answer_s": round(answered, 1),
            "cpu_s": round(cpu, 1),
            "moved": moved and not tally.late,
            "most_requests_in_1_s": max(by_second.values()),
            "got_429": discord.errors[429],
            "rss_mb": round(bot.rss_mb()),
        }


if __name__ == "__main__":
    report.main(measure, TARGETS)
