"""The moments of a game that should stand out. `names` are by seat."""

from collections.abc import Sequence
from functools import lru_cache

from bot.text.words import count
from euchre.rules import Rules
from euchre.scorecard import Scorecard
from euchre.scoring import judge_game
from euchre.state import Board, Verdict


def exclamation(board: Board) -> str:
    """For a finished hand that was out of the ordinary, and otherwise empty."""
    verdict, auction = board.outcome and board.outcome.verdict, board.rules.auction
    if verdict is Verdict.EUCHRED:
        return "Loner euchred!" if board.alone else "Euchred!"
    if verdict is Verdict.MARCH:
        return "Lone march!" if board.alone else "March!"
    if verdict is Verdict.SET:
        return "Set!"
    if verdict and auction and board.bid == auction.bids[-1]:
        return f"{auction.bids[-1].label} made!"
    return ""


def how_it_went(board: Board, names: Sequence[str]) -> str:
    """A finished hand, without its points."""
    assert board.outcome is not None
    if board.outcome.verdict is Verdict.REDEAL:
        return f"{names[board.log[-1][0]]} asked for a redeal."
    if board.maker is None:
        return "Everyone passed, so the hand was thrown in."
    rules = board.rules
    taken = count(board.tricks_of_side(rules.side(board.maker)), "trick")
    did = f"bid {board.bid.label.lower()}" if board.bid else "called"
    if board.lone_defender is not None:
        taken += f", against {names[board.lone_defender]} alone"
    if board.alone or not rules.partners(board.maker):
        return f"{names[board.maker]} {did}{' alone' * board.alone} and took {taken}."
    return f"{names[board.maker]} {did}, and the side took {taken}."


def at_game_point(game: Scorecard) -> tuple[int, ...]:
    """The sides that one more point would make the winners."""
    return () if game.over or game.rules.hands else _one_point_short(game.rules, game.score)


@lru_cache(maxsize=2048)
def _one_point_short(rules: Rules, score: tuple[int, ...]) -> tuple[int, ...]:
    sides = range(rules.sides)
    with_point = ([n + (other == side) for other, n in enumerate(score)] for side in sides)
    winners = (judge_game(rules, raised, 0)[1] for raised in with_point)
    return tuple(side for side, winner in enumerate(winners) if winner == side)


def is_final_hand(game: Scorecard) -> bool:
    """In a game of so many hands."""
    return game.hands_scored + 1 == game.rules.hands
