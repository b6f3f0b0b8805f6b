"""One decision, judged on what its player could know.

A game has a couple of hundred decisions, so some would look bad by sampling alone. A move that
looks bad is therefore tried again on fresh deals, and flagged only if it fails both times.
"""

from typing import NamedTuple
from zlib import crc32

from euchre.ai.evaluation import Evaluation
from euchre.coach.reasons import reason
from euchre.coach.subject import Subject
from euchre.moves import Move
from euchre.views import View

#: Of a longer game, only the last hands are reviewed.
MOST_HANDS = 40
#: How many standard errors a loss must pass.
MARGIN = 2
#: The least that is worth a remark: in points, and in the chance of winning the game.
LEAST_POINTS, LEAST_CHANCE = 0.1, 0.02
#: Roughly what a point adds to the chance of winning a close game.
CHANCE_OF_A_POINT = 0.1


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
        return self.points > max(LEAST_POINTS, MARGIN * self.error)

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
            if view is None or len(view.legal) > 1:
                player = subject.author(position.hand.board.actor, hand, number)
                decisions.append(Decision(hand, player, view, move))
    return decisions


def looks_bad(move: Move, evaluation: Evaluation, better: Move | None = None) -> bool:
    """A move that does as much to win the game is never bad, whatever points it gives up."""
    better = better or evaluation.best
    points = evaluation.points[better] - evaluation.points[move]
    chance = evaluation.wins[better] - evaluation.wins[move]
    costs_points = points > max(LEAST_POINTS, MARGIN * evaluation.error(better, move))
    costs_the_game = chance > MARGIN * evaluation.win_error(better, move) + 1e-9
    return costs_the_game and (costs_points or chance > LEAST_CHANCE)


def judge(decision: Decision, first: Evaluation, second: Evaluation | None) -> Judgement:
    """`second` is from other samples. It is needed only if the move `looks_bad` in `first`."""
    view, move, better = decision.view, decision.move, first.best
    assert view is not None
    given_up = first.points[better] - first.points[move]
    if second is None or not (looks_bad(move, first) and looks_bad(move, second, better)):
        return Judgement(given_up, None)
    # The figures come from the second look, which had no part in choosing the better move.
    points, chance = (worth[better] - worth[move] for worth in (second.points, second.wins))
    error, why = second.error(better, move), reason(view, first)
    mistake = Mistake(decision.hand, view, move, better, points, error, chance, why)
    return Judgement(given_up, mistake)
