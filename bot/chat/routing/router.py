"""Every command and click comes through here, so that each is throttled and gets an answer."""

import inspect
import logging
from functools import wraps
from typing import Any

import discord
from cachetools import FIFOCache
from discord import app_commands

from bot.chat import private_api
from bot.chat.delivery.errors import UNKNOWN_MESSAGE, is_passing
from bot.chat.delivery.interactions import Interaction, guild_of, require_manage_server
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import ClickHandler, Cog
from bot.chat.widgets.markup import marked_up
from bot.core.logs import log_failure
from bot.core.refusal import Refusal
from bot.core.throttle import CLICKS, Throttle
from bot.text.rules import clash_words
from db.errors import Locked, StorageError
from euchre.errors import EuchreError, RulesClash

log = logging.getLogger(__name__)

ADMIN = "euchre-admin"
GROUPS = {
    "euchre": "Play Euchre",
    "night": "Run a Euchre night",
    "league": "Run a season: a league of pairs, or a series of nights",
    "study": "Get better at Euchre: puzzles, any hand analysed, and your habits",
    ADMIN: "Manage Euchre in this server",
}
#: A late or second acknowledgement, a dead token, a deleted message: there is nobody left to tell.
UNANSWERABLE = {10062, 40060, 10015, 50027, UNKNOWN_MESSAGE}
NOT_SAVED = "I could not save that, so nothing changed. Try again, and if it lasts tell my host."
LOCKED = f"Another program has locked my database. {NOT_SAVED}"
REMEMBERED_DELIVERIES = 2048


class Router:
    def __init__(self, throttle: Throttle, replies: Replies) -> None:
        self._throttle, self._replies = throttle, replies
        self._routes: dict[str, tuple[ClickHandler, list[inspect.Parameter]]] = {}
        self._seen = FIFOCache[int, None](REMEMBERED_DELIVERIES)
        self.groups = {
            name: app_commands.Group(name=name, description=about) for name, about in GROUPS.items()
        }
        self.groups[ADMIN].default_permissions = discord.Permissions(manage_guild=True)

    def add(self, cog: Cog, tree: app_commands.CommandTree[Any]) -> None:
        """Take over a cog's commands and clicks, once it has been added to the bot."""
        for member in cog.walk_app_commands():
            if isinstance(member, app_commands.Command):
                private_api.wrap_callback(member, self._answering_refusals)
        if cog.group:
            # discord.py has no way for several cogs to declare commands of one group.
            for command in cog.get_app_commands():
                tree.remove_command(command.name)
                self.groups[cog.group].add_command(command)
        for name, method in inspect.getmembers(type(cog), lambda m: hasattr(m, "click_prefix")):
            if method.click_prefix in self._routes:
                raise ValueError(f"Two handlers claim the clicks of {method.click_prefix!r}.")
            handler = getattr(cog, name)
            _, *arguments = inspect.signature(handler).parameters.values()
            self._routes[method.click_prefix] = handler, arguments

    def _answering_refusals(self, callback: ClickHandler) -> ClickHandler:
        """A refusal is an answer, so it must not reach discord.py's error handling."""

        @wraps(callback)
        async def command(cog: Cog, interaction: Interaction, **options: Any) -> None:
            try:
                await callback(cog, interaction, **options)
            except (Refusal, EuchreError) as refusal:
                await self.explain(interaction, refusal)

        return command

    async def admit(self, interaction: Interaction) -> bool:
        """False if it has been refused, or if the gateway has delivered it a second time."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        data: Any = interaction.data
        try:
            guild_of(interaction)
            self._throttle.spend(CLICKS, interaction.user.id)
            if data.get("name") == ADMIN:
                require_manage_server(interaction)
        except Refusal as refusal:
            await self.explain(interaction, refusal)
            return False
        return True

    async def click(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        if data and "custom_id" in data and await self.admit(interaction):
            try:
                handler, arguments = self._parse(data["custom_id"])
                await handler(interaction, *arguments)
            except Exception as error:
                await self.explain(interaction, error)

    def _parse(self, custom_id: str) -> tuple[ClickHandler, list[Any]]:
        prefix, *words = custom_id.split(":")
        try:
            handler, every = self._routes[prefix]
            # Those with a default may be missing, from a button that an earlier release drew.
            given = [p for at, p in enumerate(every) if at < len(words) or p.default is p.empty]
            return handler, [p.annotation(word) for p, word in zip(given, words, strict=True)]
        except (KeyError, ValueError):
            raise Refusal(
                "I no longer know that button. /euchre help lists the commands."
            ) from None

    async def explain(self, interaction: Interaction, error: BaseException) -> None:
        """The one error handler."""
        where = f"An interaction in channel {interaction.channel_id}"
        if isinstance(error, RulesClash):
            message = clash_words(error)
        elif isinstance(error, Refusal):
            message = marked_up(error.line)
        elif isinstance(error, EuchreError):
            message = str(error)
        elif isinstance(error, StorageError):
            log.error("%s could not be saved: %s", where, error)
            message = LOCKED if isinstance(error, Locked) else NOT_SAVED
        elif is_passing(error) or getattr(error, "code", None) in UNANSWERABLE:
            log.warning("%s could not be answered: %s", where, type(error).__name__)
            return
        else:
            log_failure(log, f"{where} failed", error)
            message = "Something went wrong on my side. Please try again."
        await self._replies.refuse(interaction, message)


class Tree(app_commands.CommandTree[discord.Client]):
    #: Set after construction, which is discord.py's.
    router: Router

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        suggesting = interaction.type is discord.InteractionType.autocomplete
        return suggesting or await self.router.admit(interaction)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await self.router.explain(interaction, getattr(error, "original", error))
