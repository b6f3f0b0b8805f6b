"""Tables of four people on the card table's page, each moving every 3 s, beside `load`'s floor."""

import asyncio
import gzip
import re
import time
from contextlib import AsyncExitStack

import aiohttp
from yarl import URL

from benchmarks import report
from benchmarks.load import ARRIVALS, MOVE_EVERY, measure_floor, sit_down
from bot.settings import Settings
from tests.wire import saved
from tests.wire.pages import Page, link_for, web_settings
from tests.wire.players import Party, Tally, meanwhile, parties, percentile_ms
from tests.wire.process import hosted
from tests.wire.server import Discord

#: Seconds without a frame after which the real page checks its connection.
CHECK_AFTER = 15
#: Seconds of play before the processor is timed. A table's first move clears up after sitting down.
WARM_UP = 2 * MOVE_EVERY

TARGETS = {
    "a move reaches the other three within 100 ms at p99": lambda f: f["reach_p99_ms"] <= 100,
    "at most 0.6 times the floor's CPU": lambda f: f["cpu_ratio"] <= 0.6,
    "the floor keeps up": lambda f: f["floor_late"] == 0,
    "90% of the moves are made, on one core": lambda f: f["moves_made"] >= 0.9 and f["cores"] < 1,
    "the first load is under 300 KB": lambda f: f["first_load_unpacked_kb"] < 300,
    "nothing lost, refused or dropped": lambda f: (
        f["lost"] == f["refused"] == f["dropped"] == f["faults_logged"] == 0
    ),
}


class Foursome:
    """They all have their Discord panels open too, as people who pressed Open table do."""

    def __init__(self, party: Party, tally: Tally) -> None:
        self.party, self.tally = party, tally
        self.pages: list[Page] = []
        #: Seconds from sending each move until the last of the other three had it.
        self.reaches: list[float] = []
        self.frames = self.bytes = 0
        self._heard_at = 0.0

    async def open(self, stack: AsyncExitStack, delay: float) -> None:
        await asyncio.sleep(delay)
        for user in self.party.people:
            page = Page(await link_for(self.party, user), self.tally)
            page.random, page.on_frame = self.party.random, self._count
            self.pages.append(await stack.enter_async_context(page))
            await page.ask("look", "here", looking=True)

    def _count(self, frame: dict, text: str) -> None:
        self._heard_at = time.monotonic()
        if frame["type"] == "table":
            self.frames, self.bytes = self.frames + 1, self.bytes + len(text)

    async def _move(self, mover: Page) -> None:
        decision, began = mover.table["decision"], time.monotonic()
        others = [page for page in self.pages if page is not mover]
        try:
            if not await mover.move():
                return
            for page in others:
                await page.until(lambda page=page: page.table["decision"] > decision)
        finally:  # One that is still on its way at the end counts too.
            self.reaches.append(time.monotonic() - began)

    async def _next_table(self, page: Page) -> int:
        while True:
            await page.send("rematch")
            await page.until(
                lambda: "refused" in page.latest or page.latest.get("next", {}).get("now")
            )
            if not page.latest.pop("refused", None):
                return page.latest["next"]["table"]
            self.tally.refused += 1
            await asyncio.sleep(MOVE_EVERY)

    async def _rematch(self) -> None:
        host, *guests = self.pages
        for page in self.pages:
            page.table_id = await self._next_table(page)
            await page.connect()
            await page.ask("look", "here", looking=True)
        await host.send("start")
        await guests[-1].until(lambda: guests[-1].table["hand"])
        self.tally.games += 1

    async def play(self) -> None:
        random = self.party.random
        due = time.monotonic() + random.uniform(0, MOVE_EVERY)
        while True:
            await asyncio.sleep(due - time.monotonic())
            while not (mover := next((page for page in self.pages if page.moves), None)):
                if all(page.is_over for page in self.pages):
                    await self._rematch()
                else:
                    await asyncio.sleep(0.2)  # The last trick, and the deal.
            await self._move(mover)
            # Counted from when it was due, so that a slow bot does not lighten its own load.
            due += MOVE_EVERY * random.uniform(0.2, 1.8)
            due = max(due, time.monotonic() + MOVE_EVERY / 10)

    async def look(self) -> None:
        while True:
            heard_at = self._heard_at
            await asyncio.sleep(max(heard_at + CHECK_AFTER - time.monotonic(), 1))
            for page in self.pages if heard_at == self._heard_at else ():
                if page.connected and not page.socket.closed:
                    await page.send("look", looking=True)


async def first_load(url: URL) -> tuple[int, int]:
    """Bytes as sent and unpacked, of the page and every file that it or its scripts name."""
    sent = unpacked = 0
    names = [""]
    async with aiohttp.ClientSession(auto_decompress=False, raise_for_status=True) as http:
        for name in names:
            body = await (await http.get(url / name, headers={"Accept-Encoding": "gzip"})).read()
            text = gzip.decompress(body)
            sent, unpacked = sent + len(body), unpacked + len(text)
            code = re.sub(r"(?s)/\*\*.*?\*/", "", text.decode())  # Types are not fetched.
            named = re.findall(r'["/`](\w+\.(?:js|css|svg))["#]', code)
            names += [each for each in dict.fromkeys(named) if each not in names]
    return sent, unpacked


async def measure(tables: int = 250, seconds: float = 60) -> dict:
    discord, pace, tally = Discord(), Settings().pace, Tally()
    seated = parties(discord, tables, Tally(), target=10)
    fours = [Foursome(party, tally) for party in seated]
    async with hosted(discord, EUCHRE_PACE=pace, **web_settings()) as bot:
        # A long timer, so that nobody runs out of time while the others sit down.
        await saved.seed_games(bot.database, seated, pace, timer=600)
        await bot.start()
        await bot.settle()
        await sit_down(seated)
        async with AsyncExitStack() as stack:
            delays = (2 * place / ARRIVALS for place in range(tables))
            await asyncio.gather(*map(Foursome.open, fours, [stack] * tables, delays))
            sent, unpacked = await first_load(fours[0].pages[0].url)
            with meanwhile(work for four in fours for work in (four.play(), four.look())):
                await asyncio.sleep(WARM_UP)
                discord.requests.clear()
                cpu, own_cpu, early = bot.cpu_seconds(), time.process_time(), len(tally.moves)
                await asyncio.sleep(seconds)
                dropped = sum(
                    p.socket is not None and p.socket.closed for f in fours for p in f.pages
                )
            cpu, own_cpu, rss = bot.cpu_seconds() - cpu, time.process_time() - own_cpu, bot.rss_mb()
            requests = discord.requests.total()
        await bot.stop()
        lost = await saved.lost_moves(bot.database, tally.moves)
    reaches = [reach for four in fours for reach in four.reaches]
    made = len(tally.moves) - early  # As in `load`, only those that the bot accepted.
    floor = await measure_floor(tables, seconds, discord)
    cpu_ms, floor_ms = 1000 * cpu / made, floor["cpu_ms_per_move"]
    return {
        "tables": tables,
        "cpu_ratio": round(cpu_ms / floor_ms, 2),
        "moves_made": round(min(made * MOVE_EVERY / (tables * seconds), 1), 3),
        "moves_per_s": round(made / seconds, 1),
        "reach_p50_ms": percentile_ms(reaches, 0.5),
        "reach_p99_ms": percentile_ms(reaches, 0.99),
        "reach_max_ms": round(1000 * max(reaches), 1),
        "frame_bytes": sum(four.bytes for four in fours) // sum(four.frames for four in fours),
        "first_load_kb": round(sent / 1000),
        "first_load_unpacked_kb": round(unpacked / 1000),
        "cpu_ms_per_move": round(cpu_ms, 2),
        "floor_cpu_ms_per_move": floor_ms,
        "floor_late": floor["late"],
        "requests_per_move": round(requests / made, 2),
        "rss_mb": round(rss),
        "cores": round(cpu / seconds, 2),
        "stand_in_cores": round(own_cpu / seconds, 2),
        "games_finished": tally.games,
        "refused": tally.refused,
        "dropped": dropped,
        "lost": len(lost),
        "faults_logged": len(bot.faults_logged()),
    }


if __name__ == "__main__":
    report.main(measure, TARGETS)
