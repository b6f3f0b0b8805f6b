"""The coach's review of a finished game, or of an attached file."""

from dataclasses import dataclass

import aiohttp
import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.preferences import faces_for
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import notice, safe
from bot.core.refusal import Refusal
from bot.core.throttle import REVIEWS, Throttle
from bot.features.study.coaching import Coach, Opened
from bot.features.study.hands import Hands
from bot.features.study.insights import Notebook
from bot.features.study.screens.replies import StudyReplies, acknowledge
from bot.features.study.screens.review import mistake_screen, overview_screen, retry_screen
from bot.features.study.views.review import title_of
from db.connection import Database
from euchre.errors import RecordError
from euchre.files.documents import TOO_BIG
from euchre.files.lines import MAX_BYTES


@dataclass(eq=False)
class Reviews(Cog):
    group = "euchre"

    db: Database
    throttle: Throttle
    coach: Coach
    hands: Hands
    notebook: Notebook
    faces: Faces
    replies: Replies
    private: StudyReplies

    @app_commands.command(description="The coach goes over a finished game, privately")
    @app_commands.describe(
        game="The game's number, from /euchre history. Your last game if left out",
        file="Or a game record or EGN file, up to 1 MB",
    )
    async def review(
        self,
        interaction: Interaction,
        game: app_commands.Range[int, 1] | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        if file and game:
            raise Refusal("Give a game's number or a file, not both.")
        if file:
            await self._review_file(interaction, file)
            return
        key = game or await self.coach.last_game(guild_of(interaction), interaction.user.id)
        await self.review_game(interaction, str(key))

    @on_click("review")
    async def review_game(self, interaction: Interaction, key: str) -> None:
        await self._show(interaction, await self._open(interaction, key), in_place=False)

    @on_click("overview")
    async def overview(self, interaction: Interaction, key: str) -> None:
        await self._show(interaction, await self._open(interaction, key))

    @on_click("mistake")
    async def mistake(self, interaction: Interaction, key: str, player: int, page: int) -> None:
        await self._show(interaction, await self._open(interaction, key), (player, page))

    @on_click("retry")
    async def retry(self, interaction: Interaction, key: str, player: int, page: int) -> None:
        await self._show(interaction, await self._open(interaction, key), (player, page), ask=True)

    @on_click("retry-pick")
    async def pick(
        self, interaction: Interaction, key: str, player: int, page: int, pick: int
    ) -> None:
        await self._show(interaction, await self._open(interaction, key), (player, page), pick)

    async def _open(self, interaction: Interaction, key: str) -> Opened:
        opened = await self.coach.open(guild_of(interaction), interaction.user.id, key)
        if not opened.stored:
            await self.hands.fairness.require_free(interaction.user.id)
        if not self.coach.kept_review(opened.key):
            self.throttle.spend(REVIEWS, interaction.user.id)
        return opened

    async def _review_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        if file.size > MAX_BYTES:
            raise Refusal(f"That file is too big. {TOO_BIG}")
        # A record can be written by hand, of the very cards that they hold.
        await self.hands.fairness.require_free(interaction.user.id)
        self.throttle.spend(REVIEWS, interaction.user.id)
        await self.replies.say(interaction, "Reading your file…")
        try:
            opened = await self.coach.take_file(interaction.user.id, await file.read())
        except RecordError as error:
            # The error may quote the file.
            await self.replies.update(
                interaction, notice("I cannot open that file.", safe(str(error)))
            )
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            await self.replies.update(
                interaction, notice("Discord did not give me the file. Try again.")
            )
        else:
            await self._show(interaction, opened)

    async def _show(
        self,
        interaction: Interaction,
        opened: Opened,
        place: tuple[int, int] = (-1, -1),
        pick: int | None = None,
        ask: bool = False,
        in_place: bool = True,
    ) -> None:
        """The overview, or the player's mistake at that place: asked again, or with its answer."""
        review = self.coach.kept_review(opened.key)
        if review is None:
            progress = await self.private.begin_progress(interaction, title_of(opened), in_place)
            try:
                review = await self.coach.review(opened, progress)
            except Refusal as refusal:
                await self.replies.update(interaction, notice(str(refusal)))
                return
        faces, retried = await faces_for(interaction, self.db, self.faces), None
        if not review.has(*place):
            screen = overview_screen(opened, review, interaction.user.id)
        elif ask:
            screen = retry_screen(opened, review, *place, faces)
        else:
            if pick is not None:
                await acknowledge(interaction)
                retried = await self.hands.retry(interaction.user.id, review.at(*place), pick)
            screen = mistake_screen(opened, review, *place, faces, retried)
        await self.private.show(interaction, screen, in_place)
        await self.notebook.take_in(interaction.user.id, opened, review)


async def setup(bot: EuchreBot) -> None:
    parts = bot.part(Coach), bot.part(Hands), bot.part(Notebook)
    private = StudyReplies(bot.replies, bot.clock)
    await bot.install(Reviews(bot.db, bot.throttle, *parts, bot.faces, bot.replies, private))
