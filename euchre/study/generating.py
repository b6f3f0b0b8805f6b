"""Puzzles from seeded deals. Club plays a deal until a decision looks as if it would make one."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle
from random import Random
from typing import NamedTuple

from euchre.ai import club
from euchre.ai.evaluation import evaluate, hunches
from euchre.deals import shuffle_and_deal
from euchre.game import Game
from euchre.moves import Move
from euchre.rules import Rules
from euchre.state import Board
from euchre.study.puzzles import (
    CLEAR,
    CLOSE,
    Puzzle,
    gaps,
    plausible_moves,
    point_size,
    puzzle_from,
)
from euchre.study.themes import THEMES, Theme, stage_of, theme_of
from euchre.views import View, view_of

#: Near the end of a game, where the score can change a call. Either side may have either.
LATE_SCORES = ((9, 6), (9, 7), (9, 9), (9, 8), (8, 8), (8, 7), (8, 6))
#: The deals for a first look at such a position, since the network knows little of the score.
GLANCE = 96
#: A move that seems this far behind would most likely prove neither right nor clearly wrong.
UNCLEAR = (CLOSE / 2, CLEAR * 1.6)
#: The share of searches that want a puzzle which club fails, and for how many deals they insist.
HARD_SHARE, PATIENCE = 0.35, 250

_CALLS = (Theme.ORDERING_UP, Theme.SECOND_ROUND)
_STAGES = {Theme.GOING_ALONE: _CALLS, Theme.SCORE: _CALLS}


class Found(NamedTuple):
    puzzle: Puzzle
    #: The whole deal, stopped at the decision. It has the hidden cards.
    game: Game


def _is_past(board: Board, theme: Theme) -> bool:
    """Whether the rest of this hand has nothing for the theme."""
    if board.trump is None:
        return False
    if theme is Theme.DEFENDING_A_LONER:
        return not board.alone
    if theme is Theme.OPENING_LEAD:
        return bool(board.trick)
    if theme is Theme.DISCARD:
        return board.turn != board.dealer or bool(board.trick)
    return theme not in (Theme.ENDINGS, Theme.EARLY_TRICKS)


def _looks_promising(view: View, theme: Theme, seed: int, hard: bool) -> bool:
    guesses = hunches(view)
    top, size = max(guesses.values()), point_size(view.board.rules)
    behind: dict[Move, float] = {move: (top - guess) / size for move, guess in guesses.items()}
    if theme is Theme.SCORE:
        greedy = min(behind, key=behind.__getitem__)
        glance = gaps(view, evaluate(view, seed, GLANCE), for_the_score=True)
        behind = {move: gap.behind for move, gap in glance.items()}
        if behind[greedy] < 2.5 * CLEAR:
            return False
    if (
        any(UNCLEAR[0] < gap < UNCLEAR[1] for gap in behind.values())
        or max(behind.values()) < CLEAR
    ):
        return False
    best = min(behind, key=behind.__getitem__)
    plausible = [club.choose(view)] if hard else plausible_moves(view)
    lure = next((move for move in plausible if behind[move] > CLEAR), None)
    return lure is not None and theme_of(view, best, lure, theme is Theme.SCORE) is theme


def _attempt(theme: Theme, seed: str, hard: bool) -> Found | None:
    source = Random(f"{theme} {seed}")
    rules = Rules.of({"game": "bid"} if theme is Theme.AUCTION else {})
    score = tuple(source.sample(source.choice(LATE_SCORES), 2)) if theme is Theme.SCORE else None
    game = Game.new(rules, score).deal(shuffle_and_deal(rules, None, source))
    while game.turn is not None and not _is_past(game.hand.board, theme):
        view = view_of(game, game.turn)
        fits = len(view.legal) > 1 and stage_of(view) in _STAGES.get(theme, (theme,))
        if fits and _looks_promising(view, theme, source.getrandbits(63), hard):
            puzzle = puzzle_from(view, source.getrandbits(63))
            return Found(puzzle, game) if puzzle and puzzle.theme is theme else None
        game = game.apply(club.choose(view))
    return None


def search(theme: Theme, seed: str) -> Iterator[Found | None]:
    """None for each deal that gives no puzzle, then one puzzle. Stop or pause at any step."""
    hard = Random(f"{theme} {seed}").random() < HARD_SHARE
    for deal in count():
        yield (found := _attempt(theme, f"{seed} {deal}", hard and deal < PATIENCE))
        if found:
            return


def generate(seed: int, themes: Sequence[Theme] = THEMES) -> Iterator[Found]:
    """Puzzles without end, of each theme in turn. The same seed gives the same ones."""
    for number, theme in enumerate(cycle(themes)):
        yield from filter(None, search(theme, f"{seed} {number}"))
