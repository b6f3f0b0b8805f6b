"""Bringing in a club's past results from a spreadsheet."""

from dataclasses import dataclass
from functools import partial

import aiohttp
import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, channel_of, chosen, guild_of, typed_in
from bot.chat.delivery.memberships import members_like
from bot.chat.routing.cog import on_click
from bot.chat.widgets.forms import form
from bot.chat.widgets.parts import notice
from bot.core.refusal import Refusal
from bot.core.throttle import IMPORTS, Throttle
from bot.features.importing.importer import Importer
from bot.features.importing.preview import Draft, Preview
from bot.features.importing.reading.cells import LARGEST_FILE, TOO_BIG
from bot.features.importing.reading.dates import ORDER_KEY, DateOrder
from bot.features.importing.reading.model import Question, Role
from bot.features.importing.screens import afterwards, columns, names, tally
from bot.features.importing.screens import preview as screens
from bot.features.importing.screens.cog import ImportCog, managed
from bot.features.importing.screens.members import picked_person
from db.imports import Named


@dataclass(eq=False)
class Importing(ImportCog):
    group = "euchre-admin"

    throttle: Throttle

    @app_commands.command(name="import", description="Add past results from a spreadsheet")
    @app_commands.describe(
        file="CSV, xlsx, xls or ods. Leave it out to see an example, link names, or undo an import",
        dates="How to read 03/04/2024, if the file does not show it. Otherwise I ask",
    )
    @app_commands.choices(
        dates=[
            app_commands.Choice(name=order.value, value=order.value)
            for order in (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)
        ]
    )
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment | None = None, dates: str = ""
    ) -> None:
        if file is None:
            await self.show_home(interaction, 0)
            return
        if file.size > LARGEST_FILE:
            raise Refusal(TOO_BIG)
        self.throttle.spend(IMPORTS, interaction.user.id)
        await self.replies.say(interaction, "⏳ Reading your file…")
        answers = {ORDER_KEY: dates} if dates else {}
        find = partial(members_like, interaction.guild)
        try:
            data = await file.read()
            preview = await self.importer.read(
                guild_of(interaction), channel_of(interaction), data, answers, find
            )
            screen = screens.preview_screen(preview)
        except Refusal as refusal:
            screen = screens.unreadable(str(refusal))
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            screen = screens.unreadable("Discord did not give me the file. Try again.")
        await self.replies.update(interaction, screen)

    # The preview, its questions and its columns.

    def _draft(self, interaction: Interaction, key: str) -> Draft:
        return self.importer.draft(managed(interaction), key)

    @on_click("import-preview")
    async def preview(self, interaction: Interaction, key: str) -> None:
        draft = self._draft(interaction, key)
        await interaction.response.defer()
        preview = await self.importer.preview(draft)
        await self.replies.update(interaction, screens.preview_screen(preview))

    def _open(self, interaction: Interaction, key: str, mark: int) -> Question:
        question = self._draft(interaction, key).question
        if question is None or screens.mark_of(question) != mark:
            raise Refusal("That question has been answered.")
        return question

    async def _read_again(self, interaction: Interaction, draft: Draft, **answers: str) -> Preview:
        draft.question = None
        for key, answer in answers.items():
            draft.answers.pop(key, None)  # So that it is the latest, and the first to be undone.
            draft.answers[key] = answer
        await interaction.response.defer()
        return await self.importer.read_again(draft, partial(members_like, interaction.guild))

    async def _go_on(self, interaction: Interaction, key: str, /, **answers: str) -> None:
        preview = await self._read_again(interaction, self._draft(interaction, key), **answers)
        await self.replies.update(interaction, screens.preview_screen(preview))

    @on_click("import-answer")
    async def answer(self, interaction: Interaction, key: str, mark: int, at: int) -> None:
        question = self._open(interaction, key, mark)
        await self._go_on(interaction, key, **{question.key: [*question.choices][at]})

    @on_click("import-type")
    async def ask_to_type(self, interaction: Interaction, key: str, mark: int) -> None:
        question = self._open(interaction, key, mark)
        fields = {"answer": (question.typed, None)}
        asked = form(question.text, f"import-typed:{key}:{mark}", fields, longest=100)
        await interaction.response.send_modal(asked)

    @on_click("import-typed")
    async def take_typed(self, interaction: Interaction, key: str, mark: int) -> None:
        question = self._open(interaction, key, mark)
        await self._go_on(interaction, key, **{question.key: typed_in(interaction, "answer")})

    @on_click("import-unanswer")
    async def undo_answer(self, interaction: Interaction, key: str) -> None:
        if answers := self._draft(interaction, key).answers:
            answers.popitem()
        await self._go_on(interaction, key)

    @on_click("import-afresh")
    async def start_over(self, interaction: Interaction, key: str) -> None:
        draft = self._draft(interaction, key)
        draft.answers, draft.remembered = {}, {}
        await self._go_on(interaction, key)

    @on_click("import-skipped")
    async def skipped(self, interaction: Interaction, key: str, page: int) -> None:
        draft = self._draft(interaction, key)
        await self.replies.update(interaction, screens.skipped_screen(draft, page))

    @on_click("import-columns")
    async def list_columns(self, interaction: Interaction, key: str, page: int) -> None:
        draft = self._draft(interaction, key)
        await self.replies.update(interaction, columns.columns_screen(draft, page))

    @on_click("import-column")
    async def open_column(self, interaction: Interaction, key: str) -> None:
        draft, at = self._draft(interaction, key), int(*chosen(interaction))
        await self.replies.update(interaction, columns.column_screen(draft, at))

    @on_click("import-role")
    async def set_role(self, interaction: Interaction, key: str, at: int) -> None:
        draft, role = self._draft(interaction, key), Role[chosen(interaction)[0]]
        table, column = columns.columns_of(draft)[at]
        await self._read_again(interaction, draft, **{table.role_key(column): role.name})
        await self.list_columns(interaction, key, at // columns.COLUMNS_SHOWN)

    # Its names.

    @on_click("import-names")
    async def list_names(self, interaction: Interaction, key: str, page: int) -> None:
        draft = self._draft(interaction, key)
        await self.replies.update(interaction, names.names_screen(draft, page))

    @on_click("import-name")
    async def ask_about_chosen(self, interaction: Interaction, key: str) -> None:
        await self.ask(interaction, key, int(*chosen(interaction)))

    @on_click("import-who")
    async def ask(self, interaction: Interaction, key: str, index: int) -> None:
        draft = self._draft(interaction, key)
        await self.replies.update(interaction, names.who_screen(draft, index))

    @on_click("import-is")
    async def take_suggestion(
        self, interaction: Interaction, key: str, index: int, at: int
    ) -> None:
        person = [*self._draft(interaction, key).people.values()][index]
        guest = None if person.is_member else person.match
        await self._match(interaction, key, index, person.suggestions[at] if at >= 0 else guest)

    @on_click("import-member")
    async def take_member(self, interaction: Interaction, key: str, index: int) -> None:
        await self._match(interaction, key, index, picked_person(interaction))

    async def _match(
        self, interaction: Interaction, key: str, index: int, match: Named | None
    ) -> None:
        everyone = [*self._draft(interaction, key).people.values()]
        everyone[index].match, everyone[index].settled = match, True
        if waiting := [at for at, one in enumerate(everyone) if one.games and not one.settled]:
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
        if draft.reading.tally:
            await self.importer.commit_tally(draft.guild_id, key)
            await self.replies.update(interaction, tally.imported_screen())
            return
        announce = self._announcer(interaction, undone=False)
        made = await self.importer.commit(draft.guild_id, key, announce)
        self._finish(interaction, afterwards.imported(made))


async def setup(bot: EuchreBot) -> None:
    await bot.install(
        Importing(bot.db, bot.tasks, bot.part(Importer), bot.replies, bot.outbox, bot.throttle)
    )
