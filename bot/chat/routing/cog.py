"""The base of every cog, and the mark for its click handlers."""

from collections.abc import Awaitable, Callable
from typing import ClassVar, TypeAlias, TypeVar

from discord.ext import commands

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


class Cog(commands.Cog):
    """A dataclass of its collaborators, which its module's `setup` builds and installs.

    A handler may raise `Refusal` or `EuchreError`: the caller sees its message, privately.
    """

    #: The group in `router.GROUPS` that this cog's commands go under, if any.
    group: ClassVar[str | None] = None
