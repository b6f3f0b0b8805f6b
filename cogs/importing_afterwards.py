"""Undoing an import, and linking or deleting a name."""

from dataclasses import dataclass

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, guild_of, person_with_id
from bot.chat.routing.cog import on_click
from bot.chat.widgets.parts import notice, safe
from bot.core.refusal import Refusal
from bot.features.importing.importer import Importer
from bot.features.importing.screens import afterwards
from bot.features.importing.screens.cog import ImportCog, managed
from bot.features.importing.screens.members import picked_person
from bot.people.erasure import Erasure
from db import imports, people
from db.imports import Import, Named
from db.seasons import seasons_of


@dataclass(eq=False)
class Imported(ImportCog):
    erasure: Erasure

    @on_click("import-home")
    async def home(self, interaction: Interaction, page: int) -> None:
        await self.show_home(interaction, page)

    # Undoing.

    async def _made(self, interaction: Interaction, import_id: int) -> Import:
        for made in await imports.imports_of(self.db, managed(interaction)):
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
        await self.replies.update(interaction, afterwards.confirm_undoing(made, seasons))

    @on_click("import-undo")
    async def undo(self, interaction: Interaction, import_id: int) -> None:
        made = await self._made(interaction, import_id)
        await interaction.response.defer()
        announce = self._announcer(interaction, undone=True)
        await self.importer.undo(guild_of(interaction), made, announce)
        self._finish(interaction, notice("✅ The import has been undone."))

    # People who stayed names.

    async def _guest(self, interaction: Interaction, guest_id: int) -> Named:
        for guest in await people.names_in(self.db, managed(interaction)):
            if guest.id == guest_id:
                return Named(guest.id, guest.name)
        raise Refusal("That name has already been linked or deleted.")

    @on_click("import-guest")
    async def open_guest(self, interaction: Interaction) -> None:
        guest = await self._guest(interaction, int(*chosen(interaction)))
        await self.replies.update(interaction, afterwards.guest_screen(guest))

    @on_click("import-link-ask")
    async def ask_to_link(self, interaction: Interaction, guest_id: int) -> None:
        guest = await self._guest(interaction, guest_id)
        member = picked_person(interaction)
        screen = (
            afterwards.confirm_linking(guest, member) if member else afterwards.guest_screen(guest)
        )
        await self.replies.update(interaction, screen)

    @on_click("import-link")
    async def link(self, interaction: Interaction, guest_id: int, user_id: int) -> None:
        guild_id = managed(interaction)
        await interaction.response.defer()
        member = await person_with_id(interaction, user_id)
        await self.erasure.link(guild_id, guest_id, member)
        done = f"✅ Those games now belong to **{safe(member.name)}**."
        self._finish(interaction, notice(done, buttons=[afterwards.BACK]))

    @on_click("import-erase-ask")
    async def ask_to_erase(self, interaction: Interaction, guest_id: int) -> None:
        guest = await self._guest(interaction, guest_id)
        await self.replies.update(interaction, afterwards.confirm_erasing(guest))

    @on_click("import-erase")
    async def erase(self, interaction: Interaction, guest_id: int) -> None:
        await self._guest(interaction, guest_id)
        await interaction.response.defer()
        await self.erasure.erase_user(guest_id)
        self._finish(
            interaction, notice("✅ The name has been deleted.", buttons=[afterwards.BACK])
        )


async def setup(bot: EuchreBot) -> None:
    await bot.install(
        Imported(bot.db, bot.tasks, bot.part(Importer), bot.replies, bot.outbox, bot.erasure)
    )
