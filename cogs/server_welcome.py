"""The one message that a server gets when it adds the bot."""

from dataclasses import dataclass

import discord

from bot.app import EuchreBot
from bot.chat.outbox import Message, Outbox
from bot.chat.routing.cog import Cog
from bot.features.server.screens.welcome import welcome_screen
from db.connection import Database
from db.settings import guild_settings


@dataclass(eq=False)
class Welcome(Cog):
    db: Database
    outbox: Outbox

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if channel := await self._place_to_play(guild):
            await self.outbox.send(Message(guild.id, channel.id, welcome_screen()))

    async def _place_to_play(self, guild: discord.Guild) -> discord.TextChannel | None:
        """The channel for greetings if a game can start there, or else the first where one can."""
        settings = await guild_settings(self.db, guild.id)
        for channel in filter(None, [guild.system_channel, *guild.text_channels]):
            granted = channel.permissions_for(guild.me)
            if granted.send_messages and settings.allows(channel.id, channel.category_id):
                return channel
        return None


async def setup(bot: EuchreBot) -> None:
    await bot.install(Welcome(bot.db, bot.outbox))
