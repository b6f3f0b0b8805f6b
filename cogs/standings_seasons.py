"""Seasons."""

from dataclasses import dataclass

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import (
    Interaction,
    channel_of,
    chosen,
    guild_of,
    require_manage_server,
)
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import notice, safe
from bot.core.clock import Clock
from bot.core.names import one_line
from bot.core.refusal import Refusal
from bot.features.standings.screens import seasons as screens
from db import seasons
from db.connection import Database
from db.replaying import Replayer
from db.settings import zone_of

ACTIONS = {"start": "Start a season", "close": "Close the season", "list": "Look up seasons"}


@dataclass(eq=False)
class Seasons(Cog):
    group = "euchre-admin"

    db: Database
    clock: Clock
    replayer: Replayer
    replies: Replies

    @app_commands.command(description="Start a season, close it with a podium, or look one up")
    @app_commands.describe(action="What to do", name="A name for the new season")
    @app_commands.choices(
        action=[app_commands.Choice(name=title, value=key) for key, title in ACTIONS.items()]
    )
    async def season(
        self,
        interaction: Interaction,
        action: str | None = None,
        name: app_commands.Range[str, 1, 40] | None = None,
    ) -> None:
        if action == "start" or (name and not action):
            await self._start(interaction, one_line(name) if name else None)
        else:
            await self.choose(interaction, action or "list")

    @on_click("season")
    async def choose(self, interaction: Interaction, action: str) -> None:
        require_manage_server(interaction)
        known = await seasons.seasons_of(self.db, guild_of(interaction))
        if action == "start":
            await self._start(interaction, None)
        elif action == "list":
            zone = await zone_of(self.db, guild_of(interaction))
            await self.replies.show(interaction, screens.seasons_screen(known, zone))
        elif known and known[0].ended_at is None:
            await self.replies.show(interaction, screens.confirm_closing(known[0]))
        else:
            raise Refusal("No season is open. /euchre-admin season starts one.")

    async def _start(self, interaction: Interaction, name: str | None) -> None:
        db, now = self.db, self.clock.now()
        season = await seasons.start_season(db, guild_of(interaction), name, now)
        if season is None:
            raise Refusal("A season is already open. Close it first, with /euchre-admin season.")
        await self.replies.send(interaction, screens.started(season), public=True)

    @on_click("season-close")
    async def close(self, interaction: Interaction, number: int) -> None:
        require_manage_server(interaction)
        guild_id = guild_of(interaction)
        season = await seasons.close_season(self.db, guild_id, number, self.clock.now())
        if season is None:
            raise Refusal("That season is already closed.")
        await self.replies.update(interaction, notice(f"✅ **{safe(season.name)}** is closed."))
        await self.replayer.catch_up(guild_id)
        podium = await screens.podium(self.db, guild_id, number)
        if message_id := await self.replies.post(interaction, podium):
            posted = seasons.Podium(guild_id, number, channel_of(interaction), message_id)
            await seasons.save_podium(self.db, posted)

    @on_click("season-podium")
    async def look_up(self, interaction: Interaction) -> None:
        podium = await screens.podium(self.db, guild_of(interaction), int(*chosen(interaction)))
        await self.replies.send(interaction, podium)


async def setup(bot: EuchreBot) -> None:
    await bot.install(Seasons(bot.db, bot.clock, bot.replayer, bot.replies))
