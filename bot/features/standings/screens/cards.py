"""A game's result or a season's podium in its channel, which follows a correction or a void."""

from functools import partial

import discord

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.errors import ARCHIVED
from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.threads import Threads, optional_request
from bot.chat.private_api import edit_post
from bot.chat.widgets.parts import Screen
from bot.core.locks import Locks
from bot.core.scheduler import Scheduler
from bot.features.standings.screens.corrections import as_it_stands
from bot.features.standings.screens.seasons import podium
from db.boards import season_number
from db.connection import Database, Transaction
from db.corrections import card_of
from db.results import summary_of
from db.seasons import podium_in, podium_of
from db.tables import saved_table

#: The kind of deadline, whose subject is a game, and the seconds between looks at its table.
CARD, LOOK_AGAIN = "card", 60
#: The kind of deadline whose subject is a podium's message.
PODIUM = "podium"


class ResultCards:
    def __init__(
        self, db: Database, channels: Channels, threads: Threads, scheduler: Scheduler
    ) -> None:
        self._db, self._channels, self._threads, self._scheduler = db, channels, threads, scheduler
        self._drawing = Locks()
        scheduler.register(CARD, self._redraw)
        scheduler.register(PODIUM, self._redraw_podium)

    async def changed(self, tx: Transaction, game_id: int) -> None:
        await self._scheduler.save(CARD, game_id, 0, tx)

    async def _redraw(self, game_id: int) -> None:
        """Until it shows the game as it is, for that may change again meanwhile."""
        shown = None
        async with self._drawing[game_id]:
            while True:
                async with self._db.transaction(quick=True) as tx:
                    if await saved_table(tx, game_id):  # It has yet to show its end.
                        return self._scheduler.wake_in(CARD, game_id, LOOK_AGAIN)
                    guild_id, channel_id, message_id = await card_of(tx, game_id)
                    game = await summary_of(tx, guild_id, game_id)
                    if not (game and message_id) or (screen := as_it_stands(game)) == shown:
                        return await self._scheduler.delete(CARD, game_id, tx)
                await self._edit(channel_id, message_id, screen)
                shown = screen

    async def replayed(self, tx: Transaction, guild_id: int, period: str) -> None:
        if (number := season_number(period)) and (posted := await podium_of(tx, guild_id, number)):
            await self._scheduler.save(PODIUM, posted.message_id, 0, tx)

    async def _redraw_podium(self, message_id: int) -> None:
        shown = None
        async with self._drawing[message_id]:
            while True:
                async with self._db.transaction(quick=True) as tx:
                    posted = await podium_in(tx, message_id)
                    screen = posted and await podium(tx, posted.guild_id, posted.number)
                    if not (posted and screen) or screen.parts == shown:
                        return await self._scheduler.delete(PODIUM, message_id, tx)
                await self._edit(posted.channel_id, message_id, screen)
                shown = screen.parts

    async def _edit(self, channel_id: int, message_id: int, screen: Screen) -> None:
        edit = partial(edit_post, self._channels.by_id(channel_id), message_id)
        async with optional_request(self._channels.budget, f"edit in channel {channel_id}"):
            try:
                await deliver(edit, screen, editing=True)
            except discord.HTTPException as error:
                if error.code != ARCHIVED:
                    raise
                # Discord archives it again. A void may have opened its fixture, so we must not.
                await self._threads.archive(channel_id, archived=False)
                await deliver(edit, screen, editing=True)
