"""`/night manage`: the organiser's controls."""

from dataclasses import dataclass
from datetime import date
from functools import partial

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, guild_of, person_of, typed_in
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import Screen
from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night
from bot.features.nights.rules import corrections, entering, rounds, timetable
from bot.features.nights.screens import manage as screens
from bot.features.nights.screens import scores
from bot.features.nights.screens.in_person.desk import desk_screen
from bot.features.nights.screens.manage import Control
from bot.features.nights.venue import Where
from bot.gathering.model import Change
from bot.gathering.screens import asking, planning
from bot.gathering.screens.access import nearest, picked, picked_pair, require_organiser
from bot.gathering.screens.words import mention_in, shown
from bot.gathering.zones import ServerZones
from db.connection import Database
from db.corrections import reserve_game_id


@dataclass(eq=False)
class NightManagement(Cog):
    group = "night"

    db: Database
    clock: Clock
    nights: NightManager
    zones: ServerZones
    replies: Replies

    @app_commands.command(
        description="Move, skip, pause, substitute, correct a score, or end the night"
    )
    async def manage(self, interaction: Interaction) -> None:
        night = await nearest(self.nights, interaction)
        await require_organiser(self.db, interaction, night)
        await self.replies.send(interaction, self._controls(night))

    def _controls(self, night: Night, done: str | None = None) -> Screen:
        if night.in_person:
            return desk_screen(night, done)
        return screens.manage_screen(night, self.nights.tables_of(night.id), self.clock.now(), done)

    async def _night(self, interaction: Interaction, night_id: int) -> Night:
        night = await self.nights.get(night_id, guild_of(interaction))
        await require_organiser(self.db, interaction, night)
        return night

    async def _act(
        self, interaction: Interaction, night_id: int, change: Change[Night], done: str
    ) -> None:
        await self._night(interaction, night_id)
        night = await self.nights.act(night_id, change, person_of(interaction.user).name)
        await self.replies.show(interaction, self._controls(night, done))

    @on_click("night-manage")
    async def refresh(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        await self.replies.show(interaction, self._controls(night))

    @on_click("night-more")
    async def more(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        await self.replies.show(interaction, screens.manage_screen(night, {}, self.clock.now()))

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
        await self._act(
            interaction, night_id, *screens.effect_of(control, number, self.clock.now())
        )

    @on_click("night-player")
    async def pick_player(self, interaction: Interaction, night_id: int) -> None:
        night, users = await self._night(interaction, night_id), chosen(interaction)
        screen = screens.player_screen(night, int(users[0])) if users else self._controls(night)
        await self.replies.show(interaction, screen)

    @on_click("night-remove")
    async def remove(self, interaction: Interaction, night_id: int, user_id: int) -> None:
        night, by = await self._night(interaction, night_id), interaction.user.id
        done = f"{mention_in(night, user_id)} is out of the night."
        await self._act(interaction, night_id, lambda n: entering.remove(n, user_id, by), done)

    @on_click("night-sub")
    async def substitute(self, interaction: Interaction, night_id: int, user_id: int) -> None:
        night = await self._night(interaction, night_id)
        newcomer, by = picked(interaction, night), interaction.user.id
        if newcomer is None:
            return await self.refresh(interaction, night_id)
        done = f"{shown(newcomer.name)} plays in place of {mention_in(night, user_id)}."
        return await self._act(
            interaction, night_id, lambda n: entering.substitute(n, user_id, newcomer, by), done
        )

    async def _night_to_correct(self, interaction: Interaction, night_id: int) -> Night:
        """`/euchre-admin correct` leads here too, for a duplicate night."""
        if interaction.permissions.manage_guild:
            return await self.nights.get(night_id, guild_of(interaction))
        return await self._night(interaction, night_id)

    @on_click("night-scores")
    async def scores(self, interaction: Interaction, night_id: int, number: int) -> None:
        night = await self._night_to_correct(interaction, night_id)
        await self.replies.show(interaction, scores.scores_screen(night, number))

    @on_click("night-scores-round")
    async def scores_of_round(self, interaction: Interaction, night_id: int) -> None:
        await self.scores(interaction, night_id, int(chosen(interaction)[0]))

    @on_click("night-score")
    async def ask_for_score(self, interaction: Interaction, night_id: int, number: int) -> None:
        night = await self._night_to_correct(interaction, night_id)
        index = int(chosen(interaction)[0])
        sheet = corrections.sheet_to_correct(night, number, index)
        await interaction.response.send_modal(scores.score_form(night, number, index, sheet))

    @on_click("night-correct")
    async def correct(
        self, interaction: Interaction, night_id: int, number: int, index: int, seen: str = ""
    ) -> None:
        night = await self._night_to_correct(interaction, night_id)
        hand, score = scores.typed_score(interaction, night)
        after = corrections.correct(night, number, index, score, hand - 1 if hand else None, 0)
        changes = scores.changed_since(night, number, index, seen)
        changes += await self.nights.consequences(night, after)
        if question := scores.correction_question(night, number, index, hand, score, changes):
            return await self.replies.show(interaction, question)
        return await self.confirm_correction(
            interaction, night_id, number, index, hand, *score, seen
        )

    @on_click("night-corrected")
    async def confirm_correction(
        self,
        interaction: Interaction,
        night_id: int,
        number: int,
        index: int,
        hand: int,
        a: int,
        b: int,
        seen: str = "",
    ) -> None:
        """`hand` is from 1, or 0 for the whole round."""
        await self._night_to_correct(interaction, night_id)
        spare = await reserve_game_id(self.db)

        def correct(now: Night) -> Night:
            if changed := scores.changed_since(now, number, index, seen):
                raise Refusal(*changed, " Nothing more was changed.")
            return corrections.correct(
                now, number, index, (a, b), hand - 1 if hand else None, spare
            )

        night = await self.nights.act(night_id, correct, person_of(interaction.user).name)
        done = f"Round {number + 1}, table {index + 1} is corrected."
        await self.replies.show(interaction, self._controls(night, done))

    @on_click("night-pair")
    async def set_pair(self, interaction: Interaction, night_id: int) -> None:
        one, other = picked_pair(interaction, await self._night(interaction, night_id))
        done = f"{shown(one.name)} and {shown(other.name)} are in as partners, and I will remember."
        await self._act(interaction, night_id, lambda n: entering.set_pair(n, one, other), done)

    @on_click("night-dates")
    async def dates(self, interaction: Interaction, night_id: int, page: int) -> None:
        night = await self._night(interaction, night_id)
        await self.replies.show(interaction, screens.dates_screen(night, page))

    @on_click("night-date")
    async def skip_date(self, interaction: Interaction, night_id: int, page: int) -> None:
        await self._night(interaction, night_id)
        picked_day, skip = chosen(interaction)[0].split()
        day, skipped = date.fromisoformat(picked_day), skip == "1"
        change = partial(timetable.change_date, day=day, skipped=skipped)
        night = await self.nights.change(night_id, change)
        done = f"{day.day} {day:%B} is {'skipped' if skipped else 'on again'}."
        await self.replies.show(interaction, screens.dates_screen(night, page, done))

    @on_click("night-date-where")
    async def hold_date_elsewhere(self, interaction: Interaction, night_id: int, page: int) -> None:
        picked_day, where = chosen(interaction)[0].split(maxsplit=1)
        day = date.fromisoformat(picked_day)
        change = partial(timetable.change_date, day=day, where=Where(where))
        night = await self._hold(interaction, night_id, Where(where), change)
        done = f"{day.day} {day:%B} is played {where}."
        await self.replies.show(interaction, screens.dates_screen(night, page, done))

    @on_click("night-where")
    async def hold_elsewhere(self, interaction: Interaction, night_id: int, where: Where) -> None:
        night = await self._hold(interaction, night_id, where, partial(timetable.held, where=where))
        await self.replies.show(interaction, self._controls(night, f"This one is played {where}."))

    async def _hold(
        self, interaction: Interaction, night_id: int, where: Where, change: Change[Night]
    ) -> Night:
        night = await self._night(interaction, night_id)
        if where is Where.ONLINE:
            planning.require_threads(interaction, f"{night.format} night online")
        return await self.nights.change(night_id, change)

    @on_click("night-move")
    async def ask_for_time(self, interaction: Interaction, night_id: int) -> None:
        await self._night(interaction, night_id)
        form = asking.when_form(
            "Move this night", f"night-moving:{night_id}", "To when? Such as friday 8pm"
        )
        await interaction.response.send_modal(form)

    @on_click("night-moving")
    async def read_time(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        await self._move_to(interaction, night, typed_in(interaction, "when"))

    @on_click("night-move-zone")
    async def read_zone(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        typed = await planning.zone_answered(self.db, self.zones, interaction)
        await self._move_to(interaction, night, typed)

    async def _move_to(self, interaction: Interaction, night: Night, typed: str) -> None:
        answers = f"night-move-zone:{night.id}", f"night-moved:{night.id}"
        day, now = night.timetable.starts_at if night.timetable else None, self.clock.now()
        at = await planning.time_meant(self.db, interaction, typed, now, answers, day=day)
        if isinstance(at, Screen):
            return await self.replies.show(interaction, at)
        return await self.move(interaction, night.id, at)

    @on_click("night-moved")
    async def move(self, interaction: Interaction, night_id: int, at: int) -> None:
        now, done = self.clock.now(), "Moved. Any nights after it keep the usual time."
        await self._act(interaction, night_id, lambda n: timetable.move(n, at, now), done)


async def setup(bot: EuchreBot) -> None:
    await bot.install(
        NightManagement(bot.db, bot.clock, bot.part(NightManager), bot.zones, bot.replies)
    )
