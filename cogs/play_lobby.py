"""Opening a table, and everything before its first deal."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, guild_of
from bot.chat.delivery.passing_replies import PassingReplies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets import editor
from bot.chat.widgets.parts import Screen, box
from bot.features.play.screens.delivery.hosting import Hosting, presets_matching
from bot.features.play.screens.delivery.presenter import Presenter
from bot.tables import commands
from bot.tables.projection import Projection
from bot.text.rule_menus import Field, edited
from db.connection import Database
from db.settings import all_presets
from euchre.ai.levels import Level
from euchre.forms import GAME_TYPES, TABLE_SIZES
from euchre.options import OPTIONS, Value

GAMES = [Choice(name=kind.title, value=key) for key, kind in GAME_TYPES.items()]
PLAYERS = [Choice(name=str(players), value=players) for players in TABLE_SIZES]
LEVELS = [Choice(name=level.value, value=level.value) for level in Level]
ABOUT = {
    "game": OPTIONS["game"].summary,
    "players": OPTIONS["players"].summary,
    "preset": "A named set of house rules.",
}
PRACTICE_TARGET, PRACTICE_HANDS = 5, 3


@dataclass(eq=False)
class Lobby(Cog):
    group = "euchre"

    db: Database
    presenter: Presenter
    hosting: Hosting
    passing: PassingReplies

    @app_commands.command(description="Open a table in this channel")
    @app_commands.describe(
        target="The score that wins: usually 5, 7, 10, 11 or 15.",
        stick_the_dealer=OPTIONS["stick_the_dealer"].summary,
        level="How well the computers play. Expert, unless you say.",
        **ABOUT,
    )
    @app_commands.choices(game=GAMES, level=LEVELS)
    @app_commands.choices(players=PLAYERS)
    async def start(
        self,
        interaction: Interaction,
        target: Range[int, 1, 99] | None = None,
        stick_the_dealer: bool | None = None,
        game: str | None = None,
        players: int | None = None,
        preset: str | None = None,
        level: str = Level.EXPERT.value,
    ) -> None:
        options = {
            "game": game,
            "players": players,
            "target": target,
            "stick_the_dealer": stick_the_dealer,
        }
        await self._open(interaction, preset, options, Level(level))

    @on_click("new-game")
    async def start_plainly(self, interaction: Interaction) -> None:
        await self._open(interaction, None, {}, Level.EXPERT)

    async def _open(
        self,
        interaction: Interaction,
        preset: str | None,
        options: Mapping[str, Value | None],
        level: Level,
    ) -> None:
        rules, left_out = await self.hosting.requested_rules(interaction, preset, options)
        table = await self.hosting.new_table(interaction, rules, level)
        await self.hosting.open(interaction, table, left_out)

    @app_commands.command(description="A short unrated game with open hands and take-backs")
    @app_commands.describe(**ABOUT)
    @app_commands.choices(game=GAMES)
    @app_commands.choices(players=PLAYERS)
    async def practice(
        self,
        interaction: Interaction,
        game: str | None = None,
        players: int | None = None,
        preset: str | None = None,
    ) -> None:
        await self._open_practice(interaction, game, players, preset)

    @on_click("practice")
    async def practise_the_lesson(self, interaction: Interaction) -> None:
        await self._open_practice(interaction, None, None, "Standard")

    async def _open_practice(
        self, interaction: Interaction, game: str | None, players: int | None, preset: str | None
    ) -> None:
        options = {"game": game, "players": players, "target": PRACTICE_TARGET}
        rules, left_out = await self.hosting.requested_rules(interaction, preset, options)
        if rules.auction:  # One hand of these would reach that target.
            length = {"hands": PRACTICE_HANDS, "mercy": 0, "target": rules.type.target}
            rules = rules.with_options(length)
        table = await self.hosting.new_table(interaction, rules, Level.CLUB)
        await self.hosting.open(interaction, replace(table, practice=True, start=True), left_out)

    @start.autocomplete("preset")
    @practice.autocomplete("preset")
    async def suggest_presets(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await presets_matching(self.db, interaction, typed)

    @on_click("join")
    async def join(self, interaction: Interaction, table_id: int) -> None:
        await self.presenter.answer(interaction, table_id, commands.Join())

    @on_click("side")
    async def pick_side(self, interaction: Interaction, table_id: int, side: int) -> None:
        await self.presenter.answer(interaction, table_id, commands.Join(side))

    @on_click("start")
    async def begin(self, interaction: Interaction, table_id: int) -> None:
        await self.presenter.answer(interaction, table_id, commands.Start())

    @on_click("lobby-level")
    async def pick_level(self, interaction: Interaction, table_id: int) -> None:
        which, level = chosen(interaction)[0].split()
        seat = None if which == "all" else int(which)
        await self.presenter.answer(interaction, table_id, commands.SetLevel(seat, Level(level)))

    @on_click("lobby-rules")
    async def open_editor(self, interaction: Interaction, table_id: int) -> None:
        table = await self.presenter.table_for(interaction, table_id)
        await self.presenter.check(interaction, table_id, commands.SetRules(table.rules))
        await self.passing.send(interaction, await self._editor(table))

    @on_click("lobby-edit")
    async def edit(self, interaction: Interaction, table_id: int, field: Field) -> None:
        presets = await all_presets(self.db, guild_of(interaction))
        table = await self.presenter.table_for(interaction, table_id)
        rules = edited(table.rules, field, chosen(interaction), presets)
        table = await self.presenter.submit(interaction, table_id, commands.SetRules(rules))
        await self.passing.update(interaction, await self._editor(table))

    @on_click("lobby-timer")
    async def set_timer(self, interaction: Interaction, table_id: int) -> None:
        command = commands.SetTimer(int(chosen(interaction)[0]))
        table = await self.presenter.submit(interaction, table_id, command)
        await self.passing.update(interaction, await self._editor(table))

    async def _editor(self, table: Projection) -> Screen:
        presets = await all_presets(self.db, table.guild_id)
        menus = editor.editor_parts(table.rules, presets, f"lobby-edit:{table.id}")
        return Screen([box(*menus, editor.timer_menu(f"lobby-timer:{table.id}", table.timer))])

    @on_click("again")
    async def rematch(self, interaction: Interaction, game_id: int, timer: int) -> None:
        await self.hosting.rematch(interaction, game_id, timer)


async def setup(bot: EuchreBot) -> None:
    await bot.install(Lobby(bot.db, bot.part(Presenter), bot.part(Hosting), bot.passing))
