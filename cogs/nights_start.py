"""`/night start`: opening a sign-up, for now or for a time to come."""

from dataclasses import dataclass
from typing import Literal

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, channel_of, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import Screen
from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.features.leagues.manager import LeagueManager
from bot.features.nights.in_person import course
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night, Seeding
from bot.features.nights.rules import timetable
from bot.features.nights.rules.opening import Request, digest, request
from bot.features.nights.screens.board import night_screen
from bot.features.nights.screens.in_person.desk import desk_screen
from bot.features.nights.screens.sign_up import opened_screen
from bot.features.nights.venue import Where
from bot.features.play.screens.delivery.hosting import presets_matching
from bot.gathering.manager import ChannelTaken
from bot.gathering.screens import planning
from bot.gathering.screens.access import require_organiser
from bot.gathering.screens.words import shown, under
from bot.gathering.zones import ServerZones
from bot.settings import Settings
from db.connection import Database
from db.settings import all_presets, guild_settings
from euchre.tournaments.formats import FEWEST_ROUNDS, MOST_ROUNDS, Format


@dataclass(eq=False)
class NightStart(Cog):
    group = "night"

    db: Database
    settings: Settings
    clock: Clock
    nights: NightManager
    leagues: LeagueManager
    zones: ServerZones
    replies: Replies

    @app_commands.command(description="Open the sign-up for a night of many tables")
    @app_commands.rename(length="rounds")
    @app_commands.describe(
        where="Online, where I deal, or in person, with real cards and typed scores",
        format="Progressive and duplicate change partners; the others keep them",
        length="By default, as many as suit the head count",
        preset="House rules; by default this server's",
        spare="When the head count does not fill the tables: computers by default",
        when="Such as thursday 7pm, or 2027-01-14 19:00. It then starts by itself",
        repeat="Hold it again at the same local time",
        best_of="Games in a knockout's match: 1 by default",
        seeding="How a knockout is seeded: by rating by default",
    )
    async def start(
        self,
        interaction: Interaction,
        format: Literal[
            "progressive", "duplicate", "teams", "duplicate pairs", "knockout"
        ] = "progressive",
        length: app_commands.Range[int, FEWEST_ROUNDS, MOST_ROUNDS] | None = None,
        preset: str | None = None,
        spare: Literal["computers", "byes"] = "computers",
        when: str | None = None,
        repeat: Literal["weekly", "every two weeks"] | None = None,
        best_of: Literal[1, 3, 5] | None = None,
        seeding: Literal["rating", "standings", "random"] | None = None,
        where: Literal["online", "in person"] = "online",
    ) -> None:
        await require_organiser(self.db, interaction)
        if preset is not None:
            preset = planning.named_preset(
                await all_presets(self.db, guild_of(interaction)), preset
            )
        byes = spare == "byes"
        wanted = request(
            Format(format), length, preset, byes, when, repeat, best_of, seeding, Where(where)
        )
        if when is None:
            return await self._open(interaction, wanted, None)
        return await self._open_at(interaction, wanted, when)

    async def _open_at(self, interaction: Interaction, wanted: Request, when: str) -> None:
        answers = (f"night-zone:{wanted.packed()}", f"night-when:{wanted.packed()}")
        now = self.clock.now()
        at = await planning.time_meant(
            self.db, interaction, when, now, answers, repeats=wanted.every > 0
        )
        if isinstance(at, Screen):
            return await self.replies.show(interaction, at)
        return await self._open(interaction, wanted, at)

    @on_click("night-zone")
    async def start_in_zone(self, interaction: Interaction, packed: str) -> None:
        await require_organiser(self.db, interaction)
        when = await planning.zone_answered(self.db, self.zones, interaction)
        await self._open_at(interaction, Request.unpacked(packed), when)

    @on_click("night-when")
    async def start_at(self, interaction: Interaction, packed: str, at: int) -> None:
        await require_organiser(self.db, interaction)
        if at <= self.clock.now():
            raise Refusal("That time has passed. Use /night start again.")
        await self._open(interaction, Request.unpacked(packed), at)

    async def _open(self, interaction: Interaction, wanted: Request, at: float | None) -> None:
        guild_id, channel_id, now = guild_of(interaction), channel_of(interaction), self.clock.now()
        settings = await guild_settings(self.db, guild_id)
        kind = wanted.format
        online = wanted.where is Where.ONLINE
        planning.require_venue(interaction, settings, f"{kind} night", kind.same_deals, online)
        presets = {digest(k): v for k, v in (await all_presets(self.db, guild_id)).items()}
        if wanted.preset and wanted.preset not in presets:
            raise Refusal("That preset has been deleted. Use /night start again.")
        rules, overridden = planning.rules_for(kind, settings.rules, presets.get(wanted.preset))
        if wanted.seeding is Seeding.STANDINGS:
            await self.leagues.nearest(guild_id, channel_id)  # Refuses if there is none.
        plan = (
            None
            if at is None
            else timetable.starting(
                at, settings.zone, wanted.every, wanted.length, now, wanted.where
            )
        )
        night = Night(
            id=0,
            guild_id=guild_id,
            channel_id=channel_id,
            organiser_id=interaction.user.id,
            opened_at=now,
            format=kind,
            rules=rules,
            length=wanted.length,
            byes=bool(wanted.byes),
            timer=settings.timer,
            pace=settings.pace_or(self.settings.pace),
            timetable=plan,
            overridden=overridden,
            best_of=wanted.best_of,
            seeding=wanted.seeding,
            where=wanted.where,
        )
        if not online:
            last = await self.nights.last_in_person(guild_id, channel_id)
            night = course.opened(night, presets.get(wanted.preset), last)
        try:
            night = await self.nights.open(night)
        except ChannelTaken as taken:
            other = await self.nights.nearest(guild_id, channel_id)
            screen = under(night_screen(other, self.nights.tables_of(other.id)), str(taken))
            return await self.replies.send(interaction, screen)
        series = self.leagues.series_in(channel_id)
        attaches = interaction.app_permissions.attach_files
        said = opened_screen(night, series.name if series else None, settings, attaches)
        if not (online or plan):
            counts = f" It counts towards **{shown(series.name)}**." if series else ""
            said = desk_screen(night, f"Sign-up is open.{counts}")
        return await self.replies.show(interaction, said)

    @start.autocomplete("preset")
    async def _presets(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await presets_matching(self.db, interaction, typed)

    @start.autocomplete("when")
    async def _times(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await planning.times_matching(self.db, interaction, typed, self.clock.now())


async def setup(bot: EuchreBot) -> None:
    both = bot.part(NightManager), bot.part(LeagueManager)
    await bot.install(NightStart(bot.db, bot.settings, bot.clock, *both, bot.zones, bot.replies))
