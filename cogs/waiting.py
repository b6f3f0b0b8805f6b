"""Finding a game, or people for one: the list of tables, the waiting list, and Call players."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, channel_of, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.core.refusal import Refusal
from bot.features.play.screens.delivery.hosting import Hosting
from bot.features.play.screens.delivery.overflow import in_own_thread, why_no_thread
from bot.features.play.screens.delivery.presenter import Presenter
from bot.features.play.screens.elsewhere import where_note
from bot.features.waiting.screens.directory import Directory
from bot.features.waiting.screens.tables import PAGE, Listed, tables_screen
from bot.features.waiting.screens.waiting import place_screen
from bot.features.waiting.waiting_list import WaitingList


def _require_open_to_others(interaction: Interaction) -> None:
    """A ping would let people into a private thread."""
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private():
        raise Refusal("This thread is private, so I cannot call people to it. Ask in a channel.")


@dataclass(eq=False)
class FindingGames(Cog):
    group = "euchre"

    waiting: WaitingList
    directory: Directory
    hosting: Hosting
    presenter: Presenter
    replies: Replies

    @app_commands.command(description="The games in this server, to join or watch")
    async def tables(self, interaction: Interaction) -> None:
        await self.show_tables(interaction, 0)

    @on_click("tables")
    async def show_tables(self, interaction: Interaction, page: int) -> None:
        found, more = await self.directory.visible(interaction, max(page, 0) * PAGE, PAGE)
        listed = [Listed(table, self.presenter.link(table)) for table in found]
        place = await self.waiting.place(guild_of(interaction), interaction.user.id)
        await self.replies.show(interaction, tables_screen(listed, page, more, place))

    @on_click("table-join")
    async def join(self, interaction: Interaction, table_id: int, channel_id: int) -> None:
        table = await self.directory.join(interaction, table_id, channel_id)
        note = where_note(table, interaction.channel_id, self.presenter.link(table))
        await self.presenter.answer(interaction, table_id, note=note)

    @app_commands.command(description="Wait for other players. I ping you when there are enough")
    @app_commands.describe(
        minutes="How long you are free for: 5 to 720. An hour, unless you say.",
        computers="Play as soon as two people are here, with computers in the other seats.",
    )
    async def find(
        self, interaction: Interaction, minutes: Range[int, 5, 720] = 60, computers: bool = False
    ) -> None:
        _require_open_to_others(interaction)
        await self.hosting.settings_here(interaction)
        thread = in_own_thread(interaction)
        channel_id = thread.parent_id if thread else channel_of(interaction)
        who = guild_of(interaction), interaction.user.id
        await self.waiting.join(*who, channel_id, 60 * minutes, computers)
        why_not = why_no_thread(interaction)
        warning = why_not and f"-# A lobby must wait while this channel has a game: {why_not}."
        await self._show_place(interaction, warning)

    @on_click("find-computers")
    async def accept_computers(self, interaction: Interaction, wanted: int) -> None:
        await self.waiting.accept_computers(
            guild_of(interaction), interaction.user.id, bool(wanted)
        )
        await self._show_place(interaction)

    @on_click("find-leave")
    async def stop_waiting(self, interaction: Interaction) -> None:
        await self.waiting.leave(guild_of(interaction), interaction.user.id)
        await self._show_place(interaction)

    @on_click("on-call")
    async def set_on_call(self, interaction: Interaction, wanted: int) -> None:
        await self.waiting.set_on_call(guild_of(interaction), interaction.user.id, bool(wanted))
        await self._show_place(interaction)

    @on_click("call-stop")
    async def stop_calls(self, interaction: Interaction) -> None:
        await self.waiting.leave(guild_of(interaction), interaction.user.id)
        await self.set_on_call(interaction, False)

    async def _show_place(self, interaction: Interaction, warning: str = "") -> None:
        place = await self.waiting.place(guild_of(interaction), interaction.user.id)
        lobby = await self.directory.fullest_lobby(interaction)
        await self.replies.show(interaction, place_screen(place, lobby, warning))

    @on_click("call-players")
    async def call_players(self, interaction: Interaction, table_id: int) -> None:
        _require_open_to_others(interaction)
        lobby = await self.presenter.table_for(interaction, table_id)
        await self.waiting.call_players(lobby)
        await interaction.response.defer()


async def setup(bot: EuchreBot) -> None:
    await bot.install(
        FindingGames(
            bot.part(WaitingList),
            bot.part(Directory),
            bot.part(Hosting),
            bot.part(Presenter),
            bot.replies,
        )
    )
