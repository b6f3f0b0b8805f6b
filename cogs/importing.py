"""Bringing in a club's past results from a spreadsheet."""

from dataclasses import dataclass
from functools import partial

import aiohttp
import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import (
    Interaction,
    chosen,
    guild_of,
    person_of,
    person_with_id,
    require_manage_server,
)
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import Screen, notice, safe
from bot.core.refusal import Refusal
from bot.core.tasks import Tasks
from bot.core.throttle import IMPORTS, Throttle
from bot.features.importing.cells import LARGEST_FILE, TOO_BIG
from bot.features.importing.dates import DateOrder
from bot.features.importing.importer import Draft, Importer
from bot.features.importing.screens import preview as screens
from bot.features.importing.screens.members import members_like, picked_person
from db import imports
from db.connection import Database
from db.imports import Import, Named
from db.seasons import seasons_of

RECOMPUTING = notice("⏳ Updating the games and the ratings…")


def _managed(interaction: Interaction) -> int:
    require_manage_server(interaction)
    return guild_of(interaction)


@dataclass(eq=False)
class Importing(Cog):
    group = "euchre-admin"

    db: Database
    tasks: Tasks
    throttle: Throttle
    importer: Importer
    replies: Replies

    @app_commands.command(name="import", description="Add past results from a CSV or xlsx file")
    @app_commands.describe(
        file="One game a row. Leave it out to see an example, link names, or undo an import",
        dates="How to read 03/04/2024, if the file does not show it",
    )
    @app_commands.choices(
        dates=[app_commands.Choice(name=order.value, value=order.value) for order in DateOrder]
    )
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment | None = None, dates: str = ""
    ) -> None:
        if file is None:
            await self.home(interaction, 0)
            return
        if file.size > LARGEST_FILE:
            raise Refusal(TOO_BIG)
        self.throttle.spend(IMPORTS, interaction.user.id)
        await self.replies.say(interaction, "⏳ Reading your file…")
        order, find = DateOrder(dates) if dates else None, partial(members_like, interaction.guild)
        try:
            draft = await self.importer.read(guild_of(interaction), await file.read(), order, find)
            screen = screens.preview_screen(await self.importer.preview(draft))
        except Refusal as refusal:
            screen = screens.unreadable(str(refusal))
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            screen = screens.unreadable("Discord did not give me the file. Try again.")
        await self.replies.update(interaction, screen)

    @on_click("import-home")
    async def home(self, interaction: Interaction, page: int) -> None:
        guild_id = _managed(interaction)
        made = await imports.imports_of(self.db, guild_id)
        guests = await imports.guests_of(self.db, guild_id)
        await self.replies.show(interaction, screens.home(made, guests, page))

    # The preview, and its names.

    def _draft(self, interaction: Interaction, key: str) -> Draft:
        return self.importer.draft(_managed(interaction), key)

    @on_click("import-preview")
    async def preview(self, interaction: Interaction, key: str) -> None:
        draft = self._draft(interaction, key)
        await interaction.response.defer()
        preview = await self.importer.preview(draft)
        await self.replies.update(interaction, screens.preview_screen(preview))

    @on_click("import-names")
    async def names(self, interaction: Interaction, key: str, page: int) -> None:
        draft = self._draft(interaction, key)
        await self.replies.update(interaction, screens.names_screen(draft, page))

    @on_click("import-name")
    async def ask_about_chosen(self, interaction: Interaction, key: str) -> None:
        await self.ask(interaction, key, int(*chosen(interaction)))

    @on_click("import-who")
    async def ask(self, interaction: Interaction, key: str, index: int) -> None:
        draft = self._draft(interaction, key)
        await self.replies.update(interaction, screens.who_screen(draft, index))

    @on_click("import-is")
    async def take_suggestion(
        self, interaction: Interaction, key: str, index: int, at: int
    ) -> None:
        person = [*self._draft(interaction, key).people.values()][index]
        guest = None if person.is_member else person.match
        await self._answer(interaction, key, index, person.suggestions[at] if at >= 0 else guest)

    @on_click("import-member")
    async def take_member(self, interaction: Interaction, key: str, index: int) -> None:
        await self._answer(interaction, key, index, picked_person(interaction))

    async def _answer(
        self, interaction: Interaction, key: str, index: int, match: Named | None
    ) -> None:
        people = [*self._draft(interaction, key).people.values()]
        people[index].match, people[index].settled = match, True
        if waiting := [at for at, person in enumerate(people) if not person.settled]:
            await self.ask(interaction, key, waiting[0])
        else:
            await self.preview(interaction, key)

    @on_click("import-cancel")
    async def cancel(self, interaction: Interaction, key: str) -> None:
        self.importer.discard(key)
        await self.replies.update(interaction, notice("Cancelled. Nothing was imported."))

    @on_click("import-go")
    async def confirm(self, interaction: Interaction, key: str) -> None:
        draft = self._draft(interaction, key)
        await interaction.response.defer()
        try:
            made = await self.importer.commit(draft.guild_id, key)
        except Refusal as refusal:
            raise Refusal(safe(str(refusal))) from None  # It may quote the file.
        news = screens.announcement(made, person_of(interaction.user).name, undone=False)
        self._finish(interaction, screens.imported(made), news)

    def _finish(self, interaction: Interaction, done: Screen, news: Screen | None = None) -> None:
        async def work() -> None:
            try:
                await self.replies.update(interaction, RECOMPUTING)
            finally:
                await self.importer.catch_up(guild_of(interaction))
            await self.replies.update(interaction, done)
            if news:
                await self.replies.send(interaction, news, public=True)

        # Supervised, so that a shutdown stops it before the database closes.
        self.tasks.spawn(work(), f"Importing in server {interaction.guild_id}")

    # Undoing.

    async def _made(self, interaction: Interaction, import_id: int) -> Import:
        for made in await imports.imports_of(self.db, _managed(interaction)):
            if made.id == import_id:
                return made
        raise Refusal("That import has already been undone.")

    @on_click("import-pick")
    async def ask_to_undo_chosen(self, interaction: Interaction) -> None:
        await self.ask_to_undo(interaction, int(*chosen(interaction)))

    @on_click("import-ask")
    async def ask_to_undo(self, interaction: Interaction, import_id: int) -> None:
        made = await self._made(interaction, import_id)
        touched = await imports.seasons_touched(self.db, made.id)
        seasons = [
            s for s in await seasons_of(self.db, guild_of(interaction)) if s.number in touched
        ]
        await self.replies.update(interaction, screens.confirm_undoing(made, seasons))

    @on_click("import-undo")
    async def undo(self, interaction: Interaction, import_id: int) -> None:
        made = await self._made(interaction, import_id)
        await interaction.response.defer()
        await self.importer.undo(guild_of(interaction), made.id)
        news = screens.announcement(made, person_of(interaction.user).name, undone=True)
        self._finish(interaction, notice("✅ The import has been undone."), news)

    # People who stayed names.

    @on_click("import-guest")
    async def open_guest(self, interaction: Interaction) -> None:
        guest = await self.importer.guest(_managed(interaction), int(*chosen(interaction)))
        await self.replies.update(interaction, screens.guest_screen(guest))

    @on_click("import-link-ask")
    async def ask_to_link(self, interaction: Interaction, guest_id: int) -> None:
        guest = await self.importer.guest(_managed(interaction), guest_id)
        member = picked_person(interaction)
        screen = screens.confirm_linking(guest, member) if member else screens.guest_screen(guest)
        await self.replies.update(interaction, screen)

    @on_click("import-link")
    async def link(self, interaction: Interaction, guest_id: int, user_id: int) -> None:
        guild_id = _managed(interaction)
        await interaction.response.defer()
        member = Named(*await person_with_id(interaction, user_id))
        await self.importer.link(guild_id, guest_id, member)
        done = f"✅ Those games now belong to **{safe(member.name)}**."
        self._finish(interaction, notice(done, buttons=[screens.BACK]))

    @on_click("import-erase-ask")
    async def ask_to_erase(self, interaction: Interaction, guest_id: int) -> None:
        guest = await self.importer.guest(_managed(interaction), guest_id)
        await self.replies.update(interaction, screens.confirm_erasing(guest))

    @on_click("import-erase")
    async def erase(self, interaction: Interaction, guest_id: int) -> None:
        guild_id = _managed(interaction)
        await interaction.response.defer()
        await self.importer.erase_guest(guild_id, guest_id)
        self._finish(interaction, notice("✅ The name has been deleted.", buttons=[screens.BACK]))


async def setup(bot: EuchreBot) -> None:
    await bot.install(Importing(bot.db, bot.tasks, bot.throttle, bot.importer, bot.replies))
