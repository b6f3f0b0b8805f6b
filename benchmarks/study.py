"""How long people who study wait, and what they cost the live tables beside them."""

import asyncio
import time
from collections import defaultdict
from itertools import islice

from benchmarks import report
from benchmarks.daily import watch
from benchmarks.load import CHAT, MOVE_EVERY, sit_down
from bot.features.study.model import PUZZLES
from bot.features.study.stock import SPARE
from bot.settings import Settings
from bot.thinking import warming
from db.connection import Database
from db.puzzles import add_to_stock
from euchre.ai.levels import Level
from euchre.rules import Rules
from euchre.study.generating import generate
from euchre.study.themes import Theme
from tests.support import history
from tests.wire import saved
from tests.wire.players import Party, Tally, meanwhile, parties, percentile_ms
from tests.wire.process import hosted, until
from tests.wire.server import Discord
from tests.wire.world import Interaction, Message

#: The share of a person's turns that go to a hand's analysis.
HANDS = 0.15

TARGETS = {
    "the next puzzle in 100 ms, at p99": lambda f: f["puzzle_p99_ms"] <= 100,
    "a hand's analysis in 1 s, at p99": lambda f: f["hand_p99_ms"] <= 1000,
    "live tables' p99 at most 20 ms slower": lambda f: f["p99_slower_ms"] <= 20,
    "games were reviewed meanwhile": lambda f: f["games_reviewed"] > 0,
    "nothing late or unanswered": lambda f: f["late"] == f["unanswered"] == f["faults_logged"] == 0,
}


async def _shown(party: Party, asked: Interaction, prefix: str, waits: dict, kind: str) -> Message:
    """Timed to the finished message, with its picture, and not to the acknowledgement."""
    await party.tally.follow(asked)
    done = await party.wait_for(lambda: asked.original and asked.original.buttons(prefix))
    waits[kind if done else "unanswered"].append(time.monotonic() - asked.sent_at)
    return asked.original


async def _study(party: Party, every: float, waits: dict) -> None:
    world, channel, random, (user,) = party.world, party.channel, party.random, party.people
    message = None
    while True:
        await asyncio.sleep(random.uniform(0, every))
        if random.random() < HANDS:
            up_card, *cards = random.sample(Rules().pack, 6)
            seat = random.choice(["first", "second", "third", "dealer"])
            said = {"cards": " ".join(cards), "up_card": up_card, "seat": seat}
            said |= {"so_far": "turned down"} if random.random() < 0.3 else {}
            asked = world.slash(channel, user, "study hand", **said)
            await _shown(party, asked, "study-share:", waits, "hand")
            continue
        if message and message.labelled("Next"):
            asked = world.click(message, user, message.labelled("Next"))
        else:
            asked = world.slash(channel, user, "study puzzle")
        message = await _shown(party, asked, "puzzle-pick:", waits, "puzzle")
        await asyncio.sleep(random.uniform(0.5, 1.5) * every)
        if message and (picks := message.buttons("puzzle-pick:")):
            asked = world.click(message, user, random.choice(picks))
            await _shown(party, asked, "puzzle:", waits, "answer")


async def _seed_history(path, students: list[Party], games: int, stock: int) -> None:
    db = Database(path)
    await db.open()
    warming.wait()
    for puzzle, _ in islice(generate(0, list(Theme)), stock * len(Theme)):
        await add_to_stock(db, puzzle.theme, puzzle.difficulty, PUZZLES.encode(puzzle))
    for place, party in enumerate(students):
        for number in range(games):
            game = history.random_game(place * games + number)
            played = history.result(*party.people, *[Level.CLUB] * 3, played=game)
            await history.store(db, played, guild_id=party.channel.guild_id)
    await db.close()


async def measure(
    people: int = 50,
    tables: int = 100,
    seconds: float = 120,
    every: float = 6,
    games: int = 2,
    stock: int = SPARE,
    latency_ms: float = 0,
) -> dict:
    """The live tables play alone for half of `seconds`, and then for all of it with company.

    Each person thinks for about `every` seconds, and has `games` that are not yet reviewed. The
    `stock` of each theme is what a new bot lays in during its first quiet minutes. The first
    puzzle that is asked for is timed by itself.

    A picture takes two requests in turn, so the waits hold `latency_ms` twice. With none, they
    are the bot's own share.
    """
    discord = Discord(latency=(latency_ms / 1000,) * 2)
    theirs, waits = Tally(), defaultdict(list)
    everyone = parties(discord, tables + people + 1, Tally(), target=10)
    live, (first, *students) = everyone[:tables], everyone[tables:]
    for party in (first, *students):
        party.people, party.tally = party.people[:1], theirs
    async with hosted(discord) as bot:
        await _seed_history(bot.database, students, games, stock)
        await saved.seed_games(bot.database, live, Settings().pace)
        await bot.start()
        await bot.settle()
        await sit_down(live)
        await bot.settle()
        with meanwhile(party.play(MOVE_EVERY, CHAT) for party in live):
            alone, cores_alone = await watch(bot, live, seconds / 2)
            for party in live:
                party.tally = Tally()
            asked = discord.slash(first.channel, first.people[0], "study puzzle")
            await _shown(first, asked, "puzzle-pick:", waits, "first")
            with meanwhile(_study(party, every, waits) for party in students):
                beside, cores_beside = await watch(bot, live, seconds)
                await until(lambda: waits["hand"] and waits["puzzle"], what="study")
        tallies = alone, beside, theirs
        for tally in tallies:
            await tally.finish()
        await bot.stop()
        before, during = percentile_ms(alone.waits, 0.99), percentile_ms(beside.waits, 0.99)
        figures = {"people": people, "tables": tables, "latency_ms": latency_ms}
        figures["first_puzzle_ms"] = percentile_ms(waits["first"], 0)
        for kind in ("puzzle", "answer", "hand"):
            figures[f"{kind}s"] = len(waits[kind])
            figures[f"{kind}_p50_ms"] = percentile_ms(waits[kind], 0.5)
            figures[f"{kind}_p99_ms"] = percentile_ms(waits[kind], 0.99)
        return figures | {
            "live_p99_alone_ms": before,
            "live_p99_beside_ms": during,
            "p99_slower_ms": round(during - before, 1),
            "puzzles_made": saved.count(bot.database, "puzzles") - stock * len(Theme),
            "games_reviewed": saved.count(bot.database, "review_summaries"),
            "cores_alone": cores_alone,
            "cores_beside": cores_beside,
            "late": sum(tally.late for tally in tallies),
            "unanswered": len(waits["unanswered"]),
            "faults_logged": len(bot.faults_logged()),
        }


if __name__ == "__main__":
    report.main(measure, TARGETS)
