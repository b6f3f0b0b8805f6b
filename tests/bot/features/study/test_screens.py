"""Any decision of any game, on every screen that shows one."""

from random import Random

import msgspec
import pytest

from bot.chat.delivery.payloads import plain
from bot.chat.widgets.faces import IN_WORDS, Faces
from bot.chat.widgets.parts import walk
from bot.features.study.model import PUZZLES
from bot.features.study.screens.hands import hand_screen, shared_screen
from bot.features.study.screens.puzzles import puzzle_screen
from bot.features.study.views.hands import hand_view, shared_view
from bot.features.study.views.position import move_at, position_of
from bot.features.study.views.puzzles import puzzle_view
from bot.text.cards import card_text
from db.puzzles import Try
from euchre.ai.evaluation import Results
from euchre.errors import NotationError
from euchre.moves import parse_move
from euchre.study.analysis import Analysis, Choice
from euchre.study.puzzles import Puzzle, Worth
from euchre.study.questions import Question
from euchre.study.solvers import Solver
from euchre.study.themes import Theme
from euchre.views import view_of
from tests.bot.features.study.test_looking_back import EMOJIS
from tests.support.games import random_positions, random_rules
from tests.support.looking_back import assert_fits_discord


def decisions():
    for seed in range(25):
        source, kinds = Random(seed), set()
        for game in random_positions(random_rules(source, longest=3), source):
            if game.turn is not None:
                view = view_of(game, game.turn)
                if (kind := (view.board.phase, len(view.legal))) not in kinds:
                    kinds.add(kind)
                    yield view


def puzzle(view, moves, pick=None):
    worths = {move: Worth(-place, 0.5) for place, move in enumerate(moves)}
    made = Puzzle(Question.of(view), Theme.ENDINGS, (moves[0],), moves[-1], worths, moves[0], 1000)
    tried = Try(1, 1, PUZZLES.encode(made), pick, None, None, None, 0, None)
    return puzzle_view(tried, Solver(), None, 0)


def test_every_screen_fits_and_gives_nothing_away():
    for view, faces in zip(decisions(), [EMOJIS, IN_WORDS, Faces()] * 1000, strict=False):
        moves, some = [*map(str, view.legal)], Results(0.5, 0.25, 0.25)
        asked, position = puzzle(view, moves), position_of(view)
        assert msgspec.json.encode(asked) == msgspec.json.encode(puzzle(view, moves[::-1]))
        assert {str(move_at(view, one.pick)): one.move for one in position.options} == {
            move: move for move in moves
        }
        choices = (Choice(move, -10, 1, 0.5, some, some, True) for move in view.legal)
        for screen in (
            puzzle_screen(asked, faces),
            puzzle_screen(puzzle(view, moves, moves[-1]), faces),
            hand_screen(hand_view(1, view, Analysis(tuple(choices), "Why. " * 80, True)), faces),
            shared_screen(shared_view(1, 1, view, moves), faces),
        ):
            assert_fits_discord(screen)
            assert_fits_discord(plain(screen))
            for part in walk(screen.parts):
                assert len(part.get("components", ())) <= 5 or part["type"] != 1
                with pytest.raises(NotationError):
                    parse_move(part.get("custom_id", "").split(":")[-1])


def test_without_pictures_or_emojis_every_card_in_sight_is_named_and_each_button_differs():
    for view in decisions():
        parts = list(
            walk(plain(puzzle_screen(puzzle(view, [*map(str, view.legal)]), EMOJIS)).parts)
        )
        said, board = "".join(part.get("content", "") for part in parts), view.board
        plays = [*board.trick, *(play for trick in board.tricks for play in trick.plays)]
        assert all(card_text(card) in said for card in (*view.cards, *(p.card for p in plays)))
        assert len({part["label"] for part in parts if "label" in part}) == len(view.legal)
