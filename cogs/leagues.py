"""`/league join`, `fixtures` and `standings`, and the buttons on a league's own message."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, guild_of, typed_in
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets import forms
from bot.chat.widgets.parts import notice
from bot.core.refusal import Refusal
from bot.features.leagues.manager import LeagueManager
from bot.features.leagues.model import LONGEST_NAME, Kind, League
from bot.features.leagues.rules import entering
from bot.features.leagues.screens import board, league_table, questions
from bot.features.nights.manager import NightManager
from bot.features.nights.screens.board import night_screen
from bot.gathering.model import Entrant, Stage
from bot.gathering.screens import access
from bot.gathering.screens.words import shown, under
from db.connection import Database


@dataclass(eq=False)
class Leagues(Cog):
    group = "league"

    db: Database
    leagues: LeagueManager
    nights: NightManager
    replies: Replies

    async def _league(self, interaction: Interaction, league_id: int) -> League:
        return await self.leagues.get(league_id, guild_of(interaction))

    @app_commands.command(description="Sign up for the league, alone or with a partner")
    @app_commands.describe(
        partner="Signs you both up. By default your usual partner, or whoever else has none",
        name="What your pair is called",
    )
    async def join(
        self,
        interaction: Interaction,
        partner: discord.Member | None = None,
        name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
    ) -> None:
        league = await access.nearest(self.leagues, interaction)
        if league.kind is Kind.SERIES and (night := self.nights.in_channel(league.channel_id)):
            said = f"To be in **{shown(league.name)}**, play in its nights. This is the next."
            screen = under(night_screen(night, self.nights.tables_of(night.id)), said)
            return await self.replies.send(interaction, screen)
        other = access.entrant_for(partner, league) if partner else None
        league = await self._enter(interaction, league, other, name and entering.clean_name(name))
        return await self._board(interaction, league, "You are in.")

    async def _board(self, interaction: Interaction, league: League, said: str) -> None:
        await self.replies.send(interaction, under(board.league_screen(league), said))

    async def _enter(
        self, interaction: Interaction, league: League, partner: Entrant | None, name: str | None
    ) -> League:
        entrant = await access.with_usual_partner(self.db, interaction)
        return await self.leagues.change(
            league.id, lambda now: entering.sign_up(now, entrant, partner, name)
        )

    @on_click("league-join")
    async def press_join(self, interaction: Interaction, league_id: int) -> None:
        league = await self._league(interaction, league_id)
        await self._welcome(interaction, await self._enter(interaction, league, None, None))

    @on_click("league-partner")
    async def choose_partner(self, interaction: Interaction, league_id: int) -> None:
        league = await self._league(interaction, league_id)
        partner = access.picked(interaction, league)
        await self._welcome(interaction, await self._enter(interaction, league, partner, None))

    async def _welcome(self, interaction: Interaction, league: League) -> None:
        await self.replies.send(interaction, board.joined_screen(league, interaction.user.id))

    @on_click("league-name")
    async def ask_for_name(self, interaction: Interaction, league_id: int) -> None:
        fields = {"name": ("What is your pair called?", None)}
        form = forms.form("Name your pair", f"league-named:{league_id}", fields, LONGEST_NAME)
        await interaction.response.send_modal(form)

    @on_click("league-named")
    async def name(self, interaction: Interaction, league_id: int) -> None:
        league = await self._league(interaction, league_id)
        name = entering.clean_name(typed_in(interaction, "name"))
        await self._enter(interaction, league, None, name)
        await self.replies.show(interaction, notice(f"Your pair is **{shown(name)}**."))

    @on_click("league-leave")
    async def leave(self, interaction: Interaction, league_id: int) -> None:
        league, user_id = await self._league(interaction, league_id), interaction.user.id
        if league.stage is Stage.SIGN_UP:
            await self.leagues.change(league_id, lambda now: entering.leave(now, user_id))
            return await self.replies.send(interaction, notice("You have left the league."))
        if (team := league.team_of(user_id)) is None:
            raise Refusal("You are not in a pair in this league.")
        return await self.ask_to_withdraw(interaction, league_id, team)

    @on_click("league-withdraw")
    async def ask_to_withdraw(self, interaction: Interaction, league_id: int, team: int) -> None:
        league = await self._league(interaction, league_id)
        if league.team_of(interaction.user.id) != team:
            await access.require_organiser(self.db, interaction, league)
        after = entering.set_withdrawn(league, team, True)
        changes = await self.leagues.consequences(league, after)
        await self.replies.show(interaction, questions.withdraw(league, team, changes))

    @on_click("league-withdrawn")
    async def withdraw(self, interaction: Interaction, league_id: int, team: int, out: int) -> None:
        league = await self._league(interaction, league_id)
        if not out or league.team_of(interaction.user.id) != team:
            await access.require_organiser(self.db, interaction, league)
        await self.leagues.change(league_id, lambda now: entering.set_withdrawn(now, team, out > 0))
        state = "have withdrawn. The organiser can reinstate them" if out else "are back in"
        await self.replies.show(interaction, notice(f"{shown(league.name_of(team))} {state}."))

    @app_commands.command(description="Show your fixtures, and everyone's, week by week")
    async def fixtures(self, interaction: Interaction) -> None:
        league = await access.nearest(self.leagues, interaction)
        await self.turn_fixtures(interaction, league.id, board.OWN_PAGE)

    @on_click("league-fixtures")
    async def turn_fixtures(self, interaction: Interaction, league_id: int, page: int) -> None:
        league = await self._league(interaction, league_id)
        screen = board.fixtures_screen(league, interaction.user.id, page)
        await self.replies.show(interaction, screen)

    @app_commands.command(name="standings", description="Show the league's table, with a CSV")
    async def show_standings(self, interaction: Interaction) -> None:
        league = await access.nearest(self.leagues, interaction)
        if league.stage is Stage.SIGN_UP:
            return await self._board(interaction, league, "Nobody has played yet.")
        return await self.turn_standings(interaction, league.id, 0)

    @on_click("league-standings")
    async def turn_standings(self, interaction: Interaction, league_id: int, page: int) -> None:
        league = await self._league(interaction, league_id)
        screen = league_table.standings_screen(league, interaction.user.id, page)
        await self.replies.show(interaction, screen)

    @on_click("league-bracket")
    async def bracket(self, interaction: Interaction, league_id: int) -> None:
        league = await self._league(interaction, league_id)
        await self.replies.show(interaction, league_table.bracket_screen(league))


async def setup(bot: EuchreBot) -> None:
    await bot.install(Leagues(bot.db, bot.part(LeagueManager), bot.part(NightManager), bot.replies))
