"""Why a move is good, in a player's words. It sees only a view, so it can give nothing away."""

from euchre.ai.evaluation import Evaluation
from euchre.coach import call_reasons, play_reasons
from euchre.moves import Kind, Move
from euchre.views import View

BY_TRIAL = "No rule of thumb settles this one: the choice comes from playing out possible deals."
FOR_THE_SCORE = "At this score the game matters more than the hand's points."


def facts(view: View, move: Move) -> list[str]:
    """What speaks for a legal move: sentences that are true however the unseen cards lie."""
    if move.kind is Kind.PLAY:
        return list(play_reasons.explain(view, move.card))
    return list(call_reasons.BY_KIND[move.kind](view, move))


def reason(view: View, evaluation: Evaluation) -> str:
    """Why the evaluation's best move is best."""
    best = evaluation.best
    said = facts(view, best) or [BY_TRIAL]
    if any(evaluation.plays_to_the_score(best, other) for other in view.legal):
        said.append(FOR_THE_SCORE)
    return " ".join(said)
