"""What people at the daily deal cost the live tables beside them."""

import asyncio
import time

from benchmarks import report
from benchmarks.load import ARRIVALS, CHAT, MOVE_EVERY, sit_down
from bot.settings import Settings
from tests.wire import saved
from tests.wire.daily import DailyParty, changed_replies, daily_parties
from tests.wire.players import Party, Tally, meanwhile, parties, percentile_ms
from tests.wire.process import Bot, hosted
from tests.wire.server import Discord

TARGETS = {
    "live tables' p99 at most 20 ms slower": lambda f: f["p99_slower_ms"] <= 20,
    "everyone played": lambda f: f["attempts_begun"] >= f["people"],
    "attempts were finished": lambda f: f["attempts_finished"] > 1,
    "nothing late or lost": lambda f: f["late"] == f["lost"] == f["faults_logged"] == 0,
    "the same moves got the same replies": lambda f: not f["changed_replies"],
}


async def _arrive(place: int, party: DailyParty, every: float) -> None:
    await asyncio.sleep(place / ARRIVALS)
    await party.play(every)


async def watch(bot: Bot, live: list[Party], seconds: float) -> tuple[Tally, float]:
    """The live tables' clicks for so long, and the cores that the bot used."""
    tally, began, cpu = Tally(), time.monotonic(), bot.cpu_seconds()
    for party in live:
        party.tally = tally
    await asyncio.sleep(seconds)
    return tally, round((bot.cpu_seconds() - cpu) / (time.monotonic() - began), 2)


async def measure(
    people: int = 200,
    servers: int = 20,
    tables: int = 100,
    seconds: float = 300,
    pace: float = Settings().pace,
    every: float = 6,
) -> dict:
    """The live tables play alone for half of `seconds`, and then for all of it with company.

    Each person clicks `every` so many seconds, which makes an attempt last about three minutes.
    They choose at random, so they share fewer of the stored replies than real people would.
    """
    discord, theirs = Discord(), Tally()
    live = parties(discord, tables, Tally(), target=10)
    solo = daily_parties(discord, people, theirs, servers)
    async with hosted(discord, EUCHRE_PACE=pace) as bot:
        await saved.seed_games(bot.database, live, pace)
        await bot.start()
        await bot.settle()
        await sit_down(live)
        await bot.settle()
        with meanwhile(party.play(MOVE_EVERY, CHAT) for party in live):
            alone, cores_alone = await watch(bot, live, seconds / 2)
            with meanwhile(_arrive(place, party, every) for place, party in enumerate(solo)):
                beside, cores_beside = await watch(bot, live, seconds)
        tallies, rss = (alone, beside, theirs), bot.rss_mb()
        for tally in tallies:
            await tally.finish()
        await bot.stop()
        moves = [move for tally in tallies for move in tally.moves]
        before, during = percentile_ms(alone.waits, 0.99), percentile_ms(beside.waits, 0.99)
        return {
            "people": people,
            "attempts_begun": len({move.game for move in theirs.moves}),
            "tables": tables,
            "live_clicks_alone": len(alone.waits),
            "live_clicks_beside": len(beside.waits),
            "live_p99_alone_ms": before,
            "live_p99_beside_ms": during,
            "p99_slower_ms": round(during - before, 1),
            "daily_clicks": len(theirs.waits),
            "daily_p99_ms": percentile_ms(theirs.waits, 0.99),
            "daily_refused": theirs.refused,
            "daily_stalls": theirs.stalls,
            "attempts_finished": saved.count(bot.database, "daily_attempts"),
            "stored_replies": saved.count(bot.database, "daily_replies"),
            "changed_replies": changed_replies(bot.database),
            "cores_alone": cores_alone,
            "cores_beside": cores_beside,
            "rss_mb": round(rss),
            "late": sum(tally.late for tally in tallies),
            "lost": len(await saved.lost_moves(bot.database, moves)),
            "faults_logged": len(bot.faults_logged()),
        }


if __name__ == "__main__":
    report.main(measure, TARGETS)
