"""A night with real cards: who is here, as its organiser says."""

from dataclasses import dataclass
from functools import partial

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, typed_in
from bot.chat.delivery.memberships import members_like
from bot.chat.routing.cog import on_click
from bot.chat.widgets import forms
from bot.core.refusal import Refusal
from bot.features.nights.in_person import views
from bot.features.nights.in_person.scores import Asker
from bot.features.nights.links import NightLinks
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night
from bot.features.nights.room import InPerson
from bot.features.nights.screens.in_person import people as screens
from bot.features.nights.screens.in_person.words import place
from bot.gathering.screens import asking
from bot.gathering.screens.access import all_picked
from bot.gathering.screens.words import shown
from bot.people.matching import LONGEST_NAME, FindMembers, person_called
from bot.tables.setup import Person
from cogs.nights_room import RoomCog


def _finder(interaction: Interaction) -> FindMembers:
    return partial(members_like, interaction.guild)


def _picked(interaction: Interaction, night: Night) -> list[Person]:
    return [Person(one.user_id, one.name) for one in all_picked(interaction, night)]


@dataclass(eq=False)
class NightPeople(RoomCog):
    links: NightLinks

    async def _show(self, interaction: Interaction, night: Night, done: str | None = None) -> None:
        """Any question about a pasted name comes first."""
        if not night.unsure_names:
            regulars, picked = await self.room.regulars(night), await self.links.picked(night)
            screen = screens.people_screen(night, regulars, picked, done)
            return await self.replies.show(interaction, screen)
        if not interaction.response.is_done():
            await interaction.response.defer()
        (match,) = await self.room.match(night, night.unsure_names[:1], _finder(interaction))
        return await self.replies.show(interaction, screens.unsure_screen(night, match.likely))

    async def _chosen(self, interaction: Interaction, night: Night) -> list[Person]:
        people = map(asking.person_in, chosen(interaction))
        return [await person_called(self.room.db, night.guild_id, one) for one in people]

    @on_click("room-people")
    async def show(self, interaction: Interaction, night_id: int) -> None:
        await self._show(interaction, (await self.organiser(interaction, night_id))[0])

    @on_click("room-tick")
    async def add_regulars(self, interaction: Interaction, night_id: int, _menu: int) -> None:
        night, by = await self.organiser(interaction, night_id)
        people = await self._chosen(interaction, night)
        await self._show(interaction, await self.room.add(night_id, by, people))

    @on_click("room-members")
    async def add_members(self, interaction: Interaction, night_id: int) -> None:
        night, by = await self.organiser(interaction, night_id)
        await self._show(
            interaction, await self.room.add(night_id, by, _picked(interaction, night))
        )

    @on_click("room-paste")
    async def ask_for_names(self, interaction: Interaction, night_id: int) -> None:
        night, _ = await self.organiser(interaction, night_id)
        await interaction.response.send_modal(screens.names_form(night))

    @on_click("room-names")
    async def add_names(self, interaction: Interaction, night_id: int) -> None:
        night, by = await self.organiser(interaction, night_id)
        await interaction.response.defer()
        typed = typed_in(interaction, "lines")
        try:
            night = await self.room.paste(night_id, by, typed, _finder(interaction))
        except Refusal as why:
            await self.replies.show(interaction, screens.refused_screen(night, str(why), typed))
        else:
            await self._show(interaction, night)

    async def _answer(
        self, interaction: Interaction, night_id: int, mark: int, *, leave_out: bool
    ) -> None:
        night, by = await self.organiser(interaction, night_id)
        for name in [one for one in night.unsure_names if screens.mark_of(one) == mark][:1]:
            who = None if leave_out else (await self._chosen(interaction, night))[0]
            night = await self.room.answer(night_id, by, {name: who})
        await self._show(interaction, night)

    @on_click("room-is")
    async def identify(self, interaction: Interaction, night_id: int, mark: int) -> None:
        await self._answer(interaction, night_id, mark, leave_out=False)

    @on_click("room-not")
    async def leave_out(self, interaction: Interaction, night_id: int, mark: int) -> None:
        await self._answer(interaction, night_id, mark, leave_out=True)

    @on_click("room-all-new")
    async def all_new(self, interaction: Interaction, night_id: int, mark: int) -> None:
        night, by = await self.organiser(interaction, night_id)
        new = partial(person_called, self.room.db, night.guild_id)
        asked = night.unsure_names * (screens.mark_of(*night.unsure_names) == mark)
        known = {name: await new(Person(0, name)) for name in asked}
        await self._show(interaction, await self.room.answer(night_id, by, known))

    # One player.

    @on_click("room-which")
    async def ask_which(self, interaction: Interaction, night_id: int) -> None:
        night, _ = await self.organiser(interaction, night_id)
        await self.replies.show(interaction, screens.which_screen(night))

    @on_click("room-person")
    async def show_person(self, interaction: Interaction, night_id: int, _menu: int) -> None:
        night, _ = await self.organiser(interaction, night_id)
        if (player := night.player(asking.person_in(chosen(interaction)[0]).id)) is None:
            raise Refusal("They are no longer in this night.")
        picked = night.entrants[player].user_id in await self.links.picked(night)
        screen = screens.person_screen(night, player, await self.room.regulars(night), picked)
        await self.replies.show(interaction, screen)

    @on_click("room-free")
    async def free_name(self, interaction: Interaction, night_id: int, user_id: int) -> None:
        night, _ = await self.organiser(interaction, night_id)
        await self.links.free_name(night, user_id)
        tables = views.own_tables(night, Asker(user_id, ""))
        own = [place(one).lower() for one in tables if one.entered_by == one.names[one.seat or 0]]
        check = f" Check the score that it entered: {'; '.join(own)}." * bool(own)
        await self._show(interaction, night, f"That phone is shut out.{check}")

    @on_click("room-out")
    async def take_out(self, interaction: Interaction, night_id: int, user_id: int) -> None:
        _, by = await self.organiser(interaction, night_id)
        night = await self.room.take_out(night_id, by, user_id)
        await self._show(
            interaction, night, "They will not be seated. Tick them if they come back."
        )

    @on_click("room-rename-ask")
    async def ask_to_rename(self, interaction: Interaction, night_id: int, user_id: int) -> None:
        night, _ = await self.organiser(interaction, night_id)
        old = next((one.name for one in night.entrants if one.user_id == user_id), None)
        custom_id, fields = f"room-rename:{night_id}:{user_id}", {"name": ("Their name", old)}
        await interaction.response.send_modal(
            forms.form("Correct the name", custom_id, fields, LONGEST_NAME)
        )

    @on_click("room-rename")
    async def rename(self, interaction: Interaction, night_id: int, user_id: int) -> None:
        _, by = await self.organiser(interaction, night_id)
        await interaction.response.defer()
        night = await self.room.rename(night_id, by, user_id, typed_in(interaction, "name"))
        await self._show(interaction, night, "The name is corrected, in their earlier games too.")

    @on_click("room-partner")
    async def pair(self, interaction: Interaction, night_id: int, user_id: int, _menu: int) -> None:
        _, by = await self.organiser(interaction, night_id)
        other = asking.person_in(chosen(interaction)[0])
        await self._show(interaction, await self.room.pair(night_id, by, user_id, other.id))

    async def _stand_in(
        self, interaction: Interaction, night_id: int, user_id: int, newcomers: list[Person]
    ) -> None:
        night, by = await self.organiser(interaction, night_id)
        done = None
        for newcomer in newcomers:
            night = await self.room.stand_in(night_id, by, user_id, newcomer)
            done = f"{shown(newcomer.name)} stands in."
        await self._show(interaction, night, done)

    @on_click("room-stand-in")
    async def chosen_stands_in(
        self, interaction: Interaction, night_id: int, user_id: int, _menu: int
    ) -> None:
        night, _ = await self.organiser(interaction, night_id)
        await self._stand_in(interaction, night_id, user_id, await self._chosen(interaction, night))

    @on_click("room-sub")
    async def member_stands_in(self, interaction: Interaction, night_id: int, user_id: int) -> None:
        night, _ = await self.organiser(interaction, night_id)
        await self._stand_in(interaction, night_id, user_id, _picked(interaction, night))

    @on_click("room-sub-ask")
    async def ask_for_name(self, interaction: Interaction, night_id: int, user_id: int) -> None:
        await self.organiser(interaction, night_id)
        custom_id, fields = f"room-sub-name:{night_id}:{user_id}", {"name": ("Their name", None)}
        await interaction.response.send_modal(
            forms.form("Who stands in?", custom_id, fields, LONGEST_NAME)
        )

    @on_click("room-sub-name")
    async def named_stands_in(self, interaction: Interaction, night_id: int, user_id: int) -> None:
        night, _ = await self.organiser(interaction, night_id)
        await interaction.response.defer()
        (match,) = await self.room.match(
            night, [typed_in(interaction, "name")], _finder(interaction)
        )
        if match.likely:
            custom_id = f"room-stand-in:{night_id}:{user_id}:0"
            return await self.replies.show(
                interaction, asking.who_is(match.person.name, match.likely, custom_id)
            )
        who = await person_called(self.room.db, night.guild_id, match.person)
        return await self._stand_in(interaction, night_id, user_id, [who])


async def setup(bot: EuchreBot) -> None:
    room = InPerson(bot.db, bot.clock, bot.part(NightManager))
    await bot.install(NightPeople(room, bot.replies, bot.part(NightLinks)))
