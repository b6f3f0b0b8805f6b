"""What a hand scores, and when a game is over."""

from collections.abc import Sequence

from euchre.rules import Rules
from euchre.state import Board, Outcome, Verdict

TRICKS_TO_MAKE = 3
MADE_POINTS = 1
EUCHRE_POINTS = 2
LONE_DEFENCE_POINTS = 4
SUPER_EUCHRE_POINTS = 4


def tricks_needed(board: Board) -> int:
    """With fewer, the makers are euchred or set."""
    if board.bid:
        return board.bid.tricks
    rules = board.rules
    return rules.hand_size if board.alone and rules.alone_must_take_five else TRICKS_TO_MAKE


def _euchre_points(board: Board, taken: int) -> int:
    if board.rules.super_euchre and not taken:
        return SUPER_EUCHRE_POINTS
    return EUCHRE_POINTS if board.lone_defender is None else LONE_DEFENCE_POINTS


def score_hand(board: Board, taken: int) -> Outcome:
    """The outcome when the makers end with `taken` tricks."""
    assert board.maker is not None
    rules, bid = board.rules, board.bid
    if bid is not None:
        against = rules.hand_size - taken
        if taken >= bid.tricks:
            verdict, points = Verdict.MADE, bid.made or taken
        else:
            verdict, points = Verdict.SET, -bid.set
    elif taken < tricks_needed(board):
        verdict, points, against = Verdict.EUCHRED, 0, _euchre_points(board, taken)
    elif taken < rules.hand_size:
        verdict, points, against = Verdict.MADE, MADE_POINTS, 0
    else:
        march = rules.size.lone_march if board.alone else None
        verdict, points, against = Verdict.MARCH, march or rules.size.march, 0
    makers = rules.side(board.maker)
    return Outcome(verdict, tuple(points if s == makers else against for s in range(rules.sides)))


def hand_points(rules: Rules) -> set[tuple[int, ...]]:
    """What a hand can score, by side, in a game without an auction."""
    made = {MADE_POINTS, rules.size.march, rules.size.lone_march or MADE_POINTS}
    euchres = {EUCHRE_POINTS}
    euchres |= {LONE_DEFENCE_POINTS} if rules.defend_alone else set()
    euchres |= {SUPER_EUCHRE_POINTS} if rules.super_euchre else set()
    outcomes = [(points, 0) for points in made] + [(0, points) for points in euchres]
    sides = range(rules.sides)
    return {tuple(one[side != makers] for side in sides) for makers in sides for one in outcomes}


def judge_game(
    rules: Rules, score: Sequence[int], hands_scored: int, made_by: int | None = None
) -> tuple[bool, int | None]:
    """Whether the game is over, and the side that won. `made_by` just made its bid."""
    best, second = sorted(score, reverse=True)[:2]
    lead = best - second
    leader = score.index(best) if lead else None
    if rules.hands:
        return (True, leader) if hands_scored >= rules.hands else (False, None)
    auction = rules.auction
    if auction and auction.bidders_go_out and made_by is not None and second >= rules.target:
        return True, made_by
    won = (
        (best >= rules.target and lead >= (2 if rules.win_by_two else 1))
        or 0 < rules.mercy <= lead
        or (lead > 0 and second <= -rules.target)
    )
    return (True, leader) if won else (False, None)


def one_hand_can_decide(rules: Rules) -> bool:
    """Whether the very first hand might end the game."""
    if rules.auction:
        top = rules.auction.bids[-1]
        most, widest_lead = top.set, top.set + rules.hand_size
    else:
        euchre = SUPER_EUCHRE_POINTS if rules.super_euchre else EUCHRE_POINTS
        most = widest_lead = max(rules.size.lone_march or 0, rules.size.march, euchre)
    if rules.hands:
        return rules.hands == 1
    return rules.target <= most or 0 < rules.mercy <= widest_lead
