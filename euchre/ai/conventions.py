"""When each convention applies, which moves keep it, and what a partner's move then shows.

The kernel states this a second time, in `kernel/conventions.py`, and a test holds the two equal.
"""

from euchre.cards import BENNY, SAME_COLOUR, Card, Suit, beats, suit_of, without
from euchre.conventions import Convention
from euchre.moves import Kind, Move, call
from euchre.scoring import MADE_POINTS, SUPER_EUCHRE_POINTS, judge_game
from euchre.state import Board, Phase
from euchre.views import View


def would_win(view: View, side: int, points: int) -> bool:
    """Whether these points would take the side to the target, and so win."""
    score = [old + points * (index == side) for index, old in enumerate(view.score)]
    rules = view.board.rules
    return not rules.hands and judge_game(rules, score, view.hands_scored + 1) == (True, side)


def only_a_loner_loses(view: View) -> bool:
    """Whether the mover's side needs one point, and only a loner wins it for the dealer's."""
    board, rules = view.board, view.board.rules
    ours, theirs = rules.side(board.actor), rules.side(board.dealer)
    without_one = SUPER_EUCHRE_POINTS if rules.super_euchre else rules.size.march
    return (
        ours != theirs
        and would_win(view, ours, MADE_POINTS)
        and would_win(view, theirs, rules.size.lone_march or 0)
        and not would_win(view, theirs, without_one)
    )


def _trumps(view: View, trump: Suit | None) -> list[Card]:
    return [card for card in view.cards if suit_of(card, trump) == trump]


def _bowers(trumps: list[Card]) -> list[Card]:
    return [card for card in trumps if card[0] in ("J", BENNY)]


def has_sure_trick(view: View, trump: Suit) -> bool:
    """Whether some trump has a lower one to guard it against each higher one that is out."""
    held, out = _trumps(view, trump), without(view.board.rules.pack, view.cards)
    return any(
        sum(beats(card, guard, trump) for guard in held)
        >= sum(beats(other, card, trump) for other in out)
        for card in held
    )


def next_suit(board: Board) -> Suit:
    assert board.up_card is not None
    return SAME_COLOUR[board.up_card[1]]


def _is_worth_next(view: View, suit: Suit) -> bool:
    trumps = _trumps(view, suit)
    side_ace = any(card[0] == "A" and card[1] != suit for card in view.cards)
    return len(trumps) + (side_ace or len(_bowers(trumps)) > 1) >= 3


def _called_for(view: View) -> tuple[Convention, list[Move]] | None:
    """The convention that applies now, agreed or not, and the moves that are its signature."""
    board, partners = view.board, view.board.rules.partners(view.board.actor)
    if not partners or not board.up_card or board.actor != board.left_of(board.dealer):
        return None
    if board.phase is Phase.ROUND_ONE:
        suit = board.up_card[1]
        if only_a_loner_loses(view) and not has_sure_trick(view, suit):
            return Convention.DONATE, [call(suit)]
    elif board.phase is Phase.ROUND_TWO:
        if _is_worth_next(view, next_suit(board)):
            return Convention.NEXT, [call(next_suit(board))]
    elif board.phase is Phase.PLAY and board.maker in partners and not board.tricks:
        trumps = _trumps(view, board.trump)
        leads = _bowers(trumps) or trumps
        return Convention.LEAD_TRUMP, [move for move in view.legal if move.card in leads]
    return None


def shown_by(view: View, move: Move) -> Convention | None:
    """The convention that a legal move follows, whether or not it was agreed."""
    found = _called_for(view)
    return found[0] if found and move in found[1] else None


def allowed(view: View) -> tuple[Move, ...]:
    """The legal moves that keep what the seat has agreed."""
    found = _called_for(view) if view.conventions else None
    if not found or found[0] not in view.conventions:
        return view.legal
    convention, signature = found
    moves = tuple(move for move in view.legal if move in signature)
    if moves and convention is Convention.NEXT:
        return tuple(move for move in view.legal if move.kind is Kind.CALL)
    return moves or view.legal


def kept_by_first_seat(view: View) -> set[Convention]:
    """Every convention falls to the dealer's left. These may bind that seat in this hand."""
    board = view.board
    first = (board.dealer + 1) % board.rules.players
    ours = board.rules.side(first) == board.rules.side(board.actor)
    if not (view.conventions and ours and board.up_card and board.rules.partners(first)):
        return set()
    return {c for c in view.conventions if c is not Convention.DONATE or only_a_loner_loses(view)}


def partner_has_no_trump(view: View) -> bool:
    """Whether partner's opening lead to the side's call denied one."""
    board = view.board
    plays = board.tricks[0].plays if board.tricks else board.trick
    if not plays or Convention.LEAD_TRUMP not in kept_by_first_seat(view):
        return False
    leader, card = plays[0]
    to_a_call = board.maker in board.rules.partners(leader) and board.is_maker(board.actor)
    return to_a_call and leader != board.actor and suit_of(card, board.trump) != board.trump


def may_be_a_donation(view: View) -> bool:
    """Whether trump was ordered up by agreement, and so promises nothing."""
    ordered_at_once = view.board.maker is not None and not view.board.passes
    return ordered_at_once and Convention.DONATE in kept_by_first_seat(view)


def partner_denied_next(view: View) -> bool:
    board = view.board
    passed = board.phase is Phase.ROUND_TWO and board.passes > board.rules.players
    return passed and Convention.NEXT in kept_by_first_seat(view)
