"""SIGKILL at random moments in busy games and nights."""

import asyncio
import signal
from itertools import compress
from random import Random

from benchmarks import report
from tests.wire import ratings, saved
from tests.wire.limits import LIFTED
from tests.wire.nights import GAMES_A_NIGHT, NightParty
from tests.wire.players import Party, Tally, meanwhile, parties
from tests.wire.process import Bot, hosted, until
from tests.wire.server import Discord

FORMATS = ("progressive", "duplicate", "teams")
#: This share of the kills comes during start-up.
EARLY = 0.1
#: A night's tables wait for the bot to be ready, which takes discord.py 2 s.
LONGEST_LIFE = 4

TARGETS = {
    "no acknowledged move is lost": lambda f: f["moves"] and not f["lost"],
    "every game is rated once, and rightly": lambda f: f["rated_games"] and not f["misrated"],
    "every table is playable afterwards": lambda f: not (f["stuck"] or f["damaged"]),
    "every night ends, with each game played once": lambda f: not f["nights_wrong"],
    "no fault is logged": lambda f: not f["faults_logged"],
}


async def _finish_game(party: Party) -> None:
    party.tally = Tally()
    while not party.tally.games:
        await party.move()


async def _finish_nights(bot: Bot, nights: list[NightParty]) -> int:
    """How many nights went wrong."""
    for night in nights:
        night.again = False

    def running() -> int:
        return saved.count(bot.database, "nights WHERE NOT closed")

    with meanwhile(night.play() for night in nights):
        for _ in range(600):
            if not running():
                break
            await asyncio.sleep(0.5)
    games = "(SELECT count(*) FROM games WHERE night_id = nights.id AND NOT sealed)"
    return saved.count(bot.database, f"nights WHERE NOT closed OR {games} != {GAMES_A_NIGHT}")


async def measure(kills: int = 200, tables: int = 8, nights: int = 3, seed: int = 1) -> dict:
    random, tally = Random(seed), Tally()
    discord = Discord(LIFTED, latency=(0.002, 0.03), seed=seed)
    seated = parties(discord, tables, tally, target=5, level="club")
    for party in seated[::2]:
        party.people = party.people[:2]
    evenings = [NightParty(discord, 900 + n, tally, FORMATS[n % 3]) for n in range(nights)]
    for party in (*seated, *evenings):
        party.patience = 2
    lost = set()
    async with hosted(discord, EUCHRE_REQUEST_RATE=100_000) as bot:
        for night in evenings:
            await night.shorten(bot.database)
        for _ in range(kills):
            checked = len(tally.moves)
            if random.random() < EARLY:
                await bot.launch()
                await asyncio.sleep(random.uniform(0.3, 2))
                await bot.stop(signal.SIGKILL)
                continue
            await bot.start()
            with meanwhile(party.return_to_play(0.05) for party in (*seated, *evenings)):
                await until(lambda n=checked: len(tally.moves) > n, 90, "a move")
                await asyncio.sleep(random.uniform(0, LONGEST_LIFE))
                await bot.stop(signal.SIGKILL)
                # An acknowledgement that was already on its way still counts.
                await asyncio.sleep(0.05)
            await tally.finish(wait=False)
            # Before the restart, or players would make a lost move again and hide it.
            lost.update(await saved.lost_moves(bot.database, tally.moves[checked:]))
        await bot.start()
        playable = await asyncio.gather(*(party.can_move() for party in seated))
        # However few the kills, games that lived through them must end and be rated.
        await asyncio.gather(*(_finish_game(party) for party in compress(seated, playable)))
        nights_wrong = await _finish_nights(bot, evenings)
        await bot.stop()
        lost.update(await saved.lost_moves(bot.database, tally.moves))
        return {
            "kills": kills,
            "moves": len(tally.moves),
            "games": saved.count(bot.database, "games"),
            "nights": saved.count(bot.database, "nights"),
            "lost": len(lost),
            **ratings.check(bot.database),
            "stuck": playable.count(False),
            "damaged": saved.count(bot.database, "tables WHERE damaged"),
            "nights_wrong": nights_wrong,
            "faults_logged": sorted(set(bot.faults_logged())),
        }


if __name__ == "__main__":
    report.main(measure, TARGETS)
