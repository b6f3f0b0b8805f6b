"""One decision, judged on what its player could know.

A game has a couple of hundred decisions, so some would look bad by sampling alone. A move that
looks bad is therefore tried again on fresh deals, and only those give the verdict and the figures.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from euchre.ai.conventions import shown_by
from euchre.ai.evaluation import Evaluation, contenders, evaluate
from euchre.coach.reasons import LEAST_CHANCE, LEAST_POINTS, reason
from euchre.coach.subject import Subject
from euchre.moves import Move
from euchre.views import View

#: Of a longer game, only the last hands are reviewed.
MOST_HANDS = 40
#: The work of a first look at a whole game, which is what keeps a review to a few seconds.
CARDS_TO_PLAY_OUT = 400_000
FEWEST_SAMPLES, MOST_SAMPLES = 64, 256
#: How many standard errors a loss must pass.
MARGIN = 3
#: Roughly what a point adds to the chance of winning a close game.
CHANCE_OF_A_POINT = 0.1


def _is_clear(points: float, error: float) -> bool:
    return points > max(LEAST_POINTS, MARGIN * error)


class Decision(NamedTuple):
    hand: int
    #: An index into the subject's players, or None if nobody answers for the move.
    player: int | None
    #: None where a file does not show what the player held.
    view: View | None
    move: Move

    @property
    def seed(self) -> int:
        """From the view alone, so that a review comes out the same every time."""
        assert self.view is not None
        seen = (self.view.cards, self.view.score, [str(move) for _, move in self.view.board.log])
        return crc32(repr(seen).encode())


class Mistake(NamedTuple):
    hand: int
    view: View
    played: Move
    better: Move
    #: What the better move was worth over the one played. Near the end of a game,
    #: the points may be none, or fewer.
    points: float
    error: float
    chance: float
    reason: str

    @property
    def costs_points(self) -> bool:
        return _is_clear(self.points, self.error)

    @property
    def severity(self) -> float:
        return max(self.points, self.chance / CHANCE_OF_A_POINT)


class Judgement(NamedTuple):
    #: Expected points given up, flagged or not. Its sampling error goes both ways.
    given_up: float
    mistake: Mistake | None


def decisions_in(subject: Subject) -> list[Decision]:
    """Every move that was a choice. What is forced is nobody's merit or fault."""
    account, decisions = subject.account, []
    first = len(account.game.hands) - MOST_HANDS
    for number, (position, move) in enumerate(account.game.positions()):
        hand = len(position.hands) - 1
        if hand >= first:
            view = account.known_view(position)
            if view and subject.conventions:
                agreed = subject.conventions[hand].get(view.seat, frozenset())
                view = view._replace(conventions=agreed)
            if view is None or len(view.legal) > 1:
                player = subject.author(position.hand.board.actor, hand, number)
                decisions.append(Decision(hand, player, view, move))
    return decisions


def samples_for(decisions: Sequence[Decision]) -> tuple[int, int]:
    """For the first look and the second. A long game gets fewer, and so a wider margin."""
    rules = [decision.view.board.rules for decision in decisions if decision.view]
    work = sum(one.players * one.hand_size for one in rules)
    affordable = CARDS_TO_PLAY_OUT // max(work, 1)
    first = min(MOST_SAMPLES, max(FEWEST_SAMPLES, affordable))
    return first, min(4 * first, max(2 * first, 6 * affordable))


def looks_bad(move: Move, evaluation: Evaluation) -> bool:
    """Whether a move deserves a second look."""
    best, points, wins = evaluation.best, evaluation.points, evaluation.wins
    return (
        points[best] - points[move] > LEAST_POINTS / 2 or wins[best] - wins[move] > LEAST_CHANCE / 2
    )


def is_worse(move: Move, better: Move, evaluation: Evaluation) -> bool:
    """A move that does as much to win the game is never worse, whatever points it gives up."""
    points = evaluation.points[better] - evaluation.points[move]
    chance = evaluation.wins[better] - evaluation.wins[move]
    costs_the_game = chance > MARGIN * evaluation.win_error(better, move) + 1e-9
    costs_points = _is_clear(points, evaluation.error(better, move))
    return costs_the_game and (costs_points or chance > LEAST_CHANCE)


def judge(decision: Decision, first: Evaluation, second: Evaluation | None) -> Judgement:
    """`second` is from other samples. It is needed only if the move `looks_bad` in `first`."""
    view, move, better = decision.view, decision.move, first.best
    assert view is not None
    trusted = second or first
    points, chance = (worth[better] - worth[move] for worth in (trusted.points, trusted.wins))
    agreed = shown_by(view, move) in view.conventions
    if agreed or second is None or not is_worse(move, better, second):
        return Judgement(points, None)
    error, why = second.error(better, move), reason(view, replace(second, best=better), move)
    return Judgement(points, Mistake(decision.hand, view, move, better, points, error, chance, why))


def examine(decision: Decision, glance: int, study: int) -> Judgement:
    """Both looks, each on no more moves than it needs. It takes some milliseconds of expert."""
    view, move = decision.view, decision.move
    assert view is not None
    moves = {move, *contenders(view)}
    if len(moves) == 1:
        return Judgement(0.0, None)
    first = evaluate(view, decision.seed, glance, moves)
    if not looks_bad(move, first):
        return judge(decision, first, None)
    return judge(decision, first, evaluate(view, decision.seed + 1, study, (move, first.best)))
