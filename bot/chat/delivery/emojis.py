"""Uploads the card faces as application emojis, once. Text stands in until they are all there."""

import asyncio
import logging
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot.art.emojis import VERSION, draw_emoji
from bot.chat.screens.common.faces import KEYS, emoji_name
from bot.chat.screens.common.parts import Emoji

if TYPE_CHECKING:
    from bot.app import EuchreBot

log = logging.getLogger(__name__)

RETRY_SECONDS = 15 * 60


def start_emojis(bot: "EuchreBot") -> None:
    bot.tasks.spawn(_load(bot), "Uploading the card emojis")


async def _load(bot: "EuchreBot") -> None:
    try:
        uploaded = {emoji.name: emoji for emoji in await bot.fetch_application_emojis()}
        emojis = {}
        for key in KEYS:
            name = emoji_name(key, VERSION)
            if name not in uploaded:
                image = await asyncio.to_thread(draw_emoji, key)
                await bot.budget.spend()
                uploaded[name] = await bot.create_application_emoji(name=name, image=image)
            emojis[key] = Emoji(name, uploaded[name].id)
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        log.warning("Cards show as text until their emojis can be uploaded: %s", error)
        bot.clock.call_later(RETRY_SECONDS, lambda: start_emojis(bot))
    else:
        bot.faces.use(emojis)
