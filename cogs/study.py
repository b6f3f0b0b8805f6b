"""Puzzles, any hand analysed, and insights."""

from dataclasses import dataclass

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.app import EuchreBot
from bot.chat.allowed_channels import require_allowed_channel
from bot.chat.delivery.interactions import Interaction, chosen, guild_of
from bot.chat.delivery.permissions import may_write
from bot.chat.delivery.replies import Replies
from bot.chat.preferences import faces_for
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.faces import Faces
from bot.core.refusal import Refusal
from bot.features.study.hands import Described, Hands
from bot.features.study.insights import Notebook
from bot.features.study.puzzles import Puzzles
from bot.features.study.screens.hands import hand_screen, shared_screen, voted_screen
from bot.features.study.screens.insights import habit_screen, insights_screen
from bot.features.study.screens.position import THEME_CODES
from bot.features.study.screens.puzzles import puzzle_screen
from bot.features.study.screens.replies import StudyReplies, acknowledge
from bot.text.words import count
from db.connection import Database
from db.settings import guild_settings, zone_of
from euchre.study.reading import LONGEST
from euchre.study.themes import THEMES, Theme

SEATS = {"first": 0, "second": 1, "third": 2, "dealer": -1, "fourth": 3, "fifth": 4}
_NOTES = {"first": ", on the dealer's left", "fourth": ", of six", "fifth": ", of six"}


@dataclass(eq=False)
class Study(Cog):
    group = "study"

    db: Database
    puzzles: Puzzles
    hands: Hands
    notebook: Notebook
    faces: Faces
    replies: Replies
    private: StudyReplies

    async def _faces(self, interaction: Interaction) -> Faces:
        return await faces_for(interaction, self.db, self.faces)

    @app_commands.command(description="Find the best move, in new deals and your own mistakes")
    @app_commands.describe(theme="One kind of decision. Any, if left out")
    @app_commands.choices(theme=[Choice(name=str(theme), value=str(theme)) for theme in THEMES])
    async def puzzle(self, interaction: Interaction, theme: str | None = None) -> None:
        await self.next_puzzle(interaction, THEME_CODES.index(Theme(theme) if theme else None))

    @on_click("puzzle-theme")
    async def change_theme(self, interaction: Interaction) -> None:
        await self.next_puzzle(interaction, int(chosen(interaction)[0]))

    @on_click("puzzle")
    async def next_puzzle(self, interaction: Interaction, code: int) -> None:
        await acknowledge(interaction)
        theme = THEME_CODES[code]
        puzzle = await self.puzzles.next(guild_of(interaction), interaction.user.id, theme)
        await self.private.show(interaction, puzzle_screen(puzzle, await self._faces(interaction)))

    @on_click("puzzle-pick")
    async def pick(self, interaction: Interaction, try_id: int, code: int, pick: int) -> None:
        who = guild_of(interaction), interaction.user.id
        puzzle = await self.puzzles.answer(*who, try_id, pick, THEME_CODES[code])
        await self.private.show(interaction, puzzle_screen(puzzle, await self._faces(interaction)))

    @app_commands.command(description="What should I do with this hand? Each choice, priced")
    @app_commands.describe(
        cards="Your cards as dealt, such as JH jd A♥ 10s, nine of clubs",
        seat="Where you sit",
        up_card="The card that was turned up, such as 9H",
        score="Your side's first, such as 9-6. It is 0-0 if left out",
        so_far="Calls and cards, such as: partner ordered it up, AS 9S. Passes can be left out",
        hands_played="Only for a game of so many hands: how many have been scored",
    )
    @app_commands.choices(
        seat=[Choice(name=seat + _NOTES.get(seat, ""), value=seat) for seat in SEATS]
    )
    async def hand(
        self,
        interaction: Interaction,
        cards: Range[str, 1, LONGEST],
        seat: str,
        up_card: Range[str, 1, LONGEST] = "",
        score: Range[str, 1, LONGEST] = "",
        so_far: Range[str, 1, LONGEST] = "",
        hands_played: Range[int, 0, 99] = 0,
    ) -> None:
        who = guild_of(interaction), interaction.user.id
        said = Described(cards, SEATS[seat], up_card, score, so_far, hands_played)
        view = await self.hands.read(*who, said)
        await acknowledge(interaction)
        hand = await self.hands.ask(*who, view)
        await self.private.show(interaction, hand_screen(hand, await self._faces(interaction)))

    @on_click("study-share")
    async def share(self, interaction: Interaction, question_id: int) -> None:
        if not may_write(interaction):
            raise Refusal("You cannot post in this channel. Ask in one where you can.")
        require_allowed_channel(interaction, await guild_settings(self.db, guild_of(interaction)))
        shared = await self.hands.share(guild_of(interaction), interaction.user.id, question_id)
        await self.replies.send(interaction, shared_screen(shared, self.faces), public=True)

    @on_click("study-vote")
    async def vote(self, interaction: Interaction, question_id: int, pick: int) -> None:
        who = guild_of(interaction), interaction.user.id
        shared = await self.hands.vote(*who, question_id, pick)
        await self.replies.update(interaction, shared_screen(shared, self.faces))
        voted = voted_screen(shared, pick, await self._faces(interaction))
        await self.replies.send(interaction, voted)

    @on_click("study-answer")
    async def reveal(self, interaction: Interaction, question_id: int) -> None:
        await acknowledge(interaction)
        hand = await self.hands.reveal(guild_of(interaction), interaction.user.id, question_id)
        await self.private.show(interaction, hand_screen(hand, await self._faces(interaction)))

    @app_commands.command(description="Your accuracy over time, and your three costliest habits")
    async def insights(self, interaction: Interaction) -> None:
        await self.show_insights(interaction)

    @on_click("insights")
    async def show_insights(self, interaction: Interaction) -> None:
        who = guild_of(interaction), interaction.user.id
        if games := await self.notebook.unreviewed(*who):
            progress = await self.private.begin_progress(interaction, count(games, "game"))
            await self.notebook.catch_up(*who, progress)
        told, zone = await self.notebook.insights(*who), await zone_of(self.db, who[0])
        screen = insights_screen(told, await self._faces(interaction), zone)
        await self.private.show(interaction, screen)

    @on_click("habit")
    async def show_habit(self, interaction: Interaction, code: int) -> None:
        told = await self.notebook.insights(guild_of(interaction), interaction.user.id)
        if habit := next((one for one in told.habits if one.theme is THEME_CODES[code]), None):
            screen = habit_screen(habit, await self._faces(interaction))
            await self.private.show(interaction, screen)
        else:
            await self.show_insights(interaction)


async def setup(bot: EuchreBot) -> None:
    parts = bot.part(Puzzles), bot.part(Hands), bot.part(Notebook)
    private = StudyReplies(bot.replies, bot.clock)
    await bot.install(Study(bot.db, *parts, bot.faces, bot.replies, private))
