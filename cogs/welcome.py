"""The one message that a server gets when it adds the bot."""

import logging
from dataclasses import dataclass

import aiohttp
import discord

from bot.app import EuchreBot
from bot.chat.delivery.budget import Budget
from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.posts import nonce_of
from bot.chat.routing.cog import Cog
from bot.core.logs import describe
from bot.features.server.screens.welcome import welcome_screen
from db.connection import Database
from db.settings import guild_settings

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Welcome(Cog):
    db: Database
    budget: Budget

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if channel := await self._place_to_play(guild):
            await self.budget.spend()
            nonce = nonce_of(f"Welcome {guild.id}")
            try:
                await deliver(channel.send, welcome_screen(), editing=False, nonce=nonce)
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("Server %d got no welcome: %s", guild.id, describe(error))

    async def _place_to_play(self, guild: discord.Guild) -> discord.TextChannel | None:
        """The channel for greetings if a game can start there, or else the first where one can."""
        settings = await guild_settings(self.db, guild.id)
        for channel in filter(None, [guild.system_channel, *guild.text_channels]):
            granted = channel.permissions_for(guild.me)
            if granted.send_messages and settings.allows(channel.id, channel.category_id):
                return channel
        return None


async def setup(bot: EuchreBot) -> None:
    await bot.install(Welcome(bot.db, bot.budget))
