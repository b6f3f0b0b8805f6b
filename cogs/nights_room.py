"""A night with real cards: its rounds, its clock, its scores and its paper."""

import asyncio
from dataclasses import dataclass

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, guild_of, person_of, typed_in
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import Screen, Upload, download, rows, safe, text
from bot.core.refusal import Refusal
from bot.features.nights.in_person import course, paper, round_sheet, scores, views
from bot.features.nights.in_person.course import Action
from bot.features.nights.in_person.scores import AlreadyEntered, Asker, Entry, Questioned
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night
from bot.features.nights.room import InPerson
from bot.features.nights.screens.in_person import desk, words
from bot.features.nights.screens.in_person import table as screens
from bot.features.nights.screens.places import manage_button
from bot.features.nights.venue import RoundLength, Unit
from bot.gathering.screens.access import is_organiser, require_organiser
from bot.gathering.screens.words import some
from bot.text.words import count


@dataclass(eq=False)
class RoomCog(Cog):
    room: InPerson
    replies: Replies

    async def asker(self, interaction: Interaction, night_id: int) -> tuple[Night, Asker]:
        night = await self.room.nights.get(night_id, guild_of(interaction))
        organiser = await is_organiser(self.room.db, interaction, night)
        return night, Asker(*person_of(interaction.user), organiser)

    async def organiser(self, interaction: Interaction, night_id: int) -> tuple[Night, Asker]:
        night, by = await self.asker(interaction, night_id)
        if not by.organiser:
            await require_organiser(self.room.db, interaction, night)
        return night, by


@dataclass(eq=False)
class NightRoom(RoomCog):
    has_pages: bool

    @on_click("room-do")
    async def do(
        self, interaction: Interaction, night_id: int, number: int, action: Action
    ) -> None:
        _, by = await self.organiser(interaction, night_id)
        if action in (Action.SEAT, Action.SEAT_AGAIN):
            await interaction.response.defer()
        night = await self.room.do(night_id, by, action, number)
        await self.replies.show(interaction, desk.desk_screen(night))

    @on_click("room-reseat")
    async def ask_to_seat_again(self, interaction: Interaction, night_id: int) -> None:
        night, _ = await self.organiser(interaction, night_id)
        await self.replies.show(interaction, desk.seat_again_screen(night))

    @on_click("room-length")
    async def set_length(self, interaction: Interaction, night_id: int) -> None:
        _, by = await self.organiser(interaction, night_id)
        unit, number = chosen(interaction)[0].split()
        night = await self.room.set_length(night_id, by, RoundLength(Unit(unit), int(number)))
        done = f"Each round is {night.round_length}."
        await self.replies.show(interaction, desk.desk_screen(night, done))

    @on_click("room-loners")
    async def count_loners(self, interaction: Interaction, night_id: int, counted: int) -> None:
        _, by = await self.organiser(interaction, night_id)
        night = await self.room.count_loners(night_id, by, bool(counted))
        done = f"Loners are {'counted' if counted else 'not counted'}."
        await self.replies.show(interaction, desk.desk_screen(night, done))

    # One table's score.

    def _home(self, night: Night, by: Asker, done: str | None = None) -> Screen:
        return (
            desk.desk_screen(night, done)
            if by.organiser
            else screens.own_screen(night, by.id, self.has_pages)
        )

    @on_click("room-mine")
    async def own_form(self, interaction: Interaction, night_id: int, number: int) -> None:
        night, by = await self.asker(interaction, night_id)
        own = (one for one in views.own_tables(night, by) if one.round == number)
        if table := next(own, None):
            if table.may_enter and not table.entry:
                return await self.ask_for_score(interaction, night_id, table.game_id)
            return await self.replies.show(
                interaction, screens.own_screen(night, by.id, self.has_pages)
            )
        if not by.organiser:
            raise Refusal(f"You have no table in round {number}.")
        return await self.ask_for_round(interaction, night_id, number)

    @on_click("room-pick")
    async def ask_for_chosen(self, interaction: Interaction, night_id: int) -> None:
        await self.ask_for_score(interaction, night_id, int(chosen(interaction)[0]))

    @on_click("room-form")
    async def ask_for_score(self, interaction: Interaction, night_id: int, game_id: int) -> None:
        night, by = await self.asker(interaction, night_id)
        if (table := views.table(night, game_id, by)).may_enter:
            await interaction.response.send_modal(screens.score_form(night, table))
        else:
            await self.replies.show(interaction, screens.own_screen(night, by.id, self.has_pages))

    @on_click("room-score")
    async def read_score(
        self, interaction: Interaction, night_id: int, game_id: int, seen: str
    ) -> None:
        entry = screens.typed_entry(interaction, game_id)
        await self._enter(interaction, night_id, entry, seen, sure=False)

    @on_click("room-sure")
    async def insist(self, interaction: Interaction, night_id: int, packed: str, seen: str) -> None:
        await self._enter(interaction, night_id, Entry.unpacked(packed), seen, sure=True)

    async def _enter(
        self, interaction: Interaction, night_id: int, entry: Entry, seen: str, *, sure: bool
    ) -> None:
        _, by = await self.asker(interaction, night_id)
        night, refused = await self.room.enter(night_id, by, {entry: seen}, sure=sure)
        table = views.table(night, entry.game_id, by)
        match why := refused.get(entry):
            case None:
                screen = self._home(night, by, f"{words.place(table)} is saved.")
            case Questioned():
                screen = screens.question_screen(night, table, entry, str(why))
            case AlreadyEntered():
                screen = screens.already_screen(night, table)
            case _:
                raise why
        await self.replies.show(interaction, screen)

    @on_click("room-dispute")
    async def dispute(self, interaction: Interaction, night_id: int, packed: str) -> None:
        _, by = await self.asker(interaction, night_id)
        night = await self.room.dispute(night_id, by, Entry.unpacked(packed))
        await self.replies.show(interaction, self._home(night, by))

    @on_click("room-accept")
    async def accept(self, interaction: Interaction, night_id: int, packed: str) -> None:
        _, by = await self.asker(interaction, night_id)
        night = await self.room.accept(night_id, by, Entry.unpacked(packed))
        await self.replies.show(interaction, self._home(night, by, "The score stands."))

    # A whole round.

    @on_click("room-round")
    async def ask_for_round(self, interaction: Interaction, night_id: int, number: int) -> None:
        night, _ = await self.organiser(interaction, night_id)
        match [one for one in views.tables(night, number - 1) if not one.entry]:
            case []:
                await self.replies.show(interaction, desk.desk_screen(night))
            case [table]:
                await interaction.response.send_modal(screens.score_form(night, table))
            case missing:
                await interaction.response.send_modal(desk.round_form(night, missing))

    @on_click("room-lines")
    async def read_round(self, interaction: Interaction, night_id: int, game_id: int) -> None:
        night, by = await self.organiser(interaction, night_id)
        tables = views.tables(night, scores.find(night, game_id)[0])
        entries, faults = round_sheet.read(typed_in(interaction, "lines"), tables, night.loners)
        await self._enter_round(
            interaction, night_id, by, dict.fromkeys(entries, ""), faults, sure=False
        )

    @on_click("room-sure-of")
    async def insist_on_some(self, interaction: Interaction, night_id: int) -> None:
        _, by = await self.organiser(interaction, night_id)
        ticked = (one.split(":") for one in chosen(interaction))
        entries = {Entry.unpacked(packed): seen for packed, seen in ticked}
        await self._enter_round(interaction, night_id, by, entries, [], sure=True)

    async def _enter_round(
        self,
        interaction: Interaction,
        night_id: int,
        by: Asker,
        entries: dict[Entry, str],
        faults: list[str],
        sure: bool,
    ) -> None:
        night, refused = await self.room.enter(night_id, by, entries, sure=sure)
        asked = [(entry, str(why)) for entry, why in refused.items() if isinstance(why, Questioned)]
        for entry, why in refused.items():
            if not isinstance(why, Questioned):
                faults.append(f"Table {views.table(night, entry.game_id).number}: {why}")
        saved = len(entries) - len(refused)
        screen = desk.desk_screen(night, f"{count(saved, 'score')} saved." * bool(saved), faults)
        await self.replies.show(
            interaction, desk.questions_screen(night, asked, saved, faults) if asked else screen
        )

    @on_click("room-rounds")
    async def show_round(self, interaction: Interaction, night_id: int, number: int) -> None:
        night, _ = await self.organiser(interaction, night_id)
        await self.replies.show(interaction, desk.rounds_screen(night, number))

    @on_click("room-rounds-pick")
    async def show_chosen_round(self, interaction: Interaction, night_id: int) -> None:
        await self.show_round(interaction, night_id, int(chosen(interaction)[0]))

    # Paper.

    @on_click("room-print")
    async def ask_for_paper(self, interaction: Interaction, night_id: int) -> None:
        night, _ = await self.organiser(interaction, night_id)
        await self.replies.show(interaction, desk.paper_screen(night))

    @on_click("room-pdf")
    async def send_pdf(self, interaction: Interaction, night_id: int, size: str) -> None:
        night, by = await self.organiser(interaction, night_id)
        course.require_printable(night)
        await self.replies.begin_export(interaction)
        night = await self.room.plan_for_paper(night_id, by)
        title = interaction.guild.name if interaction.guild else ""
        data, unprintable = await asyncio.to_thread(paper.pdf, night, title or "Euchre night", size)
        upload = Upload.of("The seating and the score cards", f"night-{night.id}.pdf", data)
        said = text(
            "The rounds will be seated as printed, unless someone comes or goes.",
            f"⚠️ I have no font for {some([*map(safe, unprintable)])}, so they are numbered."
            if unprintable
            else None,
        )
        screen = Screen([said, download(upload), *rows([manage_button(night, "Back")])], (upload,))
        await self.replies.update(interaction, screen)

    @on_click("room-untally")
    async def remove_tally(self, interaction: Interaction, night_id: int, sure: int) -> None:
        night, by = await self.organiser(interaction, night_id)
        if not sure:
            return await self.replies.show(interaction, desk.untally_screen(night))
        night = await self.room.remove_tally(night_id, by)
        return await self.replies.show(interaction, desk.desk_screen(night, "It is removed."))


async def setup(bot: EuchreBot) -> None:
    room = InPerson(bot.db, bot.clock, bot.part(NightManager))
    await bot.install(NightRoom(room, bot.replies, bool(bot.web)))
