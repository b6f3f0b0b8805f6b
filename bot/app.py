"""The one place that wires everything up."""

import asyncio
import math
import pkgutil
import secrets
from functools import partial
from importlib import import_module
from typing import Protocol

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.delivery.budget import Budget
from bot.chat.delivery.emojis import start_emojis
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.replies import Interaction
from bot.chat.routing.router import Router, Tree
from bot.chat.screens.common.faces import Faces
from bot.core.clock import Clock, LoopClock
from bot.core.logs import muffle_libraries
from bot.core.tasks import Tasks
from bot.core.throttle import Throttle
from bot.events.nights.manager import Director
from bot.operation.contact import use_addresses
from bot.operation.retention import Retention
from bot.operation.upkeep import Upkeep
from bot.services.coaching import Coach
from bot.settings import Settings
from bot.tables.manager import Manager
from bot.tables.ports import DealSource
from bot.thinking import Thinker
from db.connection import Database
from euchre.deals import shuffle_and_deal

TIDY_EVERY = 600
#: Seconds that a shutdown allows for messages already on their way.
GRACE = 2


class Service(Protocol):
    async def start(self) -> None:
        """The database is open and the tables are loaded. The gateway is not yet connected."""

    async def close(self) -> None: ...


class EuchreBot(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, clock: Clock | None = None, deals: DealSource | None = None
    ) -> None:
        muffle_libraries()
        use_addresses(settings)
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            # A simulated Discord cannot be asked. `euchre-bot run` asks, and sets it.
            shard_count=1,
        )
        self.settings = settings
        self.clock = clock or LoopClock(lambda: discord.utils.utcnow().timestamp())
        self.db = Database(settings.database)
        self.tasks = Tasks()
        self.router = Router()
        self.throttle = Throttle(self.clock)
        self.budget = Budget(settings.request_rate)
        self.faces = Faces()
        self.thinker = Thinker()
        self.coach = Coach(self.db, self.thinker)
        self.presenter = Presenter(self)
        deals = deals or partial(shuffle_and_deal, source=secrets.SystemRandom())
        self.tables = Manager(self.db, self.presenter, self.thinker, deals, self.clock, self.tasks)
        self.nights = Director(self)
        self.retention = Retention(self)
        self.upkeep = Upkeep(self)
        self.groups = {
            "euchre": app_commands.Group(name="euchre", description="Play Euchre"),
            "night": app_commands.Group(name="night", description="Run a Euchre night"),
            "euchre-admin": app_commands.Group(
                name="euchre-admin",
                description="Manage Euchre in this server",
                default_permissions=discord.Permissions(manage_guild=True),
            ),
        }
        self._services: list[Service] = []
        self._keeper: asyncio.Task[None] | None = None
        self._woken = False

    async def setup_hook(self) -> None:
        await self.db.open()
        self._keeper = asyncio.create_task(self._keep_house(), name="Housekeeping")
        self._tidy()
        await self.tables.load()
        await self.presenter.load()
        await self.load_commands()
        for service in (self.nights, self.retention, self.upkeep):
            self._services.append(service)
            await service.start()
        self.thinker.start()
        start_emojis(self)

    async def load_commands(self) -> None:
        for module in pkgutil.iter_modules(import_module("cogs").__path__):
            await self.load_extension(f"cogs.{module.name}")
        for group in self.groups.values():
            if group.commands:
                self.tree.add_command(group)

    def _tidy(self) -> None:
        self.throttle.tidy()
        self._tidying = self.clock.call_later(TIDY_EVERY, self._tidy)

    async def _keep_house(self) -> None:
        """Holds everything open. However this task is cancelled, the database gets closed."""
        try:
            # A sleep, because SimCord holds every click for any other kind of endless wait.
            await asyncio.sleep(math.inf)
        finally:
            self._tidying.cancel()
            self.tables.stop()
            for service in reversed(self._services):
                await service.close()
            await self.tasks.close(GRACE)
            await self.thinker.close()
            await self.db.close()

    async def close(self) -> None:
        if keeper := self._keeper:
            if not keeper.cancelling():
                keeper.cancel()
            await asyncio.wait([keeper])
        await super().close()

    async def on_ready(self) -> None:
        if not self._woken:
            self._woken = True
            self.tables.wake()

    async def on_interaction(self, interaction: Interaction) -> None:
        await self.router.click(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        self.presenter.saw_message(message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.presenter.saw_deletion(event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.presenter.saw_deletion(event.channel_id, event.message_ids)

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.shard_count or 1)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.tables.cut_off(lambda table: self._shard_of(table.setup.guild_id) == shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.tables.reconnect(lambda table: self._shard_of(table.setup.guild_id) == shard_id)

    on_shard_connect = on_shard_resumed
