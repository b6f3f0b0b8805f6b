"""What every public message needs, to be written and kept current."""

from collections.abc import Callable
from typing import NamedTuple

import discord

from bot.chat.delivery.budget import Budget
from bot.core.clock import Clock
from bot.core.tasks import Tasks


class Channels(NamedTuple):
    by_id: Callable[[int], discord.PartialMessageable]
    budget: Budget
    clock: Clock
    tasks: Tasks
