"""The coach's review of a finished game, or of an attached file."""

from dataclasses import dataclass

import aiohttp
import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.routing.preferences import faces_for
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.markup import marked_up
from bot.chat.widgets.parts import Screen, notice, safe
from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.core.throttle import REVIEWS, Throttle
from bot.features.study.coaching import Coach, Opened
from bot.features.study.screens.review import mistake_screen, overview_screen, progress_screen
from db.connection import Database
from euchre.coach.review import Review
from euchre.errors import RecordError
from euchre.files.documents import TOO_BIG
from euchre.files.lines import MAX_BYTES

#: Seconds between redraws of the progress bar, well within a token's rate limit.
PROGRESS_EVERY = 1.0


@dataclass(eq=False)
class Reviews(Cog):
    group = "euchre"

    db: Database
    clock: Clock
    throttle: Throttle
    coach: Coach
    faces: Faces
    replies: Replies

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

    async def _open(self, interaction: Interaction, key: str) -> Opened:
        opened = await self.coach.open(guild_of(interaction), interaction.user.id, key)
        if not self.coach.kept_review(opened.key):
            self.throttle.spend(REVIEWS, interaction.user.id)
        return opened

    async def _review_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        if file.size > MAX_BYTES:
            raise Refusal(f"That file is too big. {TOO_BIG}")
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
        place: tuple[int, int] | None = None,
        in_place: bool = True,
    ) -> None:
        """The overview, or a player's mistake if the review has one at that place."""
        review = self.coach.kept_review(opened.key)
        if review is None:
            await self._answer(interaction, progress_screen(opened, 0), in_place)
            try:
                review = await self._work(interaction, opened)
            except Refusal as refusal:
                await self.replies.update(interaction, notice(marked_up(refusal.line)))
                return
        if place and review.has(*place):
            faces = await faces_for(interaction, self.db, self.faces)
            screen = mistake_screen(opened, review, *place, faces)
        else:
            screen = overview_screen(opened, review, interaction.user.id)
        await self._answer(interaction, screen, in_place)

    async def _answer(self, interaction: Interaction, screen: Screen, in_place: bool) -> None:
        """A review keeps to one message: the first answer, and then edits of it."""
        if interaction.response.is_done():
            await self.replies.update(interaction, screen)
        else:
            await (self.replies.show if in_place else self.replies.send)(interaction, screen)

    async def _work(self, interaction: Interaction, opened: Opened) -> Review:
        shown_at = self.clock.now()

        async def progress(done: float) -> None:
            nonlocal shown_at
            if done < 1 and self.clock.now() - shown_at >= PROGRESS_EVERY:
                await self.replies.update(interaction, progress_screen(opened, done))
                shown_at = self.clock.now()

        return await self.coach.review(opened, progress)


async def setup(bot: EuchreBot) -> None:
    await bot.install(
        Reviews(bot.db, bot.clock, bot.throttle, bot.part(Coach), bot.faces, bot.replies)
    )
