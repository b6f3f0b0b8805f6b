"""One game with real cards: `/night record` takes names, and `/euchre-admin record` members."""

import base64
import re
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias, TypeVar

import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import (
    Interaction,
    channel_of,
    chosen,
    guild_of,
    person_of,
    person_with_id,
)
from bot.chat.delivery.memberships import members_like
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import Screen, notice
from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.features.standings.screens import corrections as screens
from bot.gathering.screens import asking
from bot.gathering.screens.access import require_organiser
from bot.people.matching import Match, match_names
from bot.results.reports import Report, Reports, names_of
from bot.tables.setup import Person
from db.connection import Database
from db.corrections import save_card
from db.people import account_of, person
from db.results import GameSummary
from euchre.forms import GAME_TYPES
from euchre.scorebook.in_person import doubt_about

F = TypeVar("F", bound=Callable[..., Any])
Points: TypeAlias = app_commands.Range[int, -999, 999]
#: A packed game's id, type, two scores and number of winners. Its players' ids follow.
HEAD = ">QBhhB"


def _takes_a_score(command: F) -> F:
    games = [app_commands.Choice(name=form.title, value=key) for key, form in GAME_TYPES.items()]
    described = app_commands.describe(
        winning_score="The winners' points",
        losing_score="The losers' points. The same as the winners' is a tie",
        game="Euchre, unless you choose",
    )
    return described(app_commands.choices(game=games)(command))


def _player(user: discord.User | discord.Member) -> Match:
    if user.bot:
        raise Refusal(Typed(user.display_name), " is a bot. Name the people who played.")
    return Match(person_of(user))


async def _mentioned(interaction: Interaction, name: str) -> Match | None:
    if not (interaction.guild and (found := re.fullmatch(r"<@[!&]?([0-9]{1,20})>", name))):
        return None
    try:
        return _player(await interaction.guild.fetch_member(int(found[1])))
    except discord.NotFound:
        raise Refusal("Mention only people who are in this server, or type their names.") from None


def _packed(game_id: int, report: Report) -> str:
    """The whole game, so that its button outlasts a restart."""
    kind, ids = [*GAME_TYPES].index(report.game_type), [one.person.id for one in report.players]
    data = struct.pack(f"{HEAD}{len(ids)}Q", game_id, kind, *report.score, report.winners, *ids)
    return base64.urlsafe_b64encode(data).decode()


def _question(game_id: int, report: Report) -> Screen:
    for at, (typed, likely) in enumerate(report.players):
        if likely:
            return asking.who_is(typed.name, likely, f"report-is:{game_id}:{at}")
    new = [one.person.name for one in report.players if not one.person.id]
    custom_id = f"report-go:{game_id}" if new else f"record:{_packed(game_id, report)}"
    return screens.confirm_report(report.result(), new, custom_id)


async def _post(
    db: Database, replies: Replies, interaction: Interaction, game: GameSummary
) -> None:
    message_id = await replies.post(interaction, screens.recorded(game))
    await save_card(db, game.id, channel_of(interaction), message_id)


@dataclass(eq=False)
class Recording(Cog):
    group = "night"

    db: Database
    reports: Reports
    replies: Replies

    @app_commands.command(description="Add one game that was played with real cards")
    @app_commands.describe(
        winners="Names or mentions, as in Ann & Bo. Nobody needs Discord", losers="As in Cy & Di"
    )
    @_takes_a_score
    async def record(
        self,
        interaction: Interaction,
        winners: app_commands.Range[str, 1, 110],
        losers: app_commands.Range[str, 1, 110],
        winning_score: Points,
        losing_score: Points,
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
        await self.replies.update(interaction, _question(await self.reports.keep(report), report))

    async def _require_recorder(self, interaction: Interaction) -> None:
        if not interaction.permissions.manage_guild:
            await require_organiser(self.db, interaction)

    @on_click("report-is")
    async def identify(self, interaction: Interaction, game_id: int, at: int) -> None:
        await self._require_recorder(interaction)
        report = self.reports.get(guild_of(interaction), game_id)
        report.players[at] = Match(asking.person_in(chosen(interaction)[0]))
        await self.replies.update(interaction, _question(game_id, report))

    @on_click("report-go")
    async def confirm(self, interaction: Interaction, game_id: int) -> None:
        await self._require_recorder(interaction)
        game = await self.reports.record(guild_of(interaction), channel_of(interaction), game_id)
        await self.replies.update(interaction, notice(f"✅ Recorded as game {game.id}."))
        await _post(self.db, self.replies, interaction, game)

    @on_click("record")
    async def confirm_packed(self, interaction: Interaction, packed: str) -> None:
        await self._require_recorder(interaction)
        await interaction.response.defer()
        data = base64.urlsafe_b64decode(packed)
        layout = f"{HEAD}{(len(data) - struct.calcsize(HEAD)) // 8}Q"
        game_id, kind, won, lost, winners, *users = struct.unpack(layout, data)
        players = [
            Match(await person_with_id(interaction, one))
            if account_of(one)
            else Match(Person(one, (await person(self.db, one)).name))
            for one in users
        ]
        report = Report(guild_of(interaction), [*GAME_TYPES][kind], (won, lost), players, winners)
        await self.confirm(interaction, await self.reports.keep(report, game_id))


@dataclass(eq=False)
class AdminRecording(Cog):
    group = "euchre-admin"

    db: Database
    reports: Reports
    replies: Replies

    @app_commands.command(description="Add a game that was played in person to the standings")
    @app_commands.describe(
        winner="A player on the winning side",
        loser="A player on the losing side",
        second_winner="The winner's partner",
        second_loser="The loser's partner, or the other loser in cutthroat",
        third_winner="With six players",
        third_loser="With six players",
    )
    @_takes_a_score
    async def record(
        self,
        interaction: Interaction,
        winner: discord.User,
        loser: discord.User,
        winning_score: Points,
        losing_score: Points,
        second_winner: discord.User | None = None,
        second_loser: discord.User | None = None,
        third_winner: discord.User | None = None,
        third_loser: discord.User | None = None,
        game: str = "euchre",
    ) -> None:
        winners = [_player(user) for user in (winner, second_winner, third_winner) if user]
        losers = [_player(user) for user in (loser, second_loser, third_loser) if user]
        guild_id, score = guild_of(interaction), (winning_score, losing_score)
        report = Report(guild_id, game, score, winners + losers, len(winners))
        game_id = await self.reports.keep(report)
        if doubt_about(report.result()):
            return await self.replies.send(interaction, _question(game_id, report))
        added = await self.reports.record(guild_id, channel_of(interaction), game_id)
        return await _post(self.db, self.replies, interaction, added)


async def setup(bot: EuchreBot) -> None:
    reports = Reports(bot.db, bot.results, bot.clock)
    await bot.install(Recording(bot.db, reports, bot.replies))
    await bot.install(AdminRecording(bot.db, reports, bot.replies))
