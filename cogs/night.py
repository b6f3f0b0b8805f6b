"""`/night start` and `/night standings`, and the buttons that players press."""

from dataclasses import dataclass
from typing import Literal

import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, channel_of, chosen, guild_of
from bot.chat.delivery.permissions import missing_for_threads
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.routing.hosting import presets_matching
from bot.chat.routing.night_access import entrant_of, nearest_night, picked, require_organiser
from bot.chat.routing.places import require_allowed_channel
from bot.chat.screens.common.faces import Faces
from bot.chat.screens.common.parts import notice
from bot.chat.screens.history.replay import replay_screen
from bot.chat.screens.nights import board as screens
from bot.chat.screens.nights.deals import deals_screen
from bot.chat.screens.nights.standings import standings_screen
from bot.chat.screens.nights.words import moderator_warning, shown
from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.events.nights import entering, rounds
from bot.events.nights.manager import NightManager
from bot.events.nights.night import Night, Stage
from bot.services.coaching import Coach
from bot.settings import Settings
from bot.text.words import listed
from db.connection import Database
from db.settings import all_presets, guild_settings
from euchre.night.formats import (
    FEWEST_ROUNDS,
    MOST_ROUNDS,
    Format,
    rules_from_house,
    rules_from_preset,
)
from euchre.rules import Rules


@dataclass(eq=False)
class Nights(Cog):
    group = "night"

    db: Database
    settings: Settings
    clock: Clock
    nights: NightManager
    coach: Coach
    faces: Faces
    replies: Replies

    @app_commands.command(description="Open the sign-up for a night of many tables")
    @app_commands.rename(length="rounds")
    @app_commands.describe(
        format="Progressive changes partners; duplicate adds the same deals; teams keeps partners",
        length="By default, as many as suit the head count",
        preset="House rules; by default this server's",
        spare="When the head count does not fill the tables: computers by default",
    )
    async def start(
        self,
        interaction: Interaction,
        format: Literal["progressive", "duplicate", "teams"] = "progressive",
        length: app_commands.Range[int, FEWEST_ROUNDS, MOST_ROUNDS] | None = None,
        preset: str | None = None,
        spare: Literal["computers", "byes"] = "computers",
    ) -> None:
        await require_organiser(self.db, interaction)
        guild_id, kind = guild_of(interaction), Format(format)
        settings = await guild_settings(self.db, guild_id)
        if getattr(interaction.channel, "type", None) is not discord.ChannelType.text:
            raise Refusal(
                "Start a night in an ordinary text channel: its tables are threads there."
            )
        require_allowed_channel(interaction, settings)
        _require_permissions(interaction, kind)
        rules = rules_from_house(kind, settings.rules)
        if preset is not None:
            rules = rules_from_preset(kind, await self._preset(guild_id, preset))
        await self.nights.open(
            Night(
                id=0,
                guild_id=guild_id,
                channel_id=channel_of(interaction),
                organiser_id=interaction.user.id,
                opened_at=self.clock.now(),
                format=kind,
                rules=rules,
                length=length or 0,
                byes=spare == "byes",
                timer=settings.timer,
                pace=self.settings.pace if settings.pace is None else settings.pace,
            )
        )
        no_files = "Without **Attach Files** here, I cannot send the podium picture or the CSV."
        await self.replies.say(
            interaction,
            "Sign-up is open. Press **Join** to play, and **Start** when everyone is in.",
            "-# `/night manage` can call it off.",
            "" if interaction.app_permissions.attach_files else no_files,
        )

    async def _preset(self, guild_id: int, wanted: str) -> Rules:
        presets = await all_presets(self.db, guild_id)
        for name, rules in presets.items():
            if name.casefold() == wanted.strip().casefold():
                return rules
        known = listed(list(map(shown, presets)))
        raise Refusal(f"There is no preset called {shown(wanted[:40])}. There are {known}.")

    @start.autocomplete("preset")
    async def _presets(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await presets_matching(self.db, interaction, typed)

    @app_commands.command(description="Show who is winning the night")
    async def standings(self, interaction: Interaction) -> None:
        night = await nearest_night(self.nights, interaction)
        await self.replies.send(interaction, standings_screen(night, interaction.user.id))

    @on_click("night-standings")
    async def turn_page(self, interaction: Interaction, night_id: int, page: int) -> None:
        night = await self._night(interaction, night_id)
        await self.replies.show(interaction, standings_screen(night, interaction.user.id, page))

    async def _night(self, interaction: Interaction, night_id: int) -> Night:
        return await self.nights.get(night_id, guild_of(interaction))

    @on_click("night-join")
    async def join(self, interaction: Interaction, night_id: int) -> None:
        before, entrant = await self._night(interaction, night_id), entrant_of(interaction)
        night = await self.nights.act(night_id, lambda n: entering.join(n, entrant))
        player = entering.present_player(night, entrant.user_id)
        if player in before.present and night.stage is Stage.PLAYING:
            await self.replies.send(interaction, screens.my_table_screen(night, player))
        else:
            await self.replies.send(interaction, screens.joined_screen(night))

    @on_click("night-partner")
    async def choose_partner(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        entrant, partner = entrant_of(interaction), picked(interaction, night)
        wish = partner.user_id if partner else None
        await self.nights.act(night_id, lambda n: entering.choose_partner(n, entrant, wish))
        said = "You are in, and I will find you a partner."
        if partner:
            said = f"You are in, with {shown(partner.name)} if they join and choose nobody else."
        await self.replies.show(interaction, notice(said))

    @on_click("night-leave")
    async def leave(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        if night.stage is not Stage.PLAYING:
            return await self.quit(interaction, night_id)
        player = entering.present_player(night, interaction.user.id)
        return await self.replies.send(interaction, screens.leaving_screen(night, player))

    @on_click("night-quit")
    async def quit(self, interaction: Interaction, night_id: int) -> None:
        await self._night(interaction, night_id)
        await self.nights.act(night_id, lambda n: entering.leave(n, interaction.user.id))
        await self.replies.show(interaction, notice("You have left the night."))

    @on_click("night-start")
    async def begin(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        await require_organiser(self.db, interaction, night)
        _require_permissions(interaction, night.format)
        night = await self.nights.act(night_id, lambda n: rounds.start(n, self.clock.now()))
        started = "The night has started. `/night manage` has your controls."
        await self.replies.say(interaction, started, moderator_warning(night) or "")

    @on_click("night-table")
    async def my_table(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        night.require(Stage.PLAYING)
        player = entering.present_player(night, interaction.user.id)
        await self.replies.send(interaction, screens.my_table_screen(night, player))

    @on_click("night-deals")
    async def compare(
        self, interaction: Interaction, night_id: int, number: int, hand: int
    ) -> None:
        night = await self._night(interaction, night_id)
        await self.replies.show(interaction, deals_screen(night, number, hand, interaction.user.id))

    @on_click("night-deals-round")
    async def compare_round(self, interaction: Interaction, night_id: int) -> None:
        await self.compare(interaction, night_id, int(chosen(interaction)[0]), 0)

    @on_click("night-replay")
    async def replay(self, interaction: Interaction, hand: int) -> None:
        (game,) = chosen(interaction)
        opened = await self.coach.open(guild_of(interaction), interaction.user.id, game)
        await self.replies.send(interaction, replay_screen(opened, hand, 0, self.faces))


def _require_permissions(interaction: Interaction, kind: Format) -> None:
    if missing := missing_for_threads(interaction.app_permissions, kind is Format.DUPLICATE):
        raise Refusal(f"For a {kind} night I need {missing} in this channel.")


async def setup(bot: EuchreBot) -> None:
    await bot.install(
        Nights(bot.db, bot.settings, bot.clock, bot.nights, bot.coach, bot.faces, bot.replies)
    )
