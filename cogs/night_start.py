"""`/night start`: opening a sign-up, for now or for a time to come."""

import zlib
from dataclasses import dataclass
from typing import Literal, NamedTuple

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, channel_of, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import notice
from bot.core import times
from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.features.leagues.manager import LeagueManager
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night, Seeding
from bot.features.nights.rules import timetable
from bot.features.nights.screens.board import night_screen
from bot.features.nights.screens.sign_up import when_line
from bot.features.play.screens.delivery.hosting import presets_matching
from bot.gathering.manager import ChannelTaken
from bot.gathering.screens import planning
from bot.gathering.screens.access import require_organiser
from bot.gathering.screens.asking import which_time, which_zone
from bot.gathering.screens.words import rules_changed, shown, under
from bot.gathering.zones import ServerZones
from bot.settings import Settings
from db.connection import Database
from db.settings import all_presets, guild_settings
from euchre.tournaments.formats import FEWEST_ROUNDS, MOST_ROUNDS, Format

WEEKS = {None: 0, "weekly": 1, "every two weeks": 2}


class Wanted(NamedTuple):
    """Short enough for a button's id, which carries it over a question about the time."""

    format: Format
    length: int
    byes: int
    every: int
    best_of: int
    seeding: Seeding
    #: `_digest` of its name, or 0.
    preset: int

    def packed(self) -> str:
        return ".".join(map(str, self))

    @classmethod
    def unpacked(cls, packed: str) -> "Wanted":
        format, length, byes, every, best_of, seeding, preset = packed.split(".")
        numbers = int(length), int(byes), int(every), int(best_of)
        return cls(Format(format), *numbers, Seeding(seeding), int(preset))


def _digest(preset: str) -> int:
    return zlib.crc32(preset.encode()) or 1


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
    ) -> None:
        await require_organiser(self.db, interaction)
        guild_id, kind = guild_of(interaction), Format(format)
        if repeat and when is None:
            raise Refusal("A night that repeats needs “when”, such as “thursday 7pm”.")
        said = times.repeats(when or "")
        if repeat and said > WEEKS[repeat]:
            raise Refusal("That time says every two weeks, but the repeat option says weekly.")
        if kind is Format.KNOCKOUT and length:
            raise Refusal("A knockout takes no “rounds”: it runs until one pair is left.")
        if kind is not Format.KNOCKOUT and (best_of or seeding):
            raise Refusal("“best_of” and “seeding” are for the “knockout” format.")
        if preset is not None:
            preset = planning.named_preset(await all_presets(self.db, guild_id), preset)
        wanted = Wanted(
            kind,
            length or 0,
            int(spare == "byes"),
            WEEKS[repeat] or said,
            best_of or 1,
            Seeding(seeding or Seeding.RATING),
            _digest(preset) if preset else 0,
        )
        if when is None:
            return await self._open(interaction, wanted, None)
        return await self._open_at(interaction, wanted, when)

    async def _open_at(self, interaction: Interaction, wanted: Wanted, when: str) -> None:
        settings, now = await guild_settings(self.db, guild_of(interaction)), self.clock.now()
        if not settings.knows_zone and (wanted.every or times.needs_zone(when)):
            question = which_zone(f"night-zone:{wanted.packed()}", when, now)
            return await self.replies.send(interaction, question)
        meant = times.meanings(when, now, settings.zone)
        if len(meant) == 1:
            return await self._open(interaction, wanted, meant[0])
        question = which_time(meant, settings.zone, lambda at: f"night-when:{wanted.packed()}:{at}")
        return await self.replies.show(interaction, question)

    @on_click("night-zone")
    async def start_in_zone(self, interaction: Interaction, packed: str) -> None:
        await require_organiser(self.db, interaction)
        when = await planning.zone_answered(self.db, self.zones, interaction)
        await self._open_at(interaction, Wanted.unpacked(packed), when)

    @on_click("night-when")
    async def start_at(self, interaction: Interaction, packed: str, at: int) -> None:
        await require_organiser(self.db, interaction)
        if at <= self.clock.now():
            raise Refusal("That time has passed. Use /night start again.")
        await self._open(interaction, Wanted.unpacked(packed), at)

    async def _open(self, interaction: Interaction, wanted: Wanted, at: float | None) -> None:
        guild_id, channel_id, now = guild_of(interaction), channel_of(interaction), self.clock.now()
        settings = await guild_settings(self.db, guild_id)
        kind = wanted.format
        planning.require_venue(interaction, settings, f"{kind} night", kind.same_deals)
        presets = {_digest(k): v for k, v in (await all_presets(self.db, guild_id)).items()}
        if wanted.preset and wanted.preset not in presets:
            raise Refusal("That preset has been deleted. Use /night start again.")
        rules, overridden = planning.rules_for(kind, settings.rules, presets.get(wanted.preset))
        if wanted.seeding is Seeding.STANDINGS:
            await self.leagues.nearest(guild_id, channel_id)  # Refuses if there is none.
        plan = (
            None
            if at is None
            else timetable.starting(at, settings.zone, wanted.every, wanted.length, now)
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
            pace=self.settings.pace if settings.pace is None else settings.pace,
            timetable=plan,
            overridden=overridden,
            best_of=wanted.best_of,
            seeding=wanted.seeding,
        )
        try:
            await self.nights.open(night)
        except ChannelTaken as taken:
            other = await self.nights.nearest(guild_id, channel_id)
            screen = under(night_screen(other, self.nights.tables_of(other.id)), str(taken))
            return await self.replies.send(interaction, screen)
        series = self.leagues.series_in(channel_id)
        no_files = "Without **Attach Files** here, I cannot send pictures or the CSV."
        by_hand = "Press **Join** to play, and **Start** when everyone is in."
        said = notice(
            f"Sign-up is open. {'The night starts by itself.' if plan else by_hand}",
            when_line(night),
            f"Nights here count towards **{shown(series.name)}**." if series else None,
            rules_changed(overridden),
            planning.zone_note(settings) if plan else None,
            f"-# `/night manage` can {'move it or ' * bool(plan)}call it off.",
            None if interaction.app_permissions.attach_files else no_files,
        )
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
