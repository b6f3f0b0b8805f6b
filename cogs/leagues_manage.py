"""`/league create` and `/league manage`: the organiser's controls."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, channel_of, chosen, guild_of, typed_in
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import Screen
from bot.core import times
from bot.core.clock import Clock
from bot.features.leagues.manager import LeagueManager
from bot.features.leagues.model import LONGEST_NAME, Kind, League
from bot.features.leagues.rules import entering, schedule
from bot.features.leagues.screens import manage as screens
from bot.features.leagues.screens import questions
from bot.features.play.screens.delivery.hosting import presets_matching
from bot.gathering.model import Change
from bot.gathering.screens import access, asking, planning
from bot.gathering.screens.words import mention_in, rules_changed, shown, under
from bot.gathering.zones import ServerZones
from bot.settings import Settings
from db.connection import Database
from db.settings import all_presets, guild_settings
from euchre.tournaments.formats import Format

MOST_WEEKS, SERIES_WEEKS = 52, 10


@dataclass(eq=False)
class LeagueManagement(Cog):
    group = "league"

    db: Database
    settings: Settings
    clock: Clock
    leagues: LeagueManager
    zones: ServerZones
    replies: Replies

    @app_commands.command(description="Open a league for pairs, or a series of nights")
    @app_commands.describe(
        name="Such as Winter League",
        kind="Pairs play a round robin. In a series, this channel's nights count for each player",
        starts="Such as monday 6pm. By default, pairs start when you say, and a series now",
        weeks=f"Before any play-offs. By default one round a week, or for a series {SERIES_WEEKS}",
        playoffs="How many pairs reach the play-offs: 4 by default, or 0 for none",
        best_of="Games in a play-off match: 1 by default",
        best_nights="How many of each player's nights count in a series: by default 2 in 3",
        preset="House rules for the pairs' games; by default this server's",
    )
    async def create(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, LONGEST_NAME],
        kind: Literal["pairs", "series"] = "pairs",
        starts: str | None = None,
        weeks: app_commands.Range[int, 1, MOST_WEEKS] | None = None,
        playoffs: app_commands.Range[int, 0, 16] | None = None,
        best_of: Literal[1, 3, 5] | None = None,
        best_nights: app_commands.Range[int, 1, 99] | None = None,
        preset: str | None = None,
    ) -> None:
        await access.require_organiser(self.db, interaction)
        guild_id, now, series = guild_of(interaction), self.clock.now(), kind == "series"
        schedule.check_options(series, playoffs, bool(best_of or preset), best_nights)
        settings = await guild_settings(self.db, guild_id)
        presets = await all_presets(self.db, guild_id)
        planning.require_venue(interaction, settings, "league")
        chosen_rules = None if preset is None else presets[planning.named_preset(presets, preset)]
        rules, overridden = planning.rules_for(Format.KNOCKOUT, settings.rules, chosen_rules)
        times.check_length(starts or "")
        meant = times.meanings(starts, now, settings.zone) if starts and settings.knows_zone else []
        weeks = weeks or SERIES_WEEKS * series
        league = League(
            id=0,
            guild_id=guild_id,
            channel_id=channel_of(interaction),
            organiser_id=interaction.user.id,
            name=entering.clean_name(name),
            kind=Kind(kind),
            zone=settings.time_zone,
            rules=rules,
            timer=settings.timer,
            pace=settings.pace_or(self.settings.pace),
            starts_at=meant[0] if len(meant) == 1 else None,
            weeks=weeks,
            playoff_places=4 if playoffs is None else playoffs,
            best_of=best_of or 1,
            best_nights=best_nights or max(1, round(weeks * 2 / 3)),
            overridden=() if series else overridden,
        )
        league = await self.leagues.open(
            schedule.start(league, now) if series and not starts else league
        )
        done = screens.created(league)
        if starts and len(meant) != 1:
            asked = await self._time_meant(interaction, league, starts)
            assert isinstance(asked, Screen)
            return await self.replies.send(interaction, under(asked, done))
        notes = (done, rules_changed(league.overridden), starts and planning.zone_note(settings))
        return await self.replies.send(
            interaction, screens.manage_screen(league, "\n".join(filter(None, notes)))
        )

    @create.autocomplete("preset")
    async def _presets(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await presets_matching(self.db, interaction, typed)

    @create.autocomplete("starts")
    async def _times(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await planning.times_matching(self.db, interaction, typed, self.clock.now())

    @app_commands.command(
        description="Set pairs, enter or correct results, postpone, or end the league"
    )
    async def manage(self, interaction: Interaction) -> None:
        await self.refresh(interaction, (await access.nearest(self.leagues, interaction)).id)

    async def _league(self, interaction: Interaction, league_id: int) -> League:
        league = await self.leagues.get(league_id, guild_of(interaction))
        await access.require_organiser(self.db, interaction, league)
        return league

    async def _act(
        self, interaction: Interaction, league_id: int, change: Change[League], done: str
    ) -> None:
        await self._league(interaction, league_id)
        league = await self.leagues.change(league_id, change)
        await self.replies.show(interaction, screens.manage_screen(league, done))

    @on_click("league-manage")
    async def refresh(self, interaction: Interaction, league_id: int) -> None:
        league = await self._league(interaction, league_id)
        await self.replies.show(interaction, screens.manage_screen(league))

    @on_click("league-start")
    async def start(self, interaction: Interaction, league_id: int) -> None:
        zone = (await guild_settings(self.db, guild_of(interaction))).time_zone
        change = partial(schedule.start_now, now=self.clock.now(), zone=zone)
        await self._act(interaction, league_id, change, "Week 1 has begun.")

    @on_click("league-when")
    async def ask_for_time(self, interaction: Interaction, league_id: int) -> None:
        await self._league(interaction, league_id)
        label = "When does week 1 begin? Such as monday 6pm"
        form = asking.when_form("Set the start", f"league-timed:{league_id}", label)
        await interaction.response.send_modal(form)

    @on_click("league-timed")
    async def read_time(self, interaction: Interaction, league_id: int) -> None:
        league = await self._league(interaction, league_id)
        await self._start_at(interaction, league, typed_in(interaction, "when"))

    @on_click("league-zone")
    async def read_zone(self, interaction: Interaction, league_id: int) -> None:
        league = await self._league(interaction, league_id)
        typed = await planning.zone_answered(self.db, self.zones, interaction)
        await self._start_at(interaction, league, typed)

    async def _time_meant(
        self, interaction: Interaction, league: League, typed: str
    ) -> int | Screen:
        answers, now = (f"league-zone:{league.id}", f"league-starts:{league.id}"), self.clock.now()
        return await planning.time_meant(self.db, interaction, typed, now, answers, repeats=True)

    async def _start_at(self, interaction: Interaction, league: League, typed: str) -> None:
        at = await self._time_meant(interaction, league, typed)
        if isinstance(at, Screen):
            return await self.replies.show(interaction, at)
        return await self.set_start(interaction, league.id, at)

    @on_click("league-starts")
    async def set_start(self, interaction: Interaction, league_id: int, at: int) -> None:
        zone = (await guild_settings(self.db, guild_of(interaction))).time_zone
        change = partial(schedule.set_start, at=at, now=self.clock.now(), zone=zone)
        await self._act(interaction, league_id, change, "The start is set.")

    @on_click("league-pair")
    async def set_pair(self, interaction: Interaction, league_id: int) -> None:
        one, other = access.picked_pair(interaction, await self._league(interaction, league_id))
        change = partial(entering.join_as_pair, one=one, other=other, by_organiser=True)
        done = f"{shown(one.name)} and {shown(other.name)} are a pair."
        await self._act(interaction, league_id, change, done)

    @on_click("league-remove")
    async def remove(self, interaction: Interaction, league_id: int) -> None:
        for user in chosen(interaction):
            change = partial(entering.leave, user_id=int(user))
            who = mention_in(await self._league(interaction, league_id), int(user))
            return await self._act(interaction, league_id, change, f"{who} is off the list.")
        return await self.refresh(interaction, league_id)

    @on_click("league-team")
    async def pick_team(self, interaction: Interaction, league_id: int, _menu: int) -> None:
        league = await self._league(interaction, league_id)
        await self.replies.show(interaction, screens.team_screen(league, int(*chosen(interaction))))

    @on_click("league-replace")
    async def replace(
        self, interaction: Interaction, league_id: int, team: int, member: int
    ) -> None:
        newcomer = access.picked(interaction, await self._league(interaction, league_id))
        if newcomer is None:
            return await self.refresh(interaction, league_id)
        change = partial(entering.replace_member, team=team, member=member, newcomer=newcomer)
        done = f"{shown(newcomer.name)} plays from now on."
        return await self._act(interaction, league_id, change, done)

    @on_click("league-end")
    async def end(self, interaction: Interaction, league_id: int, sure: int) -> None:
        if sure:
            change = partial(schedule.end, now=self.clock.now())
            return await self._act(interaction, league_id, change, "You have ended the league.")
        league = await self._league(interaction, league_id)
        return await self.replies.show(interaction, questions.end(league))


async def setup(bot: EuchreBot) -> None:
    leagues = bot.part(LeagueManager)
    await bot.install(
        LeagueManagement(bot.db, bot.settings, bot.clock, leagues, bot.zones, bot.replies)
    )
