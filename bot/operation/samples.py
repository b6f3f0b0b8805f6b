"""A screen of each kind, filled with made-up games, for the self-test to show Discord."""

import time
from dataclasses import replace
from datetime import date

from bot.chat.delivery.payloads import rewritten
from bot.chat.widgets import editor
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import Part, Screen, box
from bot.features.leagues.model import Kind, League
from bot.features.leagues.rules import schedule
from bot.features.leagues.screens.board import league_screen
from bot.features.leagues.screens.league_table import standings_screen
from bot.features.learning.screens.cheat_sheet import cheat_sheet
from bot.features.learning.screens.lesson import lesson_screen
from bot.features.learning.screens.manual import manual_screen
from bot.features.nights.model import Night
from bot.features.nights.screens.sign_up import sign_up_screen
from bot.features.play.screens.panel import Page, PanelNote, panel_screen
from bot.features.play.screens.result import recap_screen
from bot.features.play.screens.table import table_screen
from bot.features.server.screens.settings import settings_screen
from bot.features.server.screens.welcome import welcome_screen
from bot.features.standings.screens.leaderboard import leaderboard
from bot.features.standings.views.leaderboard import Choice, leaderboard_view
from bot.features.study.coaching import Opened
from bot.features.study.screens.replay import replay_screen
from bot.gathering.model import Entrant
from bot.tables.projection import Snapshot
from bot.tables.samples import NAMES, sample_game
from db import standings
from db.settings import GuildSettings
from euchre.coach.subject import Subject
from euchre.options import PRESETS
from euchre.rules import Rules
from euchre.tournaments.formats import Format


def _of_games(faces: Faces) -> dict[str, Screen]:
    def panel(table: Snapshot, page: Page = Page.GAME) -> Screen:
        viewer = table.public.awaited.id if table.public.awaited else table.public.host_id
        return panel_screen(table.seen_by(viewer), faces, PanelNote(page=page), web=True)

    game = sample_game(Rules(target=5))
    pepper = sample_game(Rules.of({"game": "pepper", "hands": 1}))
    return {
        "a lobby": table_screen(game.lobby.public, faces),
        "a lobby's panel": panel(game.lobby),
        "a table": table_screen(game.playing.public, faces, web=True),
        "a panel for calling": panel(game.calling),
        "a panel for bidding": panel(pepper.calling),
        "a panel for playing": panel(game.playing),
        "a panel's menu": panel(game.playing, Page.MENU),
        "the cheat sheet": cheat_sheet(game.playing.public.game.board, faces),
        "a hand's recap": recap_screen(game.over.public.game, NAMES),
        "a result": table_screen(game.over.public, faces),
        "a replay": replay_screen(Opened("0", Subject.of_result(game.result)), 0, 0, faces),
    }


def _of_clubs() -> dict[str, Screen]:
    now, entrants = time.time(), tuple(Entrant(*who) for who in enumerate(NAMES, 1))
    night = Night(0, 0, 0, None, Rules(), 90, 1, now, Format.TEAMS, 0, False, entrants=entrants)
    league = League(0, 0, 0, None, Rules(), 90, 1, "Sample", Kind.PAIRS, "UTC", playoff_places=0)
    league = schedule.start(replace(league, entrants=entrants), now)
    lines = [standings.Line(n, (n,), (name,), 5 - n, n, 0, 1500) for n, name in enumerate(NAMES, 1)]
    page = standings.Page(tuple(lines), total=len(lines))
    board = leaderboard_view(Choice("euchre"), page, ["euchre"], [], date.today())
    return {
        "the leaderboard": leaderboard(board),
        "a night's sign-up": sign_up_screen(night),
        "a league's board": league_screen(league),
        "a league's standings, with a picture and a file": standings_screen(league, 1),
    }


def _inert(part: Part) -> Part:
    """A running bot must not act on a sample's buttons."""
    return part | {"custom_id": f"x{part['custom_id']}"} if "custom_id" in part else part


def sample_screens(faces: Faces) -> dict[str, Screen]:
    presets = {name: Rules.of(options) for name, options in PRESETS.items()}
    screens = _of_games(faces) | _of_clubs()
    screens |= {
        "the welcome": welcome_screen(),
        "the lesson": lesson_screen(0, faces),
        "the rules": manual_screen("rules", Rules(), faces, at_table=False),
        "the rules editor": Screen([box(*editor.editor_parts(Rules(), presets, "lobby-edit:0"))]),
        "the settings": settings_screen(GuildSettings(), presets, [], None, None),
    }
    return {
        name: replace(screen, parts=rewritten(screen.parts, _inert), pings=())
        for name, screen in screens.items()
    }
