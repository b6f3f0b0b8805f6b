"""Learning the game: the manual and the lesson."""

from dataclasses import dataclass

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, actor_of, channel_of, chosen, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.preferences import faces_for
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import Screen
from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.features.learning.screens.lesson import lesson_screen
from bot.features.learning.screens.manual import manual_screen
from bot.features.learning.views.manual import IN_FORCE, PAGES, find_topics
from bot.tables.manager import TableManager
from db.connection import Database
from db.settings import guild_settings
from euchre.coach.lessons import LESSON

CHANGED = "The lesson has changed since that page. /euchre learn starts it again."


@dataclass(eq=False)
class Learn(Cog):
    group = "euchre"

    db: Database
    tables: TableManager
    faces: Faces
    replies: Replies

    @app_commands.command(description="The rules here, other games, the glossary and strategy")
    @app_commands.describe(topic="A game, a house rule, a word such as bower, or strategy")
    async def rules(
        self, interaction: Interaction, topic: app_commands.Range[str, 1, 100] = IN_FORCE
    ) -> None:
        await self.replies.send(interaction, await self._page(interaction, topic))

    @rules.autocomplete("topic")
    async def suggest(self, _: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [app_commands.Choice(name=PAGES[key].title, value=key) for key in find_topics(typed)]

    @on_click("manual")
    async def open_page(self, interaction: Interaction, topic: str) -> None:
        await self.replies.send(interaction, await self._page(interaction, topic))

    @on_click("manual-shelf")
    async def pick_page(self, interaction: Interaction, _shelf: int) -> None:
        await self.replies.show(
            interaction, await self._page(interaction, "".join(chosen(interaction)))
        )

    async def _page(self, interaction: Interaction, typed: str) -> Screen:
        topics = find_topics(typed)
        if not topics:
            raise Refusal(
                "I have no page on “", Typed(typed), "”. /euchre rules by itself lists them all."
            )
        here = self.tables.id_in_channel(channel_of(interaction))
        table = await self.tables.view(here, actor_of(interaction)) if here else None
        rules = (table or await guild_settings(self.db, guild_of(interaction))).rules
        faces = await faces_for(interaction, self.db, self.faces)
        return manual_screen(topics[0], rules, faces, at_table=table is not None)

    @app_commands.command(description="Learn Euchre in a few minutes, by clicking")
    async def learn(self, interaction: Interaction) -> None:
        faces = await faces_for(interaction, self.db, self.faces)
        await self.replies.send(interaction, lesson_screen(0, faces))

    @on_click("learn")
    async def turn_to(self, interaction: Interaction, step: int) -> None:
        faces = await faces_for(interaction, self.db, self.faces)
        await self.replies.show(interaction, lesson_screen(max(0, step), faces))

    @on_click("learn-answer")
    async def answer(self, interaction: Interaction, step: int, choice: int) -> None:
        if not (0 <= step < len(LESSON) and 0 <= choice < len(LESSON[step].question.choices)):
            raise Refusal(CHANGED)
        faces = await faces_for(interaction, self.db, self.faces)
        await self.replies.show(interaction, lesson_screen(step, faces, choice))


async def setup(bot: EuchreBot) -> None:
    await bot.install(Learn(bot.db, bot.tables, bot.faces, bot.replies))
