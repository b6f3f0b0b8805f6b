"""Why a move is good, in a player's words. It sees only a view, so it can give nothing away."""

from euchre.ai.evaluation import Evaluation
from euchre.coach import call_reasons, play_reasons
from euchre.moves import Kind, Move
from euchre.views import View

#: The least difference that is worth a remark.
LEAST_POINTS = 0.1
BY_TRIAL = "No rule of thumb settles this one: it comes from playing out possible deals."
FOR_THE_SCORE = "At this score the game matters more than the hand's points."


def facts(view: View, move: Move) -> list[str]:
    """What speaks for a legal move: sentences that are true however the unseen cards lie."""
    if move.kind is Kind.PLAY:
        return list(play_reasons.explain(view, move.card))
    return list(call_reasons.BY_KIND[move.kind](view, move))


def is_for_the_score(evaluation: Evaluation) -> bool:
    """Whether the best move passes up points that a player would notice, to win the game."""
    best, points = evaluation.best, evaluation.points
    return any(
        points[other] - points[best] > LEAST_POINTS and evaluation.plays_to_the_score(best, other)
        for other in points
    )


def reason(view: View, evaluation: Evaluation, instead_of: Move | None = None) -> str:
    """Why the evaluation's best move is best. It owns up where no fact sets that move apart
    from `instead_of` or, without one, from each other choice."""
    best = evaluation.best
    said = facts(view, best)
    # The same call made alone has the same facts, and one more.
    rivals = [move for move in view.legal if move not in (best, best._replace(alone=True))]
    rivals = [instead_of] if instead_of else rivals
    if not said or any(set(said) <= set(facts(view, rival)) for rival in rivals):
        said.append(BY_TRIAL)
    if is_for_the_score(evaluation):
        said.append(FOR_THE_SCORE)
    return " ".join(said)
