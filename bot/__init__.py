"""The running program."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.app import EuchreBot


def create_bot() -> "EuchreBot":
    """The bot, not yet connected, configured from the environment and `.env`."""
    # By name, so that the game manager and the offline commands load without discord.py.
    from importlib import import_module

    settings = import_module("bot.settings").load_settings()
    bot: EuchreBot = import_module("bot.app").EuchreBot(settings)
    return bot
