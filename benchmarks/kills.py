"""SIGKILL at random moments in busy games, nights, leagues and daily deals, and on the page."""

import asyncio
from collections.abc import Callable
from itertools import compress
from pathlib import Path
from random import Random

from benchmarks import report
from tests.wire import ratings, saved
from tests.wire.daily import changed_replies, daily_parties
from tests.wire.leagues import LeagueParty, leagues_running, leagues_wrong
from tests.wire.limits import LIFTED
from tests.wire.nights import GAMES_A_NIGHT, NightParty
from tests.wire.pages import PageParty, web_settings
from tests.wire.players import Party, Tally, meanwhile, parties
from tests.wire.process import KILL, Bot, hosted, until
from tests.wire.real_cards import RealCardsParty
from tests.wire.server import Discord

FORMATS = ("progressive", "duplicate", "teams")
#: This share of the kills comes during start-up.
EARLY = 0.1
#: A night's tables wait for the bot to be ready, which takes discord.py 2 s.
LONGEST_LIFE = 4

TARGETS = {
    "no acknowledged move is lost": lambda f: f["moves"] and not f["lost"],
    "nor is a typed score": lambda f: f["typed_scores"] and not f["scores_lost"],
    "every game is rated once, and rightly": lambda f: f["rated_games"] and not f["misrated"],
    "every table is playable afterwards": lambda f: not (f["stuck"] or f["damaged"]),
    "every night ends, with each game played once": lambda f: f["nights"] and not f["nights_wrong"],
    "so does every league": lambda f: f["leagues"] and not f["leagues_wrong"],
    "daily deals end, with the same replies": lambda f: f["dailies"] and not f["changed_replies"],
    "moves are made on the page": lambda f: f["page_moves"],
    "no fault is logged": lambda f: not f["faults_logged"],
}


async def _finish_game(party: Party) -> None:
    party.tally = Tally()
    while not party.tally.games:
        await party.move()


async def _finish_events(bot: Bot, everyone: list[Party], on_page: Tally) -> None:
    """However few the kills, each kind of event must begin, and then end."""
    database = bot.database

    async def wait_for(done: Callable[[], object]) -> None:
        for _ in range(600):
            if done():
                break
            await asyncio.sleep(0.5)

    with meanwhile(party.return_to_play(0.05) for party in everyone):
        hosts = sum(isinstance(party, NightParty) for party in everyone)
        channels = "(SELECT DISTINCT channel_id FROM nights)"
        await wait_for(
            lambda: saved.count(database, channels) == hosts and saved.count(database, "leagues")
        )
        for party in everyone:
            party.again = False
        await wait_for(
            lambda: (
                not (saved.count(database, "nights WHERE NOT closed") or leagues_running(database))
                and saved.count(database, "daily_attempts WHERE hands NOT NULL")
                and on_page.moves
            )
        )


def _nights_wrong(database: Path) -> int:
    owned = "owner_kind = 'night' AND owner_id = nights.id"
    games = f"(SELECT count(*) FROM games WHERE {owned} AND NOT sealed)"
    return saved.count(database, f"nights WHERE NOT closed OR {games} != {GAMES_A_NIGHT}")


async def measure(
    kills: int = 200, tables: int = 8, nights: int = 3, others: int = 2, seed: int = 1
) -> dict:
    """Besides `nights`, one has real cards, and there is one league. `others` play on the page,
    and as many at the daily deal."""
    random, tally, on_page = Random(seed), Tally(), Tally()
    discord = Discord(LIFTED, latency=(0.002, 0.03), seed=seed)
    options = {"target": 5, "level": "club"}
    seated = parties(discord, tables, tally, **options)
    for party in seated[::2]:
        party.people = party.people[:2]
    events = [NightParty(discord, 900 + n, tally, FORMATS[n % 3]) for n in range(nights)]
    in_person, scores_lost = RealCardsParty(discord, 940, tally), set()
    events += [in_person, LeagueParty(discord, 950, tally)]
    alone = daily_parties(discord, others, tally) + [
        PageParty(discord, discord.add_channel(970), [800_000 + n], on_page, **options)
        for n in range(others)
    ]
    everyone, lost = [*seated, *events, *alone], set()
    for party in everyone:
        party.patience = 2
    async with hosted(discord, EUCHRE_REQUEST_RATE=100_000, **web_settings()) as bot:
        for event in events:
            await event.shorten(bot.database)
        for _ in range(kills):
            checked, checked_on_page = len(tally.moves), len(on_page.moves)
            if random.random() < EARLY:
                await bot.launch()
                await asyncio.sleep(random.uniform(0.3, 2))
                await bot.stop(KILL)
                continue
            await bot.start()
            with meanwhile(party.return_to_play(0.05) for party in everyone):
                await until(lambda n=checked: len(tally.moves) > n, 90, "a move")
                await asyncio.sleep(random.uniform(0, LONGEST_LIFE))
                await bot.stop(KILL)
                # An acknowledgement that was already on its way still counts.
                await asyncio.sleep(0.05)
            await tally.finish(wait=False)
            # Before the restart, or players would make a lost move again and hide it.
            latest = tally.moves[checked:] + on_page.moves[checked_on_page:]
            lost.update(await saved.lost_moves(bot.database, latest))
            scores_lost |= in_person.lost_scores(bot.database)
        await bot.start()
        playable = await asyncio.gather(*(party.can_move() for party in seated))
        # However few the kills, games that lived through them must end and be rated.
        await asyncio.gather(
            *(_finish_game(party) for party in compress(seated, playable)),
            _finish_events(bot, [*events, *alone], on_page),
        )
        await bot.stop()
        lost.update(await saved.lost_moves(bot.database, tally.moves + on_page.moves))
        return {
            "kills": kills,
            "moves": len(tally.moves) + len(on_page.moves),
            "page_moves": len(on_page.moves),
            "games": saved.count(bot.database, "games"),
            "nights": saved.count(bot.database, "nights"),
            "leagues": saved.count(bot.database, "leagues"),
            "dailies": saved.count(bot.database, "daily_attempts WHERE hands NOT NULL"),
            "lost": len(lost),
            "typed_scores": len(in_person.scores),
            "scores_lost": len(scores_lost | in_person.lost_scores(bot.database)),
            **ratings.check(bot.database),
            "stuck": playable.count(False),
            "damaged": saved.count(bot.database, "tables WHERE damaged"),
            "nights_wrong": _nights_wrong(bot.database),
            "leagues_wrong": leagues_wrong(bot.database),
            "changed_replies": changed_replies(bot.database),
            "faults_logged": sorted(set(bot.faults_logged())),
        }


if __name__ == "__main__":
    report.main(measure, TARGETS)
