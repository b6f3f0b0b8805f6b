"""The one place that builds every part, and hands each its collaborators."""

import asyncio
import math
import pkgutil
import secrets
from contextlib import AsyncExitStack
from functools import partial
from importlib import import_module
from typing import cast

import discord
from discord import app_commands

from bot.chat import private_api
from bot.chat.delivery.budget import Budget
from bot.chat.delivery.channels import Channels
from bot.chat.delivery.emojis import EmojiUploader
from bot.chat.delivery.errors import PATIENCE
from bot.chat.delivery.interactions import Interaction
from bot.chat.delivery.passing_replies import PassingReplies
from bot.chat.delivery.replies import Replies
from bot.chat.delivery.scheduled_events import ScheduledEvents
from bot.chat.delivery.threads import DiscordThreads
from bot.chat.routing.cog import Cog
from bot.chat.routing.router import Router, Tree
from bot.chat.routing.venues import ChannelVenues
from bot.chat.table_threads import TableThreads
from bot.chat.widgets.faces import Faces
from bot.core.clock import Clock, LoopClock
from bot.core.logs import muffle_libraries
from bot.core.outages import Outages
from bot.core.scheduler import Scheduler
from bot.core.tasks import Tasks
from bot.core.throttle import Throttle
from bot.features.daily.manager import DailyDeals
from bot.features.daily.replies import FixedReplies
from bot.features.daily.screens.winners import announce_winners
from bot.features.importing.importer import Importer
from bot.features.leagues.manager import LeagueManager
from bot.features.leagues.screens.messages import LeagueMessages
from bot.features.nights.manager import NightManager
from bot.features.nights.ports import NightPorts
from bot.features.nights.screens.messages import NightMessages
from bot.features.nights.seeding import strengths
from bot.features.play.pages.live import LivePages
from bot.features.play.pages.requests import Requests
from bot.features.play.screens.delivery.hosting import Hosting
from bot.features.play.screens.delivery.overflow import Overflow
from bot.features.play.screens.delivery.presenter import Presenter
from bot.features.study.coaching import Coach
from bot.features.waiting.matching import Matchmaker
from bot.features.waiting.requests import WaitingList
from bot.features.waiting.screens.directory import Directory
from bot.features.waiting.screens.members import DiscordMembers
from bot.gathering.running import Surroundings
from bot.operation.backups import Backups
from bot.operation.commands import CommandSync
from bot.operation.health import serving_health
from bot.operation.retention import Retention
from bot.people.erasure import Erasure, OpenTables, SavedPairs
from bot.people.preferences import StoredPreferences
from bot.results.voiding import Voiding
from bot.settings import Settings
from bot.tables.manager import TableManager
from bot.tables.ports import DealSource
from bot.tables.steps import Steps
from bot.thinking import Thinker
from bot.web.audience import Audience
from bot.web.server import WebServer
from bot.web.sign_in import SignIns
from bot.web.sockets import Sockets
from db.connection import Database
from db.replaying import Replayer
from euchre.deals import shuffle_and_deal

#: Seconds that a shutdown allows for messages already on their way.
GRACE = 2


class EuchreBot(private_api.ShardedBot):
    def __init__(
        self, settings: Settings, clock: Clock | None = None, deals: DealSource | None = None
    ) -> None:
        muffle_libraries()
        private_api.use_addresses(settings.api_url, settings.gateway_url)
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
        private_api.skip_parsing(self, click_prefix="m:")
        self.settings = settings
        # A simulated Discord moves discord.py's time.
        self.clock = clock = clock or LoopClock(lambda: discord.utils.utcnow().timestamp())
        self.db = db = Database(settings.database)
        self.tasks = tasks = Tasks()
        self.scheduler = scheduler = Scheduler(db, clock, tasks)
        self.outages = Outages(clock)
        self.throttle = Throttle(clock)

        self.thinker = Thinker()
        deals = deals or partial(shuffle_and_deal, source=secrets.SystemRandom())
        fixed_replies = FixedReplies(db, self.thinker)
        steps = Steps(self.thinker, deals, fixed_replies)
        self.tables = TableManager(db, steps, clock, scheduler, self.outages)

        self.sign_ins = SignIns(db, clock, scheduler, self.throttle)
        self.audience = Audience()
        self.web = self._web_server() if settings.web_port else None

        self.faces = Faces()
        self.budget = Budget(settings.request_rate)
        self.channels = Channels(self.get_partial_messageable, self.budget, clock, tasks)
        # Asked for each time, because a simulated Discord puts its own in place.
        self.threads = DiscordThreads(lambda: self.http, self.get_guild, self.budget)
        self.replies = Replies(self.throttle)
        self.router = cast(Tree, self.tree).router = Router(self.throttle, self.replies)
        self.passing = PassingReplies(self.replies, clock, tasks)
        presence = self.audience if self.web else None
        self.presenter = Presenter(
            db, self.tables, self.channels, self.faces, self.passing, presence
        )
        self.audience.on_look.append(self.presenter.presence_changed)
        self.tables.subscribers.append(self.presenter)
        table_threads = TableThreads(db, self.tables, self.threads, clock, scheduler)
        overflow = Overflow(self.tables, table_threads, self.presenter, self.replies, self.throttle)
        self.hosting = Hosting(
            db, self.tables, self.presenter, overflow, self.replies, settings.pace
        )
        self.directory = Directory(db, self.tables)

        self.replayer = Replayer(db)
        around = Surroundings(self.tables, self.threads, clock, tasks, scheduler, self.outages)
        night_ports = NightPorts(
            partial(NightMessages, db, self.channels),
            ScheduledEvents(lambda: self.http, self.get_guild, self.budget),
            partial(strengths, db, lambda *where: self.leagues.places_of_users(*where)),
        )
        self.nights = NightManager(
            db, around, night_ports, self.replayer, takes_breaks=settings.pace > 0
        )
        league_boards = partial(LeagueMessages, db, self.channels)
        self.leagues: LeagueManager = LeagueManager(db, around, league_boards, self.nights)
        announce = partial(announce_winners, self.channels)
        self.daily = DailyDeals(
            db, self.tables, fixed_replies, deals, announce, clock, scheduler, settings.pace
        )
        members = DiscordMembers(self.get_guild, self.channels)
        matchmaker = Matchmaker(
            db, self.tables, table_threads, members, clock, scheduler, self.outages, settings.pace
        )
        self.waiting = WaitingList(db, matchmaker, clock)

        self.coach = Coach(db, self.thinker)
        self.voiding = Voiding(db, self.replayer)
        self.importer = Importer(db, self.replayer, clock)
        self.voiding.followers += [self.nights, self.leagues]
        self.erasure = Erasure(
            db,
            {
                "nights": self.nights,
                "leagues": self.leagues,
                "partners": SavedPairs(db),
                "daily_deals": self.daily,
                "waiting": self.waiting,
                "imported_names": self.importer,
                "open_tables": OpenTables(db, self.tables),
                "preferences": StoredPreferences(db),
                "sign_ins": self.sign_ins,
            },
        )
        self.retention = Retention(
            db, self.erasure, self.replayer, lambda: self.guilds, clock, scheduler
        )

        fetch, create = self.fetch_application_emojis, self.create_application_emoji
        #: In the order in which they start, once the database is open.
        self._services = (
            self.tables,
            self.presenter,
            self.nights,
            table_threads,
            matchmaker,
            self.leagues,
            self.retention,
            self.sign_ins,
            CommandSync(self.tree, db, scheduler, tasks),
            Backups(settings, clock, scheduler),
            EmojiUploader(fetch, create, self.budget, self.faces, scheduler),
        )
        #: Servers to close before the rest.
        self._listening = AsyncExitStack()
        self._keeper: asyncio.Task[None] | None = None
        self._resumed = False

    def _web_server(self) -> WebServer:
        shared = self.throttle, self.sign_ins, self.audience
        venues = ChannelVenues(self.db, self.get_channel, self.settings.pace)
        live = LivePages(self.audience, self.clock)
        requests = Requests(self.db, self.tables, self.thinker, self.tasks, *shared, live, venues)
        self.tables.subscribers.append(live)
        self.sign_ins.on_end.append(self.audience.sign_out)
        return WebServer(self.settings, *shared, Sockets(self.clock, *shared, requests))

    async def setup_hook(self) -> None:
        private_api.limit_silence(self.http, PATIENCE)
        self.outages.shard_count = self.shard_count or 1
        await self.db.open()
        self._keeper = asyncio.create_task(self._hold_open(), name="Holding open")
        await self.load_commands()
        if self.settings.health_port:
            await self._listening.enter_async_context(
                serving_health(self.settings, self._is_connected, self.db, self.tables, self.tasks)
            )
        for service in self._services:
            await service.start()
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
            await self.nights.close()
            await self.leagues.close()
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
