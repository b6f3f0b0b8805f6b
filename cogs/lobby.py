"""Opening a table, and everything before its first deal."""

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.delivery import replies
from bot.chat.delivery.replies import Interaction
from bot.chat.routing import hosting
from bot.chat.routing.cog import Cog, chosen, guild_of, on_click, person_of
from bot.chat.screens.common import editor
from bot.chat.screens.common.parts import Screen, box
from bot.core.refusal import Refusal
from bot.tables import lobby
from bot.tables.table import Status, Table
from db.results import load_game
from db.settings import all_presets
from euchre.forms import GAME_TYPES, TABLE_SIZES
from euchre.levels import Level
from euchre.options import OPTIONS

GAMES = [Choice(name=kind.title, value=key) for key, kind in GAME_TYPES.items()]
PLAYERS = [Choice(name=str(players), value=players) for players in TABLE_SIZES]
LEVELS = [Choice(name=level.value, value=level.value) for level in Level]
ABOUT = {
    "game": OPTIONS["game"].summary,
    "players": OPTIONS["players"].summary,
    "preset": "A named set of house rules.",
}
PRACTICE_TARGET = 5


async def suggest_presets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    presets = await all_presets(interaction.client.db, guild_of(interaction))
    matching = [name for name in presets if typed.casefold() in name.casefold()]
    return [Choice(name=name, value=name) for name in matching[:25]]


class Lobby(Cog):
    group = "euchre"

    @app_commands.command(description="Open a table in this channel")
    @app_commands.describe(
        target="The score that wins: usually 5, 7, 10, 11 or 15.",
        stick_the_dealer=OPTIONS["stick_the_dealer"].summary,
        level="How well the computers play. Expert, unless you say.",
        **ABOUT,
    )
    @app_commands.choices(game=GAMES, level=LEVELS)
    @app_commands.choices(players=PLAYERS)
    @app_commands.autocomplete(preset=suggest_presets)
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
        rules = await hosting.requested_rules(interaction, preset, options)
        table = await hosting.new_table(interaction, rules, Level(level))
        await hosting.open_table(interaction, lobby.join(table, person_of(interaction.user)))

    @app_commands.command(description="A short unrated game with open hands and take-backs")
    @app_commands.describe(**ABOUT)
    @app_commands.choices(game=GAMES)
    @app_commands.choices(players=PLAYERS)
    @app_commands.autocomplete(preset=suggest_presets)
    async def practice(
        self,
        interaction: Interaction,
        game: str | None = None,
        players: int | None = None,
        preset: str | None = None,
    ) -> None:
        options = {"game": game, "players": players, "target": PRACTICE_TARGET}
        rules = await hosting.requested_rules(interaction, preset, options)
        table = await hosting.new_table(interaction, rules, Level.CLUB)
        seated = lobby.join(table, person_of(interaction.user))
        await hosting.open_table(interaction, lobby.start(lobby.for_practice(seated)))

    @on_click("join")
    async def join(self, interaction: Interaction, table_id: int) -> None:
        person = person_of(interaction.user)
        await self.act(interaction, table_id, lambda table: lobby.join(table, person))

    @on_click("side")
    async def pick_side(self, interaction: Interaction, table_id: int, side: int) -> None:
        person = person_of(interaction.user)
        presenter = self.bot.presenter
        table = presenter.table_for(interaction, table_id)
        await presenter.answer_quietly(interaction, table, lambda t: lobby.join(t, person, side))

    @on_click("start")
    async def begin(self, interaction: Interaction, table_id: int) -> None:
        presenter, user_id = self.bot.presenter, interaction.user.id
        table = presenter.table_for(interaction, table_id)
        await presenter.answer_quietly(interaction, table, lambda t: lobby.start(t, user_id))

    @on_click("lobby-level")
    async def pick_level(self, interaction: Interaction, table_id: int) -> None:
        which, level = chosen(interaction)[0].split()
        seat, user_id = None if which == "all" else int(which), interaction.user.id
        await self.act(
            interaction, table_id, lambda t: lobby.set_level(t, user_id, seat, Level(level))
        )

    @on_click("lobby-rules")
    async def open_editor(self, interaction: Interaction, table_id: int) -> None:
        table = self.bot.presenter.table_for(interaction, table_id)
        table.require(Status.LOBBY)
        lobby.require_host(table, interaction.user.id, "change the rules (see `/euchre rules`)")
        await replies.send(interaction, await self._editor(table))

    @on_click("lobby-edit")
    async def edit(self, interaction: Interaction, table_id: int, field: editor.Field) -> None:
        self.bot.presenter.table_for(interaction, table_id)
        presets = await all_presets(self.bot.db, guild_of(interaction))

        def change(table: Table) -> Table:
            rules = editor.edited(table.rules, field, chosen(interaction), presets)
            return lobby.set_rules(table, interaction.user.id, rules)

        table = await self.bot.tables.change(table_id, change)
        await replies.update(interaction, await self._editor(table))

    @on_click("lobby-timer")
    async def set_timer(self, interaction: Interaction, table_id: int) -> None:
        self.bot.presenter.table_for(interaction, table_id)
        seconds, user_id = int(chosen(interaction)[0]), interaction.user.id
        table = await self.bot.tables.change(
            table_id, lambda t: lobby.set_timer(t, user_id, seconds)
        )
        await replies.update(interaction, await self._editor(table))

    async def _editor(self, table: Table) -> Screen:
        presets = await all_presets(self.bot.db, table.setup.guild_id)
        menus = editor.editor_parts(table.rules, presets, f"lobby-edit:{table.id}")
        return Screen(
            [box(*menus, editor.timer_menu(f"lobby-timer:{table.id}", table.setup.timer))]
        )

    @on_click("again")
    async def rematch(self, interaction: Interaction, game_id: int, timer: int) -> None:
        last = await load_game(self.bot.db, guild_of(interaction), game_id)
        if last is None:
            raise Refusal("That game is no longer stored. `/euchre start` opens a new one.")
        await hosting.rematch(interaction, last.result, timer)


setup = Lobby.install
