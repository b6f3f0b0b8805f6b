"""Uploads the card faces as application emojis, once. Text stands in until they are all there."""

import asyncio
from collections.abc import Awaitable, Callable

import discord

from bot.art.emojis import VERSION, draw_emoji
from bot.chat.delivery.budget import Budget
from bot.chat.delivery.errors import passing_as_unavailable
from bot.chat.widgets.faces import KEYS, Faces, emoji_name
from bot.chat.widgets.parts import Emoji
from bot.core.retry import LONGEST_LASTING_WAIT, Unavailable
from bot.core.scheduler import Scheduler

EMOJIS = "emojis"


class EmojiUploader:
    def __init__(
        self,
        fetch: Callable[[], Awaitable[list[discord.Emoji]]],
        create: Callable[..., Awaitable[discord.Emoji]],
        budget: Budget,
        faces: Faces,
        scheduler: Scheduler,
    ) -> None:
        self._fetch, self._create, self._budget = fetch, create, budget
        self._faces, self._scheduler = faces, scheduler
        scheduler.register(EMOJIS, self._upload)

    async def start(self) -> None:
        self._scheduler.wake_in(EMOJIS, 0, 0)

    async def _upload(self, _: int) -> None:
        try:
            with passing_as_unavailable():
                self._faces.use(await self._emojis())
        except discord.HTTPException as error:
            raise Unavailable(LONGEST_LASTING_WAIT) from error

    async def _emojis(self) -> dict[str, Emoji]:
        uploaded = {emoji.name: emoji for emoji in await self._fetch()}
        emojis = {}
        for key in KEYS:
            name = emoji_name(key, VERSION)
            if name not in uploaded:
                image = await asyncio.to_thread(draw_emoji, key)
                await self._budget.spend()
                uploaded[name] = await self._create(name=name, image=image)
            emojis[key] = Emoji(name, uploaded[name].id)
        return emojis
