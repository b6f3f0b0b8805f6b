"""**Invite**, and admitting guests to the club."""

from dataclasses import dataclass

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, guild_of, person_with_id, typed_in
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import safe
from bot.core.refusal import Refusal
from bot.features.guests.hosting import GuestHosting, Host
from bot.features.guests.screens import admitting, inviting
from bot.features.guests.tables import TABLE
from bot.features.importing.screens.members import picked_person
from bot.gathering.screens.access import is_organiser
from db import people
from db.connection import Reader
from db.guests import Guest


@dataclass(eq=False)
class Guests(Cog):
    db: Reader
    hosting: GuestHosting
    replies: Replies

    async def _host(self, interaction: Interaction) -> Host:
        manager = interaction.permissions.manage_guild
        organiser = manager or await is_organiser(self.db, interaction)
        return Host(interaction.user.id, guild_of(interaction), organiser, manager)

    @on_click("invite")
    async def invite(self, interaction: Interaction, kind: str, subject: int) -> None:
        host = await self._host(interaction)
        try:
            await self.hosting.party(host, kind, subject)
        except Refusal:
            # An organiser who is not the host has come to admit someone.
            if not (host.organiser and await self.hosting.club_guests(host)):
                raise
            await self.list_guests(interaction, 0)
            return
        party = await self.hosting.invite(host, kind, subject)
        await self.replies.send(interaction, inviting.party_screen(party))

    @on_click("party-open")
    async def open_party(self, interaction: Interaction, kind: str, subject: int) -> None:
        party = await self.hosting.party(await self._host(interaction), kind, subject)
        await self.replies.send(interaction, inviting.party_screen(party))

    @on_click("party")
    async def show_party(
        self, interaction: Interaction, kind: str, subject: int, page: int
    ) -> None:
        party = await self.hosting.party(await self._host(interaction), kind, subject)
        await self.replies.update(interaction, inviting.party_screen(party, page))

    @on_click("uninvite")
    async def withdraw(self, interaction: Interaction, kind: str, subject: int) -> None:
        party = await self.hosting.withdraw(await self._host(interaction), kind, subject)
        await self.replies.update(interaction, inviting.party_screen(party))

    @on_click("guest-at")
    async def open_guest_at(self, interaction: Interaction, kind: str, subject: int) -> None:
        host = await self._host(interaction)
        guest = await self.hosting.guest_at(host, kind, subject, int(*chosen(interaction)))
        screen = inviting.guest_screen(kind, subject, guest, organiser=host.organiser)
        await self.replies.update(interaction, screen)

    @on_click("guest-remove")
    async def remove(self, interaction: Interaction, kind: str, subject: int, who: int) -> None:
        party = await self.hosting.remove(await self._host(interaction), kind, subject, who)
        await self.replies.update(interaction, inviting.party_screen(party))

    @on_click("guest-back")
    async def seat_back(self, interaction: Interaction, kind: str, subject: int, who: int) -> None:
        host = await self._host(interaction)
        guest = await self.hosting.guest_at(host, kind, subject, who)
        way = await self.hosting.link_back(host, guest, subject if kind == TABLE else None)
        await self.replies.send(interaction, inviting.way_back_screen(way))

    # For organisers.

    @on_click("guests")
    async def list_guests(self, interaction: Interaction, page: int) -> None:
        await self._list(interaction, page, "")

    async def _list(self, interaction: Interaction, page: int, news: str) -> None:
        found = await self.hosting.club_guests(await self._host(interaction))
        await self.replies.show(interaction, admitting.guests_screen(found, page, news))

    async def _guest(self, interaction: Interaction, guest_id: int) -> Guest:
        return await self.hosting.club_guest(await self._host(interaction), guest_id)

    @on_click("guest-chosen")
    async def open_chosen(self, interaction: Interaction) -> None:
        await self.open_guest(interaction, int(*chosen(interaction)))

    @on_click("guest")
    async def open_guest(self, interaction: Interaction, guest_id: int) -> None:
        guest = await self._guest(interaction, guest_id)
        names = await people.names_in(self.db, guest.guild_id)
        await self.replies.update(interaction, admitting.club_guest_screen(guest, names))

    @on_click("guest-phone")
    async def new_phone(self, interaction: Interaction, guest_id: int) -> None:
        guest = await self._guest(interaction, guest_id)
        way = await self.hosting.link_back(await self._host(interaction), guest, None)
        await self.replies.send(interaction, inviting.way_back_screen(way))

    @on_click("admit-name")
    async def ask_name(self, interaction: Interaction, guest_id: int) -> None:
        guest = await self.hosting.to_admit(await self._host(interaction), guest_id)
        await interaction.response.send_modal(admitting.name_form(guest))

    @on_click("admit-new")
    async def admit_as_new(self, interaction: Interaction, guest_id: int) -> None:
        host, typed = await self._host(interaction), typed_in(interaction, "name")
        if known := await self.hosting.namesake(host.guild_id, typed):
            await self._ask_if_same(interaction, guest_id, known.id)
            return
        await self._admitted(interaction, await self.hosting.admit_as_new(host, guest_id, typed))

    @on_click("admit-ask")
    async def ask_if_chosen(self, interaction: Interaction, guest_id: int) -> None:
        await self._ask_if_same(interaction, guest_id, int(*chosen(interaction)))

    async def _ask_if_same(self, interaction: Interaction, guest_id: int, name_id: int) -> None:
        guest = await self.hosting.to_admit(await self._host(interaction), guest_id)
        name = (await people.person(self.db, name_id)).name
        asked = admitting.confirm_same(guest, name, f"admit-as:{guest_id}:{name_id}")
        await self.replies.update(interaction, asked)

    @on_click("admit-as")
    async def admit_as(self, interaction: Interaction, guest_id: int, name_id: int) -> None:
        await interaction.response.defer()
        guest = await self.hosting.admit_as(await self._host(interaction), guest_id, name_id)
        await self._admitted(interaction, guest)

    async def _admitted(self, interaction: Interaction, guest: Guest) -> None:
        news = f"✅ **{safe(guest.name)}** is admitted. Games that begin from now on are rated."
        await self._list(interaction, 0, news)

    @on_click("guest-member")
    async def ask_to_link(self, interaction: Interaction, guest_id: int) -> None:
        guest, member = await self._guest(interaction, guest_id), picked_person(interaction)
        if member is None:
            await self.open_guest(interaction, guest_id)
            return
        asked = admitting.confirm_same(
            guest, member.name, f"guest-link:{guest_id}:{member.user_id}"
        )
        await self.replies.update(interaction, asked)

    @on_click("guest-link")
    async def link(self, interaction: Interaction, guest_id: int, user_id: int) -> None:
        guest = await self._guest(interaction, guest_id)
        await interaction.response.defer()
        member = await person_with_id(interaction, user_id)
        await self.hosting.link_to_member(guest, member)
        await self._list(interaction, 0, f"✅ Those games now belong to **{safe(member.name)}**.")


async def setup(bot: EuchreBot) -> None:
    await bot.install(Guests(bot.db, bot.part(GuestHosting), bot.replies))
