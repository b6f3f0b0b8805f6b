"""The demo's CPU a click, in the first game and after many."""

import asyncio
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median

import aiohttp
import msgspec
from yarl import URL

from benchmarks import report
from bot.demo.preview import TICK, controls
from bot.demo.world import open_demo
from bot.settings import Settings

TARGETS = {"a click costs at most twice what it did at first": lambda f: f["ratio"] <= 2}


class Tab:
    """Makes the requests that the demo's page does."""

    def __init__(self, http: aiohttp.ClientSession, state: dict) -> None:
        self._http, self._state, self._numbers = http, state, count(1)
        http.headers["X-Simcord-Context"] = state["context"]["id"]

    def buttons(self, *prefixes: str) -> dict[str, str]:
        """In the newest messages: each one's key, by its custom_id."""
        newest = list(self._state["messages"].values())[-4:]
        return {name: key for key, name in controls(newest) if name.startswith(prefixes)}

    async def look(self) -> None:
        await asyncio.sleep(TICK)
        self._state = msgspec.json.decode(await (await self._http.get("/api/state")).read())

    async def click(self, key: str) -> None:
        state, number = self._state, next(self._numbers)
        action = {"protocol_version": 3, "sequence": number, "request_id": str(number)}
        action |= {"generation": state["context"]["generation"]}
        action |= {"bot_generation": state["botGeneration"]}
        action |= {"published_revision": state["publishedRevision"]}
        action |= {"kind": "click", "control_key": key, "target_id": key.split(":")[1]}
        answer = await (await self._http.post("/api/action", json=action)).json()
        assert not answer["rejected"], answer
        await self.look()

    async def play(self) -> list[float]:
        """The event loop's CPU for each move of one game. Computers think on other threads."""
        ended = self.buttons("deal-me-in", "again:")
        await self.click([*ended.values()][-1])
        costs, began = [], time.thread_time()
        while self.buttons("again:").keys() <= ended.keys():
            if moves := self.buttons("m:") or self.buttons("start:"):
                await self.click([*moves.values()][-1])
                costs.append(time.thread_time() - began)
                began = time.thread_time()
            else:
                await self.look()
        return costs


async def measure(games: int = 10) -> dict:
    with tempfile.TemporaryDirectory() as folder:
        async with open_demo(Settings(Path(folder, "demo.db"), pace=0)) as demo:
            url = URL(demo.url)
            headers = {"X-Simcord-Capability": url.fragment, "Origin": str(url.origin())}
            async with aiohttp.ClientSession(url.origin(), headers=headers) as http:
                tab = Tab(http, await (await http.post("/api/pages", json={})).json())
                costs = [median(await tab.play()) for _ in range(games + 1)]
    return {
        "games": games,
        "cpu_ms_per_click": [round(1000 * cost) for cost in costs],
        "ratio": round(costs[-1] / costs[0], 2),
    }


if __name__ == "__main__":
    report.main(measure, TARGETS, asyncio.run)  # SimCord cannot use uvloop.
