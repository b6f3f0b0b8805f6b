"""The base of every cog: commands in shared groups, and clicks routed by their ids."""

import inspect
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.delivery import replies
from bot.chat.delivery.replies import Interaction
from bot.chat.screens.common.parts import one_line
from bot.core.refusal import Refusal
from bot.tables.manager import Change
from bot.tables.table import Person
from euchre.errors import EuchreError

if TYPE_CHECKING:
    from bot.app import EuchreBot

ClickHandler: TypeAlias = Callable[..., Awaitable[None]]
F = TypeVar("F", bound=ClickHandler)


def on_click(prefix: str) -> Callable[[F], F]:
    """Handle the buttons, menus and forms whose custom_id is `prefix:argument:argument…`.

    Each argument is converted by its parameter's annotation: `int`, `str` or an enum.
    Only a move's id may end in `:` and a move, such as `:pass`.
    """

    def mark(method: F) -> F:
        method.__dict__["click_prefix"] = prefix
        return method

    return mark


def _answering_refusals(callback: ClickHandler) -> Any:
    """A refusal is an answer, not a failure, so it must not reach discord.py's error handling."""

    @wraps(callback)
    async def command(cog: "Cog", interaction: Interaction, **options: Any) -> None:
        try:
            await callback(cog, interaction, **options)
        except (Refusal, EuchreError) as refusal:
            await replies.refuse(interaction, refusal)

    return command


class Cog(commands.Cog):
    """A handler may raise `Refusal` or `EuchreError`: the caller sees its message, privately."""

    #: The group in `EuchreBot.groups` that this cog's commands go under, if any.
    group: ClassVar[str | None] = None

    def __init__(self, bot: "EuchreBot") -> None:
        self.bot = bot

    @classmethod
    async def install(cls, bot: "EuchreBot") -> None:
        """A cog's module ends with `setup = TheCog.install`."""
        cog = cls(bot)
        await bot.add_cog(cog)
        for member in cog.walk_app_commands():
            if isinstance(member, app_commands.Command):
                member._callback = _answering_refusals(member.callback)
        if cls.group:
            # discord.py has no way for several cogs to declare commands of one group.
            for command in cog.get_app_commands():
                bot.tree.remove_command(command.name)
                bot.groups[cls.group].add_command(command)
        for name, method in inspect.getmembers(cls, lambda member: hasattr(member, "click_prefix")):
            bot.router.add(method.click_prefix, getattr(cog, name))

    async def act(self, interaction: Interaction, table_id: int, change: Change) -> bool:
        """Change the table that a button names, and answer with the caller's panel."""
        presenter = self.bot.presenter
        return await presenter.answer(
            interaction, presenter.table_for(interaction, table_id), change
        )


def guild_of(interaction: discord.Interaction[Any]) -> int:
    if interaction.guild_id is None:
        raise Refusal("Euchre is played in a server's channels.")
    return interaction.guild_id


def channel_of(interaction: discord.Interaction[Any]) -> int:
    assert interaction.channel_id is not None
    return interaction.channel_id


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(user.id, one_line(user.display_name)[:32])


def chosen(interaction: discord.Interaction[Any]) -> list[str]:
    """The values picked in a menu."""
    data: Any = interaction.data
    return list(data.get("values", ()))


def require_manage_server(interaction: discord.Interaction[Any]) -> None:
    """A server can open a command to anyone, and buttons have no default permissions at all."""
    if not interaction.permissions.manage_guild:
        raise Refusal("That needs the **Manage Server** permission.")
