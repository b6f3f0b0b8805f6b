"""The whole bot: it finds the features and their cogs, starts everything, and stops it."""

import asyncio
import math
import pkgutil
from contextlib import AsyncExitStack
from importlib import import_module
from importlib.util import find_spec

import discord

from bot import features
from bot.base import BaseBot
from bot.chat import private_api
from bot.chat.delivery.emojis import EmojiUploader
from bot.chat.delivery.errors import PATIENCE
from bot.chat.delivery.interactions import Interaction
from bot.chat.routing.cog import Cog
from bot.core.clock import Clock
from bot.core.outages import BEAT
from bot.operation.backups import Backups
from bot.operation.commands import CommandSync
from bot.operation.health import serving_health
from bot.operation.retention import Retention
from bot.settings import Settings
from bot.tables.ports import DealSource

#: Seconds that a shutdown allows for messages already on their way.
GRACE = 2


class EuchreBot(BaseBot):
    def __init__(
        self, settings: Settings, clock: Clock | None = None, deals: DealSource | None = None
    ) -> None:
        super().__init__(settings, clock, deals)
        for feature in pkgutil.iter_modules(features.__path__, f"{features.__name__}."):
            if find_spec(wiring := f"{feature.name}.wiring"):
                import_module(wiring).setup(self)

        db, clock, scheduler = self.db, self.clock, self.scheduler
        self.retention = Retention(
            db, self.erasure, self.replayer, lambda: self.guilds, clock, scheduler
        )
        fetch, create = self.fetch_application_emojis, self.create_application_emoji
        self.on_start += [
            self.retention.start,
            self.erasure.start,
            CommandSync(self.tree, db, scheduler, self.tasks).start,
            Backups(db, settings, clock, scheduler).start,
            EmojiUploader(fetch, create, self.budget, self.faces, scheduler).start,
        ]
        #: Servers to close before the rest.
        self._listening = AsyncExitStack()
        self._keeper: asyncio.Task[None] | None = None
        self._resumed = False

    async def setup_hook(self) -> None:
        private_api.guard_requests(self.http, PATIENCE)
        private_api.skip_repeats(self.http)
        self.outages.shard_count = self.shard_count or 1
        await self.db.open()
        self._keeper = asyncio.create_task(self._hold_open(), name="Holding open")
        await self.load_commands()
        if self.settings.health_port:
            await self._listening.enter_async_context(
                serving_health(self.settings, self._is_connected, self.db, self.tables, self.tasks)
            )
        for start in self.on_start:
            await start()
        if self.web:
            await self._listening.enter_async_context(self.web.serving())
        self.thinker.start()

    async def load_commands(self) -> None:
        for module in pkgutil.iter_modules(import_module("cogs").__path__):
            await self.load_extension(f"cogs.{module.name}")
        for group in self.router.groups.values():
            self.tree.add_command(group)

    async def install(self, cog: Cog) -> None:
        await self.add_cog(cog)
        self.router.add(cog, self.tree)

    async def connect(self, *, reconnect: bool = True) -> None:
        """A simulated Discord never calls this, so its weeks are not ten thousand beats each."""
        for begin in self.when_hosted:
            begin()
        beating = asyncio.create_task(self._note_being_alive(), name="Noting that it is alive")
        try:
            await super().connect(reconnect=reconnect)
        finally:
            beating.cancel()

    async def _note_being_alive(self) -> None:
        """A kill leaves no word of when it came."""
        while self._keeper and not (self._keeper.cancelling() or self._keeper.done()):
            await self.outages.save(self.db, beating=True)
            await asyncio.sleep(BEAT)

    def _is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def _hold_open(self) -> None:
        """However this task is cancelled, the database gets closed."""
        try:
            # A sleep, because SimCord holds every click for any other kind of endless wait.
            await asyncio.sleep(math.inf)
        finally:
            self.scheduler.stop()
            await self._listening.aclose()
            for close in self.on_close:
                await close()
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
        if not self._resumed:
            self._resumed = True
            await self.scheduler.resume()

    async def on_interaction(self, interaction: Interaction) -> None:
        await self.router.click(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""
