"""A puzzle, and what makes one fair: no move is near the line between right and wrong."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from euchre.ai import beginner, club
from euchre.ai.club import calling
from euchre.ai.conventions import allowed, shown_by
from euchre.ai.evaluation import Evaluation, evaluate
from euchre.cards import power
from euchre.coach.judging import CHANCE_OF_A_POINT
from euchre.coach.reasons import reason
from euchre.conventions import Convention
from euchre.moves import Move
from euchre.rules import Rules
from euchre.state import Phase
from euchre.study.questions import Question
from euchre.study.themes import Theme, theme_of
from euchre.views import View

#: In points behind the best move. A right move is within the first, and a wrong one is beyond
#: the second, each by this many standard errors.
CLOSE, CLEAR, MARGIN = 0.06, 0.1, 2
#: The deals that a verdict rests on, in a game of five cards a hand.
SAMPLES = 1024
#: How many of the beginner's moods are asked, and how much less a bold player needs for a call.
MOODS, BOLDNESS = 6, 0.35
#: By whether club fails a puzzle: its rating if no beginner fails, and if all do. The two do not
#: overlap, since a beginner who solves what club cannot has only been timid at the right time.
DIFFICULTY = {False: (900, 1350), True: (1500, 1750)}
#: What is added if the tempting move is only just wrong.
FOR_SUBTLETY = 300


class Worth(NamedTuple):
    #: The side's expected points this hand, less the others'.
    points: float
    #: Its chance of winning the game.
    wins: float


@dataclass(frozen=True, slots=True)
class Puzzle:
    """Plain data. Moves are as records write them."""

    question: Question
    theme: Theme
    #: The right answers, the best first.
    good: tuple[str, ...]
    #: The wrong move that makes it worth asking.
    tempting: str
    #: For every legal move, the best first. `Theme.SCORE` goes by wins, and the rest by points.
    worths: dict[str, Worth]
    reason: str
    #: On the scale of solvers' ratings.
    difficulty: int

    def accepts(self, move: Move) -> bool:
        return str(move) in self.good


def point_size(rules: Rules) -> float:
    """How many of this game's points matter as much as one in Euchre."""
    return rules.hand_size / 2 if rules.auction else 1.0


def samples_for(rules: Rules) -> int:
    """Longer hands get fewer, so that no position takes long."""
    return SAMPLES * 25 // rules.hand_size**2


class Gap(NamedTuple):
    behind: float
    error: float


def gaps(view: View, evaluation: Evaluation, for_the_score: bool) -> dict[Move, Gap]:
    """How far each move is behind the top one, in Euchre's points or their like in chances."""
    values, errors, size = evaluation.points, evaluation.point_errors, point_size(view.board.rules)
    if for_the_score:
        values, errors, size = evaluation.wins, evaluation.win_errors, CHANCE_OF_A_POINT
    top = max(values, key=values.__getitem__)
    return {
        move: Gap((values[top] - value) / size, errors[top, move] / size)
        for move, value in values.items()
    }


def _right_moves(behind: Mapping[Move, Gap]) -> set[Move]:
    """None at all, if any move is too near the line."""
    right = {move for move, gap in behind.items() if gap.behind + MARGIN * gap.error <= CLOSE}
    wrong = {move for move, gap in behind.items() if gap.behind - MARGIN * gap.error >= CLEAR}
    return right if len(right) + len(wrong) == len(behind) else set()


def plausible_moves(view: View) -> list[Move]:
    """What some ordinary players would do: club first, then the beginners, then any other."""
    moves = [club.choose(view), *(beginner.choose(view, mood) for mood in range(MOODS))]
    if view.board.phase in (Phase.ROUND_ONE, Phase.ROUND_TWO):
        moves.append(calling.call_or_pass(view, -BOLDNESS))
    elif view.board.phase is Phase.DISCARD:
        moves.append(min(view.legal, key=lambda move: power(move.card, view.board.trump)))
    return moves


def _difficulty(plausible: list[Move], right: set[Move], behind: float) -> int:
    by_club, *by_beginners = (move not in right for move in plausible[: 1 + MOODS])
    least, most = DIFFICULTY[by_club]
    return round(least + (most - least) * sum(by_beginners) / MOODS + FOR_SUBTLETY * CLEAR / behind)


def puzzle_from(view: View, seed: int, played: Move | None = None) -> Puzzle | None:
    """The position as a puzzle, if it is fair, and `played` or a plausible move is wrong."""
    evaluation = evaluate(view, seed, samples_for(view.board.rules))
    by_points, by_wins = (gaps(view, evaluation, for_the_score) for for_the_score in (False, True))
    # The score matters when the move with the most points is not among the best for the game,
    # or one with about as many is clearly worse for it.
    greedy = min(by_points, key=by_points.__getitem__)
    for_the_score = by_wins[greedy].behind > CLOSE or any(
        by_points[move].behind <= CLOSE and by_wins[move].behind > 2 * CLEAR for move in view.legal
    )
    behind = by_wins if for_the_score else by_points
    right, plausible = _right_moves(behind), plausible_moves(view)
    wrong = [move for move in view.legal if move not in right]
    tempting = [move for move in ([played] if played else plausible) if move in wrong]
    if not tempting or evaluation.best not in right:
        return None
    # Nor is it fair to fail a move that does as much for the game, or that keeps an agreement.
    # Unless it is from their own game, its solver may have agreed anything.
    agreed = view.conventions if played else set(Convention)
    if max(by_wins[move].behind for move in right) >= min(by_wins[move].behind for move in wrong):
        return None
    if not right <= set(allowed(view)) or any(shown_by(view, move) in agreed for move in wrong):
        return None
    best, lure = evaluation.best, tempting[0]
    order = sorted(view.legal, key=lambda move: (move != best, behind[move].behind))
    return Puzzle(
        Question.of(view),
        theme_of(view, best, lure, for_the_score),
        good=tuple(str(move) for move in order if move in right),
        tempting=str(lure),
        worths={
            str(move): Worth(round(evaluation.points[move], 2), round(evaluation.wins[move], 3))
            for move in order
        },
        reason=reason(view, evaluation, lure),
        difficulty=_difficulty(plausible, right, behind[lure].behind),
    )
