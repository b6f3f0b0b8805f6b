"""What should I do with this? Each choice, priced."""

from typing import NamedTuple

from euchre.ai.conventions import would_win
from euchre.ai.evaluation import Results, evaluate
from euchre.coach.reasons import BY_TRIAL, is_for_the_score, reason
from euchre.moves import Move
from euchre.study.puzzles import CLOSE, gaps, samples_for
from euchre.views import View

#: As many times a puzzle's samples, where there are no more than this many moves to try.
THOROUGHNESS, USUAL_MOVES = 3, 5
#: In standard errors: 19 times in 20.
RANGE = 1.96


class Choice(NamedTuple):
    move: Move
    #: The side's expected points this hand, less the others', give or take the margin.
    points: float
    margin: float
    #: Its chance of winning the game.
    wins: float
    #: How the hand ends with the asker's side as makers, and with the others. After a pass
    #: either may make trump, or nobody.
    ours: Results
    theirs: Results
    #: Whether it is the best, or too near the best to tell them apart.
    is_good: bool


class Analysis(NamedTuple):
    #: The best first.
    choices: tuple[Choice, ...]
    reason: str
    #: Whether the game could end with this hand, or the best choice gives up points to win it,
    #: so that `wins` should be shown.
    for_the_score: bool


def analyse(view: View) -> Analysis:
    """This needs expert. The same view gives the same answer."""
    samples = samples_for(view.board.rules) * THOROUGHNESS * USUAL_MOVES
    evaluation = evaluate(view, 0, samples // max(len(view.legal), USUAL_MOVES))
    best, for_the_score = evaluation.best, is_for_the_score(evaluation)
    behind = gaps(view, evaluation, for_the_score)
    rules = view.board.rules
    most = rules.size.lone_march or rules.size.march
    may_end = any(would_win(view, side, most) for side in range(rules.sides))

    def choice(move: Move) -> Choice:
        points, (error, ours, theirs) = evaluation.points[move], evaluation.forecasts[move]
        wins, gap = evaluation.wins[move], behind[move]
        # As in a review, points beyond those that win the game count for nothing.
        wins_as_often = may_end and wins >= evaluation.wins[best] - 1e-9
        is_good = move == best or wins_as_often or gap.behind <= max(CLOSE, RANGE * gap.error)
        return Choice(move, points, RANGE * error, wins, ours, theirs, is_good)

    order = sorted(view.legal, key=lambda move: (move != best, behind[move].behind))
    # The figures show how the deals played out, so it says so only if it has nothing else.
    why = reason(view, evaluation).replace(f" {BY_TRIAL}", "")
    return Analysis(tuple(map(choice, order)), why, for_the_score or may_end)
