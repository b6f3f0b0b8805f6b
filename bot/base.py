"""What every feature stands on, and where each declares what it adds."""

import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar, cast

import discord
from discord import app_commands

from bot.chat import private_api
from bot.chat.delivery.budget import Budget
from bot.chat.delivery.channels import Channels
from bot.chat.delivery.courier import Courier
from bot.chat.delivery.memberships import Memberships
from bot.chat.delivery.passing_replies import PassingReplies
from bot.chat.delivery.replies import Replies
from bot.chat.delivery.threads import Threads
from bot.chat.outbox import Outbox
from bot.chat.routing.router import Router, Tree
from bot.chat.table_threads import TableThreads
from bot.chat.thread_titles import ThreadTitles
from bot.chat.widgets.faces import Faces
from bot.core.clock import Clock, LoopClock
from bot.core.logs import muffle_libraries
from bot.core.outages import Outages
from bot.core.scheduler import Scheduler
from bot.core.tasks import Tasks
from bot.core.throttle import Throttle
from bot.gathering.manager import GatheringManager
from bot.gathering.series import SeriesLink
from bot.gathering.surroundings import Surroundings
from bot.gathering.zones import ServerZones
from bot.people.erasure import Erasure
from bot.people.invitations import Invitations
from bot.people.personal import SavedPairs, StoredPreferences
from bot.people.tables import LateRatings, OpenTables
from bot.results.book import Results
from bot.settings import Settings
from bot.tables.manager import TableManager
from bot.tables.ports import DealSource
from bot.tables.steps import Steps
from bot.thinking import Thinker
from bot.web.clubs import Clubs
from bot.web.server import WebServer
from bot.web.sign_in import SignIns
from bot.web.site_map import SiteMap
from db.connection import Database
from db.preferences import conventions_of
from db.replaying import Replayer
from euchre.deals import shuffle_and_deal

P = TypeVar("P")


class BaseBot(private_api.ShardedBot):
    """A feature's `wiring.py` has `setup(bot)`, which builds the feature and declares:

    | What its cogs use          | `bot.add_part(part)`, which they get by `bot.part(its_class)` |
    | Start-up and shut-down     | `bot.on_start`, `bot.on_close`                                |
    | Timers                     | `bot.scheduler.register`                                      |
    | Personal data, `/privacy`  | `bot.erasure.add`                                             |
    | Web pages                  | `Site(bot.web, its package)`, or `bot.web.routes`             |
    | Links to those pages       | `bot.site_map`                                                |
    | Something to invite to     | `bot.invitations.destinations`                                |

    Features are set up in no particular order, and before the database is open.
    """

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
        self.deals = deals or partial(shuffle_and_deal, source=secrets.SystemRandom())
        self.steps = Steps(self.thinker, self.deals, partial(conventions_of, db))
        self.tables = tables = TableManager(db, self.steps, clock, scheduler, self.outages)
        self.replayer = Replayer(db)
        self.results = Results(db, self.replayer, tasks)
        self.erasure = Erasure(db, clock, scheduler)
        self.erasure.add("open_tables", OpenTables(db, tables), "Your place at {}", "open table")
        tables.subscribers.append(LateRatings(tables, self.replayer, tasks))
        self.erasure.add("preferences", StoredPreferences(db), "Your choice of {}", "preference")
        self.invitations = Invitations(db, clock)
        self.erasure.add("invitations", self.invitations, "{} for guests", "invitation")

        self.faces = Faces()
        self.budget = Budget(settings.request_rate)
        self.channels = Channels(self.get_partial_messageable, self.budget, clock, tasks)
        self.outbox = outbox = Outbox(db, Courier(self.channels), clock, scheduler)
        self.erasure.add("unsent_messages", outbox, "Your name in {} on the way", "message")
        # Asked for each time, because a simulated Discord puts its own in place.
        self.threads = Threads(lambda: self.http, self.get_guild, self.budget)
        self.table_threads = TableThreads(db, tables, self.threads, clock, scheduler)
        titles = ThreadTitles(db, self.threads, scheduler)
        self.erasure.add("threads", titles, "Your name in the title of {}", "thread")
        self.replies = Replies(self.throttle)
        self.router = cast(Tree, self.tree).router = Router(self.throttle, self.replies)
        self.passing = PassingReplies(self.replies, clock, tasks)

        self.sign_ins = SignIns(db, clock, scheduler, self.throttle)
        signed_in = "{} for the card table in the browser"
        self.erasure.add("sign_ins", self.sign_ins, signed_in, "sign-in record")
        #: None if the card table in the browser is off.
        self.web = WebServer(settings, self.throttle, self.sign_ins) if settings.web_port else None
        self.memberships = Memberships(self.get_guild, self.budget)
        self.clubs = Clubs(db, self.memberships.can_see, clock, self.throttle)
        self.site_map = SiteMap()

        self.around = Surroundings(
            tables, self.threads, outbox, clock, tasks, scheduler, self.outages, self.channels
        )
        self.series = SeriesLink()
        self.erasure.add("partners", SavedPairs(db), "Your usual partner in {}", "server")
        self.zones = ServerZones(db, self.replayer, clock, tasks)
        #: Each hears of new connections to Discord, and of what is deleted there.
        self.gatherings: list[GatheringManager[Any]] = []

        #: Called in order, once the database is open.
        self.on_start: list[Callable[[], Awaitable[None]]] = [
            partial(self.outages.load, db),
            tables.start,
            self.table_threads.start,
            self.sign_ins.start,
        ]
        #: Called on connecting to a real Discord: for chores that a demo or a test can do without.
        self.when_hosted: list[Callable[[], None]] = []
        #: Called in order, once timers and servers have stopped. The database is still open.
        self.on_close: list[Callable[[], Awaitable[None]]] = [partial(self.outages.save, db)]
        self._parts: dict[type, Any] = {}

    def add_part(self, part: P) -> P:
        self._parts[type(part)] = part
        return part

    def part(self, kind: type[P]) -> P:
        return cast(P, self._parts[kind])
