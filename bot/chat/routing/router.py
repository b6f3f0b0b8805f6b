"""Every command and click comes through here, so that each is throttled and gets an answer."""

import inspect
import logging
from collections import OrderedDict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands

from bot.chat.delivery import replies
from bot.chat.delivery.replies import Interaction
from bot.chat.delivery.writer import is_passing
from bot.chat.routing.cog import ClickHandler, guild_of, require_manage_server
from bot.core.logs import log_failure
from bot.core.refusal import Refusal
from bot.core.throttle import CLICKS
from db.errors import StorageError
from euchre.errors import EuchreError

if TYPE_CHECKING:
    from bot.app import EuchreBot  # noqa: F401 (named in a string below)

log = logging.getLogger(__name__)

#: A late or second acknowledgement, and a dead token: there is nobody left to tell.
UNANSWERABLE = {10062, 40060, 10015, 50027}
NOT_SAVED = "I could not save that, so nothing changed. Try again, and if it lasts tell my host."
REMEMBERED_DELIVERIES = 2048


async def explain(interaction: Interaction, error: BaseException) -> None:
    """The one error handler."""
    where = f"An interaction in channel {interaction.channel_id}"
    if isinstance(error, Refusal | EuchreError):
        message = str(error)
    elif isinstance(error, StorageError):
        log.error("%s could not be saved: %s", where, error)
        message = NOT_SAVED
    elif is_passing(error) or getattr(error, "code", None) in UNANSWERABLE:
        log.warning("%s could not be answered: %s", where, type(error).__name__)
        return
    else:
        log_failure(log, f"{where} failed", error)
        message = "Something went wrong on my side. Please try again."
    await replies.refuse(interaction, message)


class Router:
    def __init__(self) -> None:
        self._routes: dict[str, tuple[ClickHandler, list[Callable[[str], Any]]]] = {}
        self._seen: OrderedDict[int, None] = OrderedDict()

    def add(self, prefix: str, handler: ClickHandler) -> None:
        if prefix in self._routes:
            raise ValueError(f"Two handlers claim the clicks of {prefix!r}.")
        _, *arguments = inspect.signature(handler).parameters.values()
        self._routes[prefix] = handler, [argument.annotation for argument in arguments]

    def is_new(self, interaction: Interaction) -> bool:
        """False when the gateway delivers an interaction a second time."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > REMEMBERED_DELIVERIES:
            self._seen.popitem(last=False)
        return True

    async def click(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        if not data or "custom_id" not in data or not self.is_new(interaction):
            return
        try:
            _admit(interaction)
            handler, arguments = self._parse(data["custom_id"])
            await handler(interaction, *arguments)
        except Exception as error:
            await explain(interaction, error)

    def _parse(self, custom_id: str) -> tuple[ClickHandler, list[Any]]:
        prefix, *words = custom_id.split(":")
        try:
            handler, kinds = self._routes[prefix]
            return handler, [kind(word) for kind, word in zip(kinds, words, strict=True)]
        except (KeyError, ValueError):
            raise Refusal(
                "I no longer know that button. `/euchre help` lists the commands."
            ) from None


def _admit(interaction: Interaction) -> None:
    guild_of(interaction)
    interaction.client.throttle.spend(CLICKS, interaction.user.id)


class Tree(app_commands.CommandTree["EuchreBot"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        if not self.client.router.is_new(interaction):
            return False
        try:
            _admit(interaction)
            data: Any = interaction.data
            if data["name"] == "euchre-admin":
                require_manage_server(interaction)
        except Refusal as refusal:
            await explain(interaction, refusal)
            return False
        return True

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await explain(interaction, getattr(error, "original", error))
