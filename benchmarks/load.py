"""Tables of four people, each moving every 3 s, beside a bare discord.py bot.

To see it overloaded, lower --every until `cores` is about 1. Then only the acknowledgements and
"nothing late or lost" must hold: redraws wait, so fewer moves are made.
"""

import asyncio
import json
import sys
import time
from itertools import pairwise, takewhile
from statistics import median

from benchmarks import report
from bot.settings import Settings
from tests.wire import saved
from tests.wire.players import Party, Tally, meanwhile, parties, percentile_ms
from tests.wire.process import Bot, hosted, until
from tests.wire.server import Discord

MOVE_EVERY = 3
CHAT = 0.2
#: Tables a second that sit down before the clock starts.
ARRIVALS = 30
#: Seconds that the redraws get after the last move.
DRAIN = 1

TARGETS = {
    "nothing late or lost": lambda f: f["late"] == f["lost"] == f["faults_logged"] == 0,
    "acknowledged within 300 ms at p99": lambda f: f["ack_p99_ms"] <= 300,
    # A floor that is late pays for clicks that are not counted as moves, which flatters the ratio.
    "the floor keeps up": lambda f: f["floor_late"] == 0,
    "90% of the moves are made": lambda f: f["moves_made"] >= 0.9,
    "no redraw is skipped": lambda f: f["redraws_per_move"] >= 0.95 * f["floor_redraws_per_move"],
    "at most 1.8 times the floor's CPU": lambda f: f["cpu_ratio"] <= 1.8,
    "p99 within 30 ms of the floor's": lambda f: f["ack_p99_ms"] <= f["floor_ack_p99_ms"] + 30,
    "under 400 MB": lambda f: f["rss_mb"] < 400,
    "fewer than 1 request in 1,000 gets a 429": lambda f: f["share_429"] < 0.001,
}
OF_THE_FLOOR = (
    *("moves_made", "moves_per_s", "ack_p99_ms", "panel_p99_ms", "late"),
    *("cpu_ms_per_move", "requests_per_move", "redraws_per_move", "rss_mb"),
)


class FloorParty(Party):
    """The floor's panels never change, so its players just take turns."""

    async def move(self) -> bool:
        self.people.append(self.people.pop(0))
        panel = self.channel.panels[self.people[0]]
        return await self.click(panel, panel.viewer, "m:0:0:pass") is not None


async def sit_down(seated: list[Party]) -> None:
    async def arrive(place: int, party: Party) -> None:
        await asyncio.sleep(place / ARRIVALS)
        while len(party.channel.panels) < len(party.people):
            await party.catch_up()

    await asyncio.wait_for(asyncio.gather(*map(arrive, range(len(seated)), seated)), 300)
    await until(lambda: all(party.channel.messages for party in seated), 300, "the tables")


async def _run(bot: Bot, seated: list[Party], seconds: float, every: float) -> tuple[Tally, dict]:
    discord, tally = bot.discord, Tally()
    await bot.start()
    await bot.settle()
    await sit_down(seated)
    await bot.settle()
    for party in seated:
        party.tally = tally
    discord.requests.clear()
    discord.errors.clear()
    planned = sum(1 for p in seated for _ in takewhile(float(seconds).__gt__, p.plan(every)))
    began, cpu, own_cpu, rss = time.monotonic(), bot.cpu_seconds(), time.process_time(), 0.0
    with meanwhile(party.play(every, CHAT) for party in seated):
        while (left := began + seconds - time.monotonic()) > 0:
            await asyncio.sleep(min(left, 2))
            rss = max(rss, bot.rss_mb())
        await until(lambda: tally.waits or tally.late, what="a click")
    await tally.finish()
    # The last moves' redraws are part of their cost.
    await asyncio.sleep(min(DRAIN, seconds))
    cpu, own_cpu, ended = bot.cpu_seconds() - cpu, time.process_time() - own_cpu, time.monotonic()
    # Only accepted moves count, so a bot that refuses them all gets the whole run's cost as one's.
    made, requests = len(tally.moves), discord.requests.total()
    writes = [[at for at in party.channel.writes if at > began] for party in seated]
    gaps = [after - before for each in writes for before, after in pairwise(each)]
    lags = [lag for party in seated for lag in party.channel.lags]
    redraws = len(lags)
    lags += [ended - since for party in seated for since in party.channel.behind.values()]
    return tally, {
        "moves_made": round(min(made / max(planned, 1), 1), 3),
        "moves_per_s": round(made / seconds, 1),
        "refused": tally.refused,
        "ack_p50_ms": percentile_ms(tally.waits, 0.5),
        "ack_p99_ms": percentile_ms(tally.waits, 0.99),
        "panel_p99_ms": percentile_ms(lags, 0.99),
        "late": tally.late,
        "cpu_ms_per_move": round(1000 * cpu / max(made, 1), 2),
        "requests_per_move": round(requests / max(made, 1), 2),
        "redraws_per_move": round(redraws / max(made, 1), 2),
        "rss_mb": round(rss),
        "share_429": round(discord.errors[429] / max(requests, 1), 5),
        "table_gap_median_s": round(median(gaps or [seconds]), 1),
        "table_gap_max_s": round(max(gaps or [seconds]), 1),
        "cores": round(cpu / (ended - began), 2),
        "stand_in_cores": round(own_cpu / (ended - began), 2),
    }


def _typical(messages: list) -> list[dict]:
    by_size = sorted((message.components for message in messages), key=lambda c: len(str(c)))
    return by_size[len(by_size) // 2]


async def measure_ours(
    tables: int, seconds: float, every: float = MOVE_EVERY
) -> tuple[dict, Discord]:
    """The games are at every stage, so some end and are followed by new ones."""
    discord, pace = Discord(), Settings().pace
    seated = parties(discord, tables, Tally(), target=10)
    async with hosted(discord, EUCHRE_PACE=pace) as bot:
        # A long timer, so that nobody runs out of time while the others sit down.
        await saved.seed_games(bot.database, seated, pace, timer=600)
        tally, figures = await _run(bot, seated, seconds, every)
        await bot.stop()
        figures |= {
            "lost": len(await saved.lost_moves(bot.database, tally.moves)),
            "games_finished": tally.games,
            "faults_logged": len(bot.faults_logged()),
        }
    return figures, discord


async def measure_floor(
    tables: int, seconds: float, ours: Discord, every: float = MOVE_EVERY
) -> dict:
    """With messages of the size that the bot sent to `ours`."""
    channels = ours.channels.values()
    payloads = {
        "panel": _typical([panel for each in channels for panel in each.panels.values()]),
        "table": _typical([table for each in channels for table in each.messages.values()]),
    }
    discord = Discord()
    discord.emojis = ours.emojis
    seated = [
        FloorParty(discord, party.channel, party.people, party.tally)
        for party in parties(discord, tables, Tally())
    ]
    async with hosted(discord, emojis=False) as bare:
        (bare.folder / "payloads.json").write_text(json.dumps(payloads))
        bare.command = [sys.executable, "-c", "from benchmarks.floor import main; main()"]
        return (await _run(bare, seated, seconds, every))[1]


async def measure(tables: int = 500, seconds: float = 60, every: float = MOVE_EVERY) -> dict:
    ours, discord = await measure_ours(tables, seconds, every)
    floor = await measure_floor(tables, seconds, discord, every)
    ratio = round(ours["cpu_ms_per_move"] / floor["cpu_ms_per_move"], 2)
    beside = {f"floor_{name}": floor[name] for name in OF_THE_FLOOR}
    return {"tables": tables, "cpu_ratio": ratio} | ours | beside


if __name__ == "__main__":
    report.main(measure, TARGETS)
