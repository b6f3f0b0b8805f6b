"""The writers alone, on simulated time, against a Discord that is slow, late and unreliable."""

import asyncio
import gc
import itertools
import weakref
from contextlib import suppress
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import aiohttp
import async_solipsism
import discord
import pytest
from discord.webhook.async_ import async_context

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.errors import PATIENCE
from bot.chat.delivery.posts import Post
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import notice
from bot.core.clock import LoopClock
from bot.core.tasks import Tasks
from bot.features.play.screens.delivery.panels import Panel
from bot.features.play.screens.panel import PanelNote, panel_screen
from bot.tables import lobby, play
from bot.tables.projection import Snapshot
from bot.tables.setup import Person, Seat, Setup
from bot.tables.table import Table
from euchre.deals import shuffle_and_deal
from euchre.rules import Rules

EPOCH = 1.8e9


def error(status, code=0, **headers):
    kind = discord.NotFound if status == 404 else discord.HTTPException
    return kind(SimpleNamespace(status=status, reason="", headers=headers), {"code": code})


class Network:
    """Stands in for discord.py's requests, for a channel and for interactions' tokens."""

    def __init__(self, seed, trouble=0.0):
        self.random, self.trouble = Random(seed), trouble
        self.loop = asyncio.get_running_loop()
        self.clock, self.tasks = LoopClock(lambda: EPOCH + self.loop.time()), Tasks()
        self.messages, self.by_token, self.by_nonce, self.clicked = {}, {}, {}, {}
        self.id, self._state = 1, SimpleNamespace(http=self)
        #: When each request left, and what the next ones are to meet.
        self.sent, self.script = [], []
        self.spent = 0
        self._serial = itertools.count(1)
        async_context.set(self)

    async def spend(self):
        self.spent += 1

    def new_id(self):
        milliseconds = int(self.clock.now() * 1000) - discord.utils.DISCORD_EPOCH
        return (milliseconds << 22) + next(self._serial)

    async def carry(self, apply, mishaps=("fail", "late", "lost")):
        self.sent.append(self.loop.time())
        struck = mishaps and self.random.random() < self.trouble
        mishap = self.random.choice(mishaps) if struck else None
        mishap = self.script.pop(0) if self.script and mishaps else mishap
        if isinstance(mishap, Exception):
            raise mishap

        def land():
            with suppress(discord.NotFound):
                apply()

        if mishap == "late":
            self.loop.call_later(PATIENCE + self.random.uniform(0, 40), land)
            await asyncio.sleep(PATIENCE)
            raise aiohttp.ServerTimeoutError
        if mishap == "limited":
            await asyncio.sleep(65)
        await asyncio.sleep(self.random.uniform(0.01, 0.15))
        if mishap == "fail":
            raise error(503)
        answer = apply()
        await asyncio.sleep(self.random.uniform(0.01, 0.15))
        if mishap == "lost":
            raise aiohttp.ServerDisconnectedError
        return answer

    def write(self, message_id, parts):
        if message_id not in self.messages:
            raise error(404, 10008)
        self.messages[message_id] = parts

    def create(self, parts):
        self.messages[message_id := self.new_id()] = parts
        return message_id

    def remove(self, message_id):
        self.write(message_id, None)
        del self.messages[message_id]

    async def request(self, route, payload=None, **rest):
        token = int(route.webhook_token)
        if route.method == "PATCH":
            await self.carry(lambda: self.write(self.by_token[token], payload["components"]))
        elif route.method == "DELETE":
            await self.carry(lambda: self.remove(self.by_token[token]), ())
        else:
            clicked = self.clicked[token]
            await self.carry(lambda: self.write(clicked, payload["data"]["components"]), ())
            self.by_token[token] = clicked

    def interaction(self, clicked=None):
        token = self.new_id()
        self.clicked[token] = clicked

        async def send_message(view, **rest):
            self.by_token[token] = await self.carry(lambda: self.create(view.to_components()), ())
            return SimpleNamespace(message_id=self.by_token[token])

        http = SimpleNamespace(proxy=None, proxy_auth=None)
        return SimpleNamespace(
            id=token,
            token=str(token),
            application_id=1,
            _session=None,
            client=SimpleNamespace(http=http),
            message=clicked and SimpleNamespace(id=clicked, flags=SimpleNamespace(ephemeral=True)),
            response=SimpleNamespace(send_message=send_message),
        )

    async def send(self, view, nonce, **rest):
        def post():
            if nonce not in self.by_nonce:
                self.by_nonce[nonce] = self.create(view.to_components())
            made = self.by_nonce[nonce]
            parts = [SimpleNamespace(to_dict=part.copy) for part in self.messages.get(made, ())]
            return SimpleNamespace(id=made, components=parts)

        return await self.carry(post)

    async def edit_message(self, _, message_id, params):
        await self.carry(lambda: self.write(message_id, params.payload["components"]))

    def get_partial_message(self, message_id):
        return SimpleNamespace(delete=lambda: self.carry(lambda: self.remove(message_id)))

    @property
    def behind(self):
        return self.tasks.behind | self.tasks.unconfirmed

    async def catch_up(self):
        self.trouble = 0
        for _ in range(3000):
            await asyncio.sleep(0.1)
            if not self.behind:
                return await asyncio.sleep(1)
        raise AssertionError("It never caught up.")

    def post(self):
        async def remember(_): ...

        channels = Channels(lambda _: self, self, self.clock, self.tasks)
        return Post(channels, "Post", 1, None, remember)


class Player:
    """Seat 0 of a game that goes on by itself."""

    def __init__(self, network):
        self.network, self.faces = network, Faces()
        seats = tuple(Seat(Person(n + 1, f"P{n}")) for n in range(4))
        self.table = lobby.start(Table.new(Setup(1, 1, Rules.of({"target": 99}), seats)))
        self.panel = None
        self.advance()
        self.panel = Panel(Snapshot(self.table), 1, self.faces, network.clock, network.tasks, list)

    def advance(self):
        table, source = self.table, self.network.random
        if table.game.turn is None:
            table = play.deal(table, shuffle_and_deal(table.rules, table.game.next_dealer, source))
        else:
            table = play.make_move(table, source.choice(table.game.legal()), play.PERSON)
        self.table = replace(table, waiting_since=table.decision)
        if self.panel:
            self.panel.show(Snapshot(self.table))

    async def ask(self, clicked=None):
        interaction = self.network.interaction(clicked)
        await asyncio.sleep(self.network.random.uniform(0.01, 0.15))
        with self.panel.held():
            await self.panel.acknowledge(interaction)

    @property
    def truth(self):
        return panel_screen(Snapshot(self.table).seen_by(1), self.faces, PanelNote()).parts


def seeded(count):
    """Runs the test for each seed, on a loop whose time passes only when everything waits."""

    def decorate(test):
        @pytest.mark.parametrize("seed", range(count))
        def run(seed):
            with asyncio.Runner(loop_factory=async_solipsism.EventLoop) as runner:
                runner.run(test(seed))

        return run

    return decorate


@seeded(1)
async def test_a_post_takes_from_the_budget_only_what_it_sends(seed):
    network = Network(seed)
    post = network.post()
    for screen in notice("Your turn"), notice("Your turn"), None:
        post.show(lambda screen=screen: screen)
        await network.catch_up()
    assert (network.messages, len(network.sent), network.spent) == ({}, 2, 2)


@seeded(40)
async def test_one_current_panel_remains_whatever_the_order(seed):
    network = Network(seed, trouble=0.2 * (seed % 2))
    player, random, clicks = Player(network), network.random, []
    await player.ask()
    seen = [*network.messages]
    for _ in range(25):
        # A phone may still show a panel that has just been deleted.
        seen = [*seen[-2:], *network.messages]
        what = random.choice(["hand", "click", "click", "move", "move"])
        if what == "move":
            player.advance()
        else:
            clicks.append(
                asyncio.create_task(player.ask(random.choice(seen) if what == "click" else None))
            )
        await asyncio.sleep(random.choice([0, 0.05, 0.2, 0.5, 3]))
    await asyncio.gather(*clicks)
    await network.catch_up()
    assert list(network.messages.values()) == [player.truth]
    await asyncio.sleep(120)
    player.advance()
    await network.catch_up()
    assert list(network.messages.values()) == [player.truth]


@seeded(30)
async def test_one_current_post_remains_whatever_the_order(seed):
    network = Network(seed, trouble=0.25)
    post, random = network.post(), network.random
    for number in range(25):
        post.show(lambda number=number: notice(f"State {number}"))
        if random.random() < 0.1:
            post.repost()
        if random.random() < 0.1 and post.message_id in network.messages:
            network.remove(post.message_id)
            post.was_deleted()
        await asyncio.sleep(random.choice([0, 0.1, 1, 5]))
    await network.catch_up()
    assert list(network.messages.values()) == [notice("State 24").parts]
    await asyncio.sleep(120)
    assert list(network.messages.values()) == [notice("State 24").parts]


@seeded(3)
async def test_a_click_ends_the_wait_of_a_panel_that_was_failing(seed):
    network = Network(seed)
    player = Player(network)
    await player.ask()
    network.script = [["fail"] * 6, ["limited"], ["late"]][seed]
    player.advance()
    await asyncio.sleep(34 if seed == 0 else 5)
    await player.ask(*network.messages)
    player.advance()
    await asyncio.sleep(1)
    assert list(network.messages.values()) == [player.truth]


@seeded(1)
async def test_a_wait_that_discord_asked_for_outlasts_a_click(seed):
    network = Network(seed)
    post, network.script = network.post(), [error(429, **{"Retry-After": "65"})]
    post.show(lambda: notice("Hello"))
    await asyncio.sleep(10)
    post.end_back_off()
    await network.catch_up()
    assert [round(at) for at in network.sent] == [0, 65]


@seeded(1)
async def test_writers_are_freed_without_the_collector(seed):
    network = Network(seed)
    player, post = Player(network), network.post()
    await player.ask()
    player.advance()
    post.show(lambda: notice("Hello"))
    await network.catch_up()
    gc.disable()
    try:
        left = [weakref.ref(player.panel), weakref.ref(post)]
        del player, post
        assert [each() for each in left] == [None, None]
    finally:
        gc.enable()
