"""The real bot on SimCord, with a real SQLite file, and people to click its buttons."""

import asyncio
import re
import sqlite3
from contextlib import asynccontextmanager, closing, nullcontext
from random import Random

import discord
from simcord import interactions
from simcord.backend import serializers
from simcord.results import InteractionResult

from bot.app import EuchreBot
from bot.chat.widgets.parts import BUTTON, TEXT, walk
from bot.core.clock import LoopClock
from bot.core.scheduler import WAKE_SPACING
from bot.demo.preview import PatientEnv, for_simcord
from bot.features.play.pages.requests import Requests
from bot.settings import Settings
from bot.tables import saving
from db import tables as stored
from db.results import load_game
from euchre.deals import shuffle_and_deal
from euchre.rules import Rules
from tests.support.games import written_deal
from tests.wire.world import form_data


def parts_of(message):
    """Every component of a message or a reply, flattened, as plain data."""
    message = getattr(message, "response", message)
    tops = [top if isinstance(top, dict) else top.to_dict() for top in message.components]
    return list(walk(tops))


def text_of(message):
    """What a message or a reply says, without the invisible characters."""
    said = "\n".join(part["content"] for part in parts_of(message) if part["type"] == TEXT)
    return said.translate({0xA0: " ", 0x2002: " ", 0xFE0E: None, 0x200B: None})


def cards_in(message):
    """As `text_of`, with each emoji of ours as its key, such as JH."""
    return re.sub(r"<:euchre_(\w+)_\w+:\d+>", r"\1", text_of(message))


def card_buttons(message):
    """Each card that can be pressed, to its button's custom_id."""
    faces = (p for p in parts_of(message) if p["type"] == BUTTON and not p.get("label"))
    return {
        p["emoji"]["name"].split("_")[1]: p["custom_id"] for p in faces if not p.get("disabled")
    }


def buttons_of(message, enabled=True):
    """Label to custom_id. A card's button has only its emoji, so it goes by its custom_id."""
    return {
        (part.get("label") or part["custom_id"]).replace("\ufe0e", ""): part.get("custom_id")
        for part in parts_of(message)
        if part["type"] == BUTTON and part.get("disabled", False) != enabled
    }


def moves_of(message):
    """Each move that a panel offers, as records write it, to its button's custom_id."""
    ids = (part.get("custom_id") for part in parts_of(message) if not part.get("disabled"))
    return {one.split(":")[-1]: one for one in ids if one and one.startswith("m:")}


def menus_of(message):
    """The last word of each menu's custom_id, to the menu."""
    menus = (part for part in parts_of(message) if "placeholder" in part)
    return {menu["custom_id"].split(":")[-1]: menu for menu in menus}


async def choose(person, message, menu, *values):
    message = getattr(message, "response", message)
    return await person.select(message, values, custom_id=menus_of(message)[menu]["custom_id"])


def hand_scored(table):
    return table.game.hands_scored > 0


class _Outside:
    def __init__(self, path):
        self._path = path

    async def fetch(self, sql, parameters=()):
        with closing(sqlite3.connect(self._path)) as connection:
            return connection.execute(sql, parameters).fetchall()


def saved_table(path, table_id):
    # The query never waits, so it can be run to its end from code that cannot await.
    try:
        stored.saved_table(_Outside(path), table_id or 0).send(None)
    except StopIteration as done:
        return done.value and saving.restore(done.value)


class SimulatedClock(LoopClock):
    """Its alarms ring only through `env.advance_time`, however slow the machine is."""

    env = None

    def __init__(self):
        super().__init__(
            lambda: (self.env.now() if self.env else discord.utils.utcnow()).timestamp()
        )

    def call_later(self, delay, callback):
        if self.env is None:
            return super().call_later(delay, callback)
        if delay <= 0:
            with self.env._bot_scope():
                return super().call_later(delay, callback)

        # Let go once it is cancelled, as the event loop's own alarms do.
        held = [callback]

        async def ring():
            await self.env.external_wait(asyncio.sleep(delay), reason="an alarm")
            held[0]()

        with self.env._bot_scope():
            alarm = asyncio.create_task(ring())
        alarm.add_done_callback(lambda _: held.clear())
        return alarm


class Club:
    def __init__(self, path, seed=0, pace=0.0, **settings):
        self.settings = Settings(database=path, pace=pace, request_rate=100_000, **settings)
        self.source = Random(seed)
        #: Deals to use before any random one.
        self.deals = []
        self.clock = SimulatedClock()
        self.bot = self.new_bot()

    def new_bot(self):
        bot = for_simcord(EuchreBot(self.settings, self.clock, deals=self._deal))
        if bot.web:
            self._settle_for_pages(bot)
        return bot

    def _settle_for_pages(self, bot):
        """A connection is not the bot's work, but what it asks for is: `settle` waits for that."""
        requests = bot.part(Requests)
        spawn, carry_out = bot.tasks.spawn, requests.carry_out

        def spawn_as_bot(*arguments):
            with self.as_bot() if self.clock.env else nullcontext():
                spawn(*arguments)

        async def carry_out_as_bot(*arguments):
            with self.as_bot():
                work = asyncio.create_task(carry_out(*arguments))
            await work

        bot.tasks.spawn, requests.carry_out = spawn_as_bot, carry_out_as_bot

    def _deal(self, rules, dealer):
        return self.deals.pop(0) if self.deals else shuffle_and_deal(rules, dealer, self.source)

    def enter(self, env):
        self.env = self.clock.env = env
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("euchre")

    async def restart(self, down_for=0):
        """A new process on the same database, with its tables awake."""
        await self.bot.close()
        if down_for:
            await self.env.advance_time(down_for)
        self.bot = self.new_bot()
        await self.env.restart_bot(self.bot)
        await self.env.advance_time(WAKE_SPACING * len(self.tables()))

    def person(self, name, **permissions):
        roles = []
        if permissions:
            roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def people(self, count):
        names = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"] + [f"P{n}" for n in range(7, count + 1)]
        return [self.person(name) for name in names[:count]]

    def table(self, channel=None):
        """The table in a channel, or None."""
        return self.table_by_id(self.bot.tables.id_in_channel((channel or self.channel).id))

    def table_by_id(self, table_id):
        """As the manager has it, or else as it is saved. Looking neither loads nor keeps it."""
        loaded = self.bot.tables._store.loaded.get(table_id)
        return loaded.table if loaded else saved_table(self.settings.database, table_id)

    def tables(self):
        ids = self.sql("SELECT id FROM tables WHERE NOT damaged ORDER BY id")
        return [table for (table_id,) in ids if (table := self.table_by_id(table_id))]

    def sql(self, statement, *values):
        """From outside the bot."""
        with closing(sqlite3.connect(self.settings.database)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def as_bot(self):
        """Around a call into the bot that no click makes, so that SimCord waits for its tasks."""
        return self.env._bot_scope()

    def in_discord(self, channel):
        """What Discord holds about a channel or a thread."""
        return self.env.backend.get_channel(channel.id)

    async def dispatch(self, event, *arguments):
        with self.as_bot():
            self.bot.dispatch(event, *arguments)
        await self.env.settle()

    async def stored(self, game_id):
        """A finished game's result."""
        return (await load_game(self.bot.db, self.guild.id, game_id)).result

    def rig(self, hands, up="", **options):
        """The next deal, from the last seat, so that seat 0 speaks first."""
        rules = Rules.of(options)
        self.deals.append(written_deal(rules, rules.players - 1, hands, up))

    def public(self, channel=None):
        history = (channel or self.channel).history()
        return [message for message in history if not message.flags.ephemeral]

    def table_message(self, channel=None):
        """The latest public message that is in a box, as the table is."""
        boxed = [
            m for m in self.public(channel) if m.components and m.components[0].type.value == 17
        ]
        return boxed[-1]

    def panel(self, person, channel=None):
        """The person's latest private message that has Refresh, or else their latest."""
        history = (channel or self.channel).history(viewer=person)
        private = [message for message in history if message.flags.ephemeral]
        return next((m for m in reversed(private) if "Refresh" in buttons_of(m)), private[-1])

    async def seat(self, people, channel=None, **options):
        """The first opens a lobby, and the rest join it in order."""
        await people[0].slash(channel or self.channel, "euchre start", **options)
        for person in people[1:]:
            await person.click(self.table_message(channel), label="Join")

    async def start(self, people, channel=None, **options):
        await self.seat(people, channel, **{"level": "club"} | options)
        await people[0].click(self.table_message(channel), label="Start")

    def whose_turn(self, people, channel=None):
        table = self.table(channel)
        user_id = table.seats[table.game.turn].person.id
        return next(person for person in people if person.id == user_id)

    async def move(self, person, move=None, channel=None):
        """Click a move on the person's panel: the one named, or a seeded choice."""
        panel = self.panel(person, channel)
        offered = moves_of(panel)
        sober = [one for one in offered if "alone" not in one] or list(offered)
        return await person.click(panel, custom_id=offered[move or self.source.choice(sober)])

    async def play(self, people, channel=None, until=None):
        """Click through the game until it ends, or until `until(table)`. Returns the clicks."""
        clicks = 0
        while (table := self.table(channel)) and not (until and until(table)):
            person = self.whose_turn(people, channel)
            history = (channel or self.channel).history(viewer=person)
            if not any(
                m.flags.ephemeral and f"m:{table.id}:{table.decision}:" in str(moves_of(m))
                for m in history[-8:]
            ):
                await person.slash(channel or self.channel, "euchre hand")
            await self.move(person, channel=channel)
            clicks += 1
        return clicks

    async def play_game(self, people, channel=None, **options):
        """A whole game, to 5 unless told. Returns its id."""
        await self.start(people, channel, **{"target": 5} | options)
        game_id = self.table(channel).id
        await self.play(people, channel)
        return game_id

    def emit_click(self, person, message, custom_id, typed=None):
        """A click that SimCord would refuse: stale, or at once with another. Settle after it.

        With `typed`, it sends a form that was opened from that message.
        """
        click = {"custom_id": custom_id, "component_type": 2}
        backend = self.env.backend
        channel_id = getattr(message, "channel_id", None) or message.channel.id
        record, payload = interactions.base_payload(
            backend,
            type=5 if typed else 3,
            channel_id=channel_id,
            guild_id=self.guild.id,
            user_id=person.id,
            data=form_data(custom_id, typed) if typed else click,
        )
        stored = backend.get_message(channel_id, message.id)
        payload["message"] = dict(serializers.message_payload(backend, stored))
        record.source_message_id = message.id
        backend.emit("INTERACTION_CREATE", payload)
        return InteractionResult(self.env, record)

    async def force_click(self, person, message, custom_id):
        result = self.emit_click(person, message, custom_id)
        await self.env.settle()
        return result


class _BriskEnv(PatientEnv):
    async def _settle_internal(self, **options):
        # By default SimCord looks only every 50 ms whether the bot has finished.
        await super()._settle_internal(**options | {"idle": 0.004})


@asynccontextmanager
async def open_club(path, **options):
    club = Club(path, **options)
    # Not `simcord.run`, which cannot be entered and left in the separate contexts of a fixture.
    env = _BriskEnv(club.bot, settle_timeout=30)
    await env.start()
    club.enter(env)
    try:
        yield club
    finally:
        await club.bot.close()
        await env.shutdown()
    env.raise_errors()
