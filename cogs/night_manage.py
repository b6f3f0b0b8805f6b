"""`/night manage`: the organiser's controls."""

from dataclasses import dataclass
from typing import Any

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.routing.night_access import nearest_night, picked, require_organiser
from bot.chat.screens.common.parts import Screen
from bot.chat.screens.nights import manage as screens
from bot.chat.screens.nights.manage import Control
from bot.chat.screens.nights.words import shown
from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.events.nights import entering, rounds
from bot.events.nights.manager import NightManager
from bot.events.nights.night import Night
from bot.events.nights.runner import Change
from db.connection import Database
from euchre.night.sheets import MOST_POINTS_A_HAND


@dataclass(eq=False)
class NightManagement(Cog):
    group = "night"

    db: Database
    clock: Clock
    nights: NightManager
    replies: Replies

    @app_commands.command(description="Pause, substitute, correct a score, or end the night")
    async def manage(self, interaction: Interaction) -> None:
        night = await nearest_night(self.nights, interaction)
        await require_organiser(self.db, interaction, night)
        await self.replies.send(interaction, self._controls(night))

    def _controls(self, night: Night, done: str | None = None) -> Screen:
        return screens.manage_screen(night, self.nights.tables_of(night.id), self.clock.now(), done)

    async def _night(self, interaction: Interaction, night_id: int) -> Night:
        night = await self.nights.get(night_id, guild_of(interaction))
        await require_organiser(self.db, interaction, night)
        return night

    async def _act(
        self, interaction: Interaction, night_id: int, change: Change, done: str
    ) -> None:
        await self._night(interaction, night_id)
        night = await self.nights.act(night_id, change)
        await self.replies.show(interaction, self._controls(night, done))

    @on_click("night-manage")
    async def refresh(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        await self.replies.show(interaction, self._controls(night))

    @on_click("night-ask")
    async def ask(
        self, interaction: Interaction, night_id: int, number: int, control: Control
    ) -> None:
        night = await self._night(interaction, night_id)
        if control is Control.FORCE:
            rounds.require_round(night, number, playing=True)
        await self.replies.show(interaction, screens.confirm_screen(night, control))

    @on_click("night-do")
    async def do(
        self, interaction: Interaction, night_id: int, number: int, control: Control
    ) -> None:
        now = self.clock.now()
        controls: dict[Control, tuple[Change, str]] = {
            Control.PAUSE: (lambda n: rounds.set_paused(n, True), "Every table is paused."),
            Control.RESUME: (lambda n: rounds.set_paused(n, False), "Play goes on."),
            Control.FORCE: (
                lambda n: rounds.force(n, number),
                "Computers are finishing the round.",
            ),
            Control.SKIP_BREAK: (lambda n: rounds.skip_break(n, number, now), "The break is over."),
            Control.END: (rounds.end, "You have ended the night."),
        }
        await self._act(interaction, night_id, *controls[control])

    @on_click("night-player")
    async def pick_player(self, interaction: Interaction, night_id: int) -> None:
        night, users = await self._night(interaction, night_id), chosen(interaction)
        screen = screens.player_screen(night, int(users[0])) if users else self._controls(night)
        await self.replies.show(interaction, screen)

    @on_click("night-remove")
    async def remove(self, interaction: Interaction, night_id: int, user_id: int) -> None:
        by, done = interaction.user.id, f"<@{user_id}> is out of the night."
        await self._act(interaction, night_id, lambda n: entering.remove(n, user_id, by), done)

    @on_click("night-sub")
    async def substitute(self, interaction: Interaction, night_id: int, user_id: int) -> None:
        night = await self._night(interaction, night_id)
        newcomer, by = picked(interaction, night), interaction.user.id
        if newcomer is None:
            return await self.refresh(interaction, night_id)
        done = f"{shown(newcomer.name)} plays in place of <@{user_id}>."
        return await self._act(
            interaction, night_id, lambda n: entering.substitute(n, user_id, newcomer, by), done
        )

    @on_click("night-scores")
    async def scores(self, interaction: Interaction, night_id: int, number: int) -> None:
        night = await self._night(interaction, night_id)
        await self.replies.show(interaction, screens.scores_screen(night, number))

    @on_click("night-scores-round")
    async def scores_of_round(self, interaction: Interaction, night_id: int) -> None:
        await self.scores(interaction, night_id, int(chosen(interaction)[0]))

    @on_click("night-score")
    async def ask_for_score(self, interaction: Interaction, night_id: int, number: int) -> None:
        night, index = await self._night(interaction, night_id), int(chosen(interaction)[0])
        sheet = rounds.sheet_to_correct(night, number, index)
        await interaction.response.send_modal(screens.score_form(night, number, index, sheet))

    @on_click("night-correct")
    async def correct(
        self, interaction: Interaction, night_id: int, number: int, index: int
    ) -> None:
        night = await self._night(interaction, night_id)
        hands, hand = night.rules.hands, None
        if night.secret:
            hand = _answer(interaction, "hand", "The hand", 1, hands) - 1
        most = MOST_POINTS_A_HAND * (1 if night.secret else hands)
        points = tuple(
            _answer(interaction, f"side{side}", "A side's points", 0, most) for side in (0, 1)
        )
        done = f"Round {number + 1}, table {index + 1} is corrected."
        await self._act(
            interaction, night_id, lambda n: rounds.correct(n, number, index, points, hand), done
        )


def _answer(interaction: Interaction, field: str, what: str, lowest: int, highest: int) -> int:
    data: Any = interaction.data
    answers = {
        label["component"]["custom_id"]: label["component"]["value"] for label in data["components"]
    }
    typed = answers.get(field, "").strip()
    if not (typed.isdecimal() and lowest <= int(typed) <= highest):
        raise Refusal(
            f"{what} must be a whole number from {lowest} to {highest}. Nothing was changed."
        )
    return int(typed)


async def setup(bot: EuchreBot) -> None:
    await bot.install(NightManagement(bot.db, bot.clock, bot.nights, bot.replies))
