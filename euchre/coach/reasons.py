"""Why a move is good, in a player's words. It sees only a view, so it can give nothing away."""

from euchre.ai.conventions import shown_by, would_win
from euchre.ai.evaluation import Evaluation
from euchre.coach import call_reasons, convention_reasons, play_reasons
from euchre.coach.convention_reasons import phrase
from euchre.moves import PASS, Kind, Move
from euchre.state import Phase
from euchre.views import View

#: The least difference that is worth a remark.
LEAST_POINTS = 0.1
#: The same, in the chance of winning.
LEAST_CHANCE = 0.02
BY_TRIAL = "No rule of thumb settles this one: it comes from playing out possible deals."
FOR_THE_SCORE = "At this score the game matters more than the hand's points."
WITH_PARTNER = "Going alone gains only if you take all five tricks, and gives up your partner."
MARCH_WINS = "A march with a partner already wins the game, so going alone adds nothing."
#: The least difference between two chances that is worth a remark.
LEAST_SHIFT = 0.03
_ROUNDS = Phase.ROUND_ONE, Phase.ROUND_TWO


def facts(view: View, move: Move) -> list[str]:
    """What speaks for a legal move: sentences that are true however the unseen cards lie."""
    if move.kind is Kind.PLAY:
        return list(play_reasons.explain(view, move.card))
    return list(call_reasons.BY_KIND[move.kind](view, move))


def is_for_the_score(evaluation: Evaluation) -> bool:
    """Whether the hand's points would mislead: the best move passes up some that a player would
    notice, or another with about as many wins the game clearly less often."""
    best, points, wins = evaluation.best, evaluation.points, evaluation.wins

    def misleads(other: Move) -> bool:
        more = points[other] - points[best]
        if more > LEAST_POINTS:
            return evaluation.plays_to_the_score(best, other)
        clear = LEAST_CHANCE + 2 * evaluation.win_error(best, other)
        return more > -LEAST_POINTS and wins[best] - wins[other] > clear

    return any(misleads(other) for other in points if other != best)


def _outlook(evaluation: Evaluation, move: Move) -> str:
    _, ours, theirs = evaluation.forecasts[move]
    if move == PASS:
        scores, concedes = ours.made + theirs.euchred, theirs.made + ours.euchred
        return f"your side scores {scores:.0%} of the time, and the other side {concedes:.0%}"
    return f"you make it {ours.made:.0%} of the time, and march {ours.march:.0%}"


def _by_results(view: View, evaluation: Evaluation, other: Move) -> str:
    """The way of ending the hand in which the best move does most better than `other`, if any."""
    if other not in evaluation.forecasts:
        return ""
    moves = evaluation.best, other
    if view.board.phase in _ROUNDS and all(move.kind in (Kind.CALL, Kind.PASS) for move in moves):
        return " ".join(f"If you {phrase(move)}, {_outlook(evaluation, move)}." for move in moves)
    best, worse = evaluation.forecasts[evaluation.best], evaluation.forecasts[other]
    euchred = "set" if view.board.rules.auction else "euchred"
    shifts = [
        (1, "your side takes every trick", best.ours.march, worse.ours.march),
        (-1, f"your side is {euchred}", best.ours.euchred, worse.ours.euchred),
        (-1, "the other side takes every trick", best.theirs.march, worse.theirs.march),
        (1, f"the other side is {euchred}", best.theirs.euchred, worse.theirs.euchred),
        (-1, "the other side makes its call", best.theirs.made, worse.theirs.made),
    ]
    # The last is the opposite of the one before it, once trump is made.
    shifts = shifts[:-1] if view.board.trump else shifts
    sign, what, new, old = max(shifts, key=lambda shift: shift[0] * (shift[2] - shift[3]))
    if sign * (new - old) < LEAST_SHIFT:
        return ""
    return f"On possible deals {what} {new:.0%} of the time, and {old:.0%} if you {phrase(other)}."


def _not_alone(view: View, evaluation: Evaluation, instead_of: Move | None) -> list[str]:
    """Why the best move keeps its partner, if going alone was tried or has the points to tempt."""
    best, points, rules = evaluation.best, evaluation.points, view.board.rules
    alone = best._replace(alone=True)
    if alone == best or alone not in points:
        return []
    if would_win(view, rules.side(view.board.actor), rules.size.march):
        return [MARCH_WINS] * (instead_of == alone or points[alone] > points[best] - LEAST_POINTS)
    return [WITH_PARTNER] * (instead_of == alone)


def reason(view: View, evaluation: Evaluation, instead_of: Move | None = None) -> str:
    """Why the evaluation's best move is best. It owns up where no fact sets that move apart
    from `instead_of` or, without one, from each other choice."""
    best = evaluation.best
    said = facts(view, best) + _not_alone(view, evaluation, instead_of)
    # The same call made alone has the same facts, and one more.
    rivals = [move for move in view.legal if move not in (best, best._replace(alone=True))]
    rivals = [instead_of] if instead_of else rivals
    if instead_of and best == PASS and instead_of.suit and view.board.phase is Phase.ROUND_TWO:
        said[0] = facts(view, instead_of)[0]  # The holding in that suit, and not in the longest.
    alike = not said or any(set(said) <= set(facts(view, rival)) for rival in rivals)
    said += convention_reasons.remarks(view, best, instead_of)
    if shown_by(view, best) not in view.conventions:
        results = _by_results(view, evaluation, instead_of) if instead_of else ""
        said += [results or BY_TRIAL] * bool(results or alike)
    if is_for_the_score(evaluation):
        said.append(FOR_THE_SCORE)
    return " ".join(said)
