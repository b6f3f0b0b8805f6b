"""`/night record`: one game with real cards, by name, for whoever may run nights."""

import re
from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, channel_of, chosen, guild_of, person_of
from bot.chat.delivery.memberships import members_like
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import notice
from bot.core.refusal import Refusal
from bot.features.standings.recording import Report, Reports, names_of
from bot.features.standings.screens import corrections as screens
from bot.gathering.screens import asking
from bot.gathering.screens.access import require_organiser
from bot.people.matching import Match, match_names
from db.connection import Database
from euchre.forms import GAME_TYPES


async def _mentioned(interaction: Interaction, name: str) -> Match | None:
    if not (interaction.guild and (found := re.fullmatch(r"<@[!&]?([0-9]{1,20})>", name))):
        return None
    try:
        member = await interaction.guild.fetch_member(int(found[1]))
    except discord.NotFound:
        raise Refusal("Mention only people who are in this server, or type their names.") from None
    if member.bot:
        raise Refusal("That is a bot. Name the people who played.")
    return Match(person_of(member))


@dataclass(eq=False)
class NightRecord(Cog):
    group = "night"

    db: Database
    reports: Reports
    replies: Replies

    @app_commands.command(description="Add one game that was played with real cards")
    @app_commands.describe(
        winners="Names or mentions, as in Ann & Bo. Nobody needs Discord",
        losers="As in Cy & Di",
        winning_score="The winners' points",
        losing_score="The losers' points. The same as the winners' is a tie",
        game="Euchre, unless you choose",
    )
    @app_commands.choices(
        game=[app_commands.Choice(name=form.title, value=key) for key, form in GAME_TYPES.items()]
    )
    async def record(
        self,
        interaction: Interaction,
        winners: app_commands.Range[str, 1, 110],
        losers: app_commands.Range[str, 1, 110],
        winning_score: app_commands.Range[int, -999, 999],
        losing_score: app_commands.Range[int, -999, 999],
        game: str = "euchre",
    ) -> None:
        await require_organiser(self.db, interaction)
        guild_id, names = guild_of(interaction), [*names_of(winners), *names_of(losers)]
        await self.replies.say(interaction, "⏳ Looking them up…")
        found = {name: one for name in names if (one := await _mentioned(interaction, name))}
        typed = [name for name in names if name not in found]
        matches = await match_names(
            self.db, guild_id, typed, partial(members_like, interaction.guild)
        )
        found |= zip(typed, matches, strict=True)
        players, score = [found[name] for name in names], (winning_score, losing_score)
        report = Report(guild_id, game, score, players, len(names_of(winners)))
        await self._ask(interaction, await self.reports.keep(report), report)

    async def _ask(self, interaction: Interaction, game_id: int, report: Report) -> None:
        for at, (person, likely) in enumerate(report.players):
            if likely:
                asked = asking.who_is(person.name, likely, f"report-is:{game_id}:{at}")
                return await self.replies.update(interaction, asked)
        new = [one.person.name for one in report.players if not one.person.id]
        screen = screens.confirm_report(report.result(), new, f"report-go:{game_id}")
        return await self.replies.update(interaction, screen)

    @on_click("report-is")
    async def identify(self, interaction: Interaction, game_id: int, at: int) -> None:
        await require_organiser(self.db, interaction)
        report = self.reports.get(guild_of(interaction), game_id)
        report.players[at] = Match(asking.person_in(chosen(interaction)[0]))
        await self._ask(interaction, game_id, report)

    @on_click("report-go")
    async def confirm(self, interaction: Interaction, game_id: int) -> None:
        await require_organiser(self.db, interaction)
        game = await self.reports.record(guild_of(interaction), channel_of(interaction), game_id)
        await self.replies.update(interaction, notice(f"✅ Recorded as game {game.id}."))
        await self.replies.send(interaction, screens.recorded(game), public=True)


async def setup(bot: EuchreBot) -> None:
    await bot.install(NightRecord(bot.db, Reports(bot.db, bot.results, bot.clock), bot.replies))
