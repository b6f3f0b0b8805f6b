"""The two rounds of calls, with the house rules that rescue a poor hand in the first."""

from itertools import combinations

from euchre.cards import NO_TRUMPS, SUIT_NAMES, SUITS, Card, Suit, is_low
from euchre.errors import IllegalCall, IllegalMove, WrongPhase
from euchre.moves import PASS, REDEAL, Kind, Move, call, under
from euchre.phases import flow
from euchre.state import Board, Hand, Phase, Verdict


def is_stuck(board: Board) -> bool:
    last_word = board.phase is Phase.ROUND_TWO and board.turn == board.dealer
    return last_word and board.rules.stick_the_dealer


def must_go_alone(board: Board) -> bool:
    first_round = board.rules.canadian_loner and board.phase is Phase.ROUND_ONE
    return first_round and board.turn in board.rules.partners(board.dealer)


def _suits_on_offer(board: Board) -> list[Suit]:
    assert board.up_card is not None
    if board.phase is Phase.ROUND_ONE:
        return [board.up_card[1]]
    return [s for s in SUITS if s != board.up_card[1]] + [*board.rules.no_trumps]


def _may_name(board: Board, cards: tuple[Card, ...], suit: Suit) -> bool:
    if not board.rules.natural_trump or suit in NO_TRUMPS or is_stuck(board):
        return True
    return any(card[1:] == suit for card in cards)


def _rescues(board: Board, cards: tuple[Card, ...]) -> list[Move]:
    rules, moves = board.rules, []
    high_ranks = [card[0] for card in cards if not is_low(card)]
    poor = (rules.farmers_hand and not high_ranks) or (rules.ace_no_face and high_ranks == ["A"])
    if poor and board.went_under != board.turn:
        moves.append(REDEAL)
    if rules.going_under and board.went_under is None:
        moves += map(under, combinations(sorted(filter(is_low, cards)), 3))
    return moves


def legal(board: Board, cards: tuple[Card, ...]) -> list[Move]:
    moves = [] if is_stuck(board) else [PASS]
    for suit in _suits_on_offer(board):
        if _may_name(board, cards, suit):
            if not must_go_alone(board):
                moves.append(call(suit))
            if board.rules.allows_loners:
                moves.append(call(suit, alone=True))
    return moves + _rescues(board, cards) if board.phase is Phase.ROUND_ONE else moves


def refusal(board: Board, cards: tuple[Card, ...], move: Move) -> IllegalMove:
    if move.kind is Kind.PASS:
        return IllegalCall("The dealer is stuck, and must name trump.")
    if move.kind is Kind.REDEAL:
        return IllegalCall(
            "A redeal needs farmers_hand or ace_no_face, such a hand, and round one."
        )
    if move.kind is Kind.UNDER:
        return IllegalCall(
            "Going under needs going_under and three of your cards of 10 or lower, "
            "in round one, once a deal."
        )
    if move.kind is not Kind.CALL:
        return WrongPhase("Trump has not been made: pass, or call a suit.")
    offered = _suits_on_offer(board)
    if move.suit not in offered:
        if board.phase is Phase.ROUND_ONE:
            return IllegalCall(f"In round one only {SUIT_NAMES[offered[0]]} can be called.")
        if move.suit in NO_TRUMPS:
            return IllegalCall(f"{SUIT_NAMES[move.suit].capitalize()} is not in this game's rules.")
        return IllegalCall(f"The turned-down suit, {SUIT_NAMES[move.suit]}, cannot be named.")
    if not _may_name(board, cards, move.suit):
        return IllegalCall("Natural trump: you must hold a card printed with that suit.")
    if move.alone:
        return IllegalCall(f"Nobody goes alone with {board.rules.players} players.")
    return IllegalCall("Canadian loner: the dealer's partner may order up only by going alone.")


def advance(hand: Hand, move: Move) -> Hand:
    board = hand.board
    if move.kind is Kind.PASS:
        return hand.with_board(_after_pass(board))
    if move.kind is Kind.REDEAL:
        return hand.with_board(flow.finish_unplayed(board, Verdict.REDEAL))
    if move.kind is Kind.UNDER:
        return _go_under(hand, move.cards)
    made = flow.make_trump(board, move.suit, move.alone)
    if board.phase is Phase.ROUND_ONE:
        return flow.pick_up(hand.with_board(made))
    return hand.with_board(flow.call_for_best(made))


def _after_pass(board: Board) -> Board:
    board = board._replace(passes=board.passes + 1, turn=board.left_of(board.actor))
    if board.passes == board.rules.players:
        return board._replace(phase=Phase.ROUND_TWO)
    if board.passes == 2 * board.rules.players:
        return flow.finish_unplayed(board, Verdict.THROWN_IN)
    return board


def _go_under(hand: Hand, shown: tuple[Card, ...]) -> Hand:
    seat, kitty = hand.board.actor, hand.kitty
    hand = hand.without(seat, shown)
    return hand.holding(seat, hand.cards[seat] + kitty[1:4])._replace(
        board=hand.board._replace(went_under=seat), kitty=(kitty[0], *shown, *kitty[4:])
    )
