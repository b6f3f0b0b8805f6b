"""Coming and going at a table: status, seats, pausing, leaving and ending."""

import discord
from discord import app_commands

from bot.chat.delivery import replies
from bot.chat.delivery.replies import Interaction
from bot.chat.routing.cog import Cog, on_click, person_of
from bot.chat.screens.common.parts import Screen, link, notice, rows
from bot.chat.screens.table import ids, prompts
from bot.chat.screens.table.table import seat_chooser, table_screen
from bot.core.refusal import Refusal
from bot.tables import ending, seating
from bot.tables.table import Status, Table, Vote
from db.settings import set_pings, wants_pings


def _moderates(interaction: Interaction, table: Table) -> bool:
    return interaction.permissions.manage_messages and table.seat_of(interaction.user.id) is None


class AtTheTable(Cog):
    group = "euchre"

    @app_commands.command(description="The score, and whose turn it is")
    async def status(self, interaction: Interaction) -> None:
        table = self.bot.presenter.table_here(interaction)
        pings_on = await wants_pings(self.bot.db, interaction.user.id)
        buttons = [link("Go to the table", self.bot.presenter.link(table)), ids.pings(not pings_on)]
        await replies.send(
            interaction, Screen(table_screen(table, self.bot.faces).parts + rows(buttons))
        )

    @app_commands.command(description="How to play here, and every command")
    async def help(self, interaction: Interaction) -> None:
        pings_on = await wants_pings(self.bot.db, interaction.user.id)
        await replies.send(interaction, prompts.help_screen(pings_on=pings_on))

    @on_click("pings")
    async def switch_pings(self, interaction: Interaction, wanted: int) -> None:
        await set_pings(self.bot.db, interaction.user.id, bool(wanted))
        said = "I will ping you when a table waits for you." if wanted else "I will not ping you."
        await replies.show(interaction, notice(said, buttons=[ids.pings(not wanted)]))

    @app_commands.command(description="Give your seat to a computer. A loss, once a hand is scored")
    async def leave(self, interaction: Interaction) -> None:
        await self._leave(interaction, self.bot.presenter.table_here(interaction), None)

    @on_click("leave")
    async def leave_lobby(self, interaction: Interaction, table_id: int) -> None:
        table = self.bot.presenter.table_for(interaction, table_id)
        await self._leave(interaction, table, Status.LOBBY)

    async def _leave(self, interaction: Interaction, table: Table, only_in: Status | None) -> None:
        def change(current: Table) -> Table:
            current.require(only_in or current.status)
            return ending.leave(current, interaction.user.id)

        table = await self.bot.tables.change(table.id, change)
        await replies.show(interaction, prompts.left(table, interaction.user.id))

    @on_click("back")
    async def come_back(self, interaction: Interaction, table_id: int) -> None:
        await self.act(interaction, table_id, lambda t: seating.reclaim(t, interaction.user.id))

    @on_click("seats")
    async def offer_seats(self, interaction: Interaction, table_id: int) -> None:
        table = self.bot.presenter.table_for(interaction, table_id)
        if table.seat_of(interaction.user.id) is not None:
            raise Refusal("You already have a seat. **My hand** shows your cards.")
        # Only to raise whatever would refuse them.
        seating.ask_for_seat(table, person_of(interaction.user))
        await replies.send(interaction, seat_chooser(table))

    @on_click("sit")
    async def take_seat(self, interaction: Interaction, table_id: int, seat: int) -> None:
        person = person_of(interaction.user)
        await self.act(interaction, table_id, lambda t: seating.ask_for_seat(t, person, seat))

    @app_commands.command(description="Stop the game and its timer (host)")
    async def pause(self, interaction: Interaction) -> None:
        await self._set_paused(interaction, True)
        await replies.say(
            interaction, "Paused. The table keeps for a day; `/euchre resume` goes on."
        )

    @app_commands.command(description="Go on with a paused game (host)")
    async def resume(self, interaction: Interaction) -> None:
        await self._set_paused(interaction, False)
        await replies.say(interaction, "The game goes on.")

    async def _set_paused(self, interaction: Interaction, paused: bool) -> None:
        table = self.bot.presenter.table_here(interaction)
        # A moderator can get a table moving again when its host has gone.
        unsticks = not paused and table.setup.night_id is None and _moderates(interaction, table)
        asker = None if unsticks else interaction.user.id
        await self.bot.tables.change(table.id, lambda t: seating.set_paused(t, paused, asker))

    @app_commands.command(description="End the game: concede it, or agree to call it off")
    async def end(self, interaction: Interaction) -> None:
        table, user_id = self.bot.presenter.table_here(interaction), interaction.user.id
        ending.require_endable(table)
        moderator = _moderates(interaction, table)
        if not moderator and table.seat_of(user_id) is None:
            raise Refusal(
                "Only its players, or a moderator with **Manage Messages**, can end a game."
            )
        if not moderator:
            ending.require_voter(table, user_id)
        await replies.send(interaction, prompts.confirm_end(table, moderator=moderator))

    @on_click("end")
    async def confirm_end(self, interaction: Interaction, table_id: int, how: str) -> None:
        table, user_id = self.bot.presenter.table_for(interaction, table_id), interaction.user.id
        if how != "moderator":
            table = await self.bot.tables.change(
                table_id, lambda t: ending.vote(t, user_id, Vote(how))
            )
        elif _moderates(interaction, table):
            table = await self.bot.tables.change(
                table_id, lambda t: ending.call_off_as_moderator(t, user_id)
            )
        else:
            raise Refusal("That needs **Manage Messages**, and no seat at the table.")
        await replies.update(interaction, prompts.after_vote(table, user_id))

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_in(channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_in(event.thread_id)

    async def _close_in(self, channel_id: int) -> None:
        if table := self.bot.tables.in_channel(channel_id):
            await self.bot.tables.change(table.id, ending.close_homeless, by_person=False)

    @on_click("dismiss")
    async def dismiss(self, interaction: Interaction) -> None:
        await replies.update(interaction, notice("Nothing changed."))


setup = AtTheTable.install
