"""The demo's page, driven through the requests that its script makes."""

import asyncio
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random

import aiohttp
import discord
import pytest

from bot.demo.preview import controls
from bot.demo.world import open_demo
from bot.settings import Settings
from db.settings import change_guild_settings
from euchre.deals import shuffle_and_deal


class Page:
    def __init__(self, bot, session):
        self.bot, self.session, self.sequence = bot, session, 0

    async def get(self, path):
        async with self.session.get(f"/api/{path}") as response:
            return await response.json()

    async def act(self, seen, kind, **body):
        """An action taken while looking at the snapshot `seen`."""
        body |= {
            "protocol_version": 3,
            "kind": kind,
            "sequence": self.sequence + 1,
            "request_id": f"request {self.sequence}",
            "generation": seen["context"]["generation"],
            "bot_generation": seen["botGeneration"],
            "published_revision": seen["publishedRevision"],
        }
        async with self.session.post("/api/action", json=body) as response:
            receipt = await response.json()
        self.sequence = receipt["expectedSequence"]
        return receipt

    async def click(self, seen, prefix):
        key = next(key for key, name in controls(seen["messages"]) if name.startswith(prefix))
        return await self.act(seen, "click", control_key=key, target_id=key.split(":")[1])

    async def until(self, prefix, shown=True):
        """The first snapshot that has, or lacks, a button whose id starts so."""
        async with asyncio.timeout(30):
            while True:
                seen = await self.get("state")
                if any(name.startswith(prefix) for _, name in controls(seen["messages"])) == shown:
                    return seen
                await asyncio.sleep(0.02)

    async def start_game(self):
        entries = (await self.get("commands"))["entries"]
        entry = next(entry for entry in entries if entry["invocation"] == "euchre start")
        await self.act(
            await self.get("state"),
            "run_command",
            command_id=entry["commandId"],
            path=entry["path"],
            schema_fingerprint=entry["schemaFingerprint"],
            options={"level": "club"},
        )
        await self.click(await self.until("start:"), "start:")

    async def table(self):
        return await self.bot.tables.get(1)


@asynccontextmanager
async def open_page(folder, pace, timer=90):
    def deals(rules, dealer):
        return shuffle_and_deal(rules, 2 if dealer is None else dealer, Random(2))

    async with open_demo(Settings(folder / "demo.db", pace), deals=deals) as demo:
        guild_id = demo.bot.guilds[0].id
        await change_guild_settings(demo.bot.db, guild_id, lambda old: replace(old, timer=timer))
        address, _, key = demo.url.partition("/#")
        async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": key}) as session:
            async with session.post("/api/pages", json={}) as response:
                session.headers["X-Simcord-Context"] = (await response.json())["context"]["id"]
            yield Page(demo.bot, session)


async def test_a_click_is_answered_while_a_computer_waits_out_its_pace(tmp_path):
    async with open_page(tmp_path, pace=60) as page:
        await page.start_game()
        game = (await page.table()).game
        assert (game.turn, game.hand.moves) == (3, ())


async def test_the_page_follows_the_computers_and_a_click_on_an_older_page_counts(tmp_path):
    async with open_page(tmp_path, pace=0.2) as page:
        await page.start_game()
        early = await page.get("state")
        late = await page.until("m:")
        assert late["publishedRevision"] > early["publishedRevision"]
        # The move buttons have since taken this button's place in its message.
        receipt = await page.click(early, "page:")
        assert not receipt["rejected"]
        await page.until("cheat:")
        assert "Your preferences" in str((await page.get("state"))["messages"])
        assert (await page.table()).game.turn == 0


async def test_the_timer_moves_and_a_late_click_hits_no_other_button(tmp_path):
    async with open_page(tmp_path, pace=0, timer=1) as page:
        await page.start_game()
        mine = f"m:1:{(await page.table()).decision}:"
        seen = await page.until(mine)
        await page.until(mine, shown=False)
        assert (await page.click(seen, mine))["rejected"]
        movers = {entry.by for entry in (await page.table()).log if entry.seat == 0}
        assert "timer" in movers
        assert "person" not in movers


async def test_every_card_on_the_page_has_its_picture(tmp_path):
    async with open_page(tmp_path, pace=0) as page:
        await page.start_game()

        async def fetch(asset):
            async with page.session.get(f"/api/assets/{asset}") as response:
                return (await response.read())[:4]

        listed = (await page.get("state"))["assets"]
        assets = [key for key, asset in listed.items() if "avatar" not in asset["filename"]]
        assert len(assets) > 9
        assert set(await asyncio.gather(*map(fetch, assets))) == {b"\x89PNG"}


@pytest.fixture
async def skip(monkeypatch):
    """Moves the real clocks on by some seconds."""
    skipped = []
    for clock in (asyncio.get_running_loop(), time):
        monkeypatch.setattr(clock, "time", lambda real=clock.time: real() + sum(skipped))
    return skipped.append


async def test_it_starts_on_a_machine_that_takes_a_second_a_card(tmp_path, monkeypatch, skip):
    upload = discord.Client.create_application_emoji

    async def upload_slowly(client, **emoji):
        skip(1)
        return await upload(client, **emoji)

    monkeypatch.setattr(discord.Client, "create_application_emoji", upload_slowly)
    async with open_page(tmp_path, pace=0) as page:
        assert len(page.bot.faces.emojis) > 24


async def test_clicks_are_answered_in_every_minute_of_a_long_visit(tmp_path, skip):
    """SimCord holds a click for any timer outside the bot's clock that is due in two minutes."""
    async with open_page(tmp_path, pace=0, timer=0) as page:
        await page.start_game()
        for _ in range(12):
            skip(55)
            seen = await page.get("state")
            async with asyncio.timeout(15):
                assert (await page.click(seen, "panel:"))["settlement"] == "settled"
