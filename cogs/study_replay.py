"""Stepping through a finished game, and downloading it."""

from dataclasses import dataclass

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.preferences import faces_for
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import Screen
from bot.core.refusal import Refusal
from bot.features.study.coaching import Coach
from bot.features.study.screens.replay import download_screen, replay_screen
from bot.features.study.screens.replies import StudyReplies
from db.connection import Database


@dataclass(eq=False)
class Replays(Cog):
    db: Database
    coach: Coach
    faces: Faces
    replies: Replies
    private: StudyReplies

    @on_click("history-open")
    async def open_chosen(self, interaction: Interaction) -> None:
        await self.replay(interaction, chosen(interaction)[0])

    @on_click("replay")
    async def replay(self, interaction: Interaction, key: str) -> None:
        await self.replies.send(interaction, await self._step(interaction, key, 0, 0))

    @on_click("step")
    async def step(self, interaction: Interaction, key: str, hand: int, step: int, _: str) -> None:
        await self.private.show(interaction, await self._step(interaction, key, hand, step))

    @on_click("step-to")
    async def go_to_hand(self, interaction: Interaction, key: str) -> None:
        await self.step(interaction, key, int(chosen(interaction)[0]), 0, "")

    @on_click("download")
    async def download(self, interaction: Interaction, key: str) -> None:
        opened = await self.coach.open(guild_of(interaction), interaction.user.id, key)
        if opened.stored is None:
            raise Refusal("Only games that were played here can be downloaded.")
        await self.replies.send(interaction, download_screen(opened.stored))

    async def _step(self, interaction: Interaction, key: str, hand: int, step: int) -> Screen:
        opened = await self.coach.open(guild_of(interaction), interaction.user.id, key)
        faces = await faces_for(interaction, self.db, self.faces)
        return replay_screen(opened, hand, step, faces)


async def setup(bot: EuchreBot) -> None:
    private = StudyReplies(bot.replies, bot.clock)
    await bot.install(Replays(bot.db, bot.part(Coach), bot.faces, bot.replies, private))
