"""A seat's cards and legal moves, described so that the page can draw them and know no rule."""

from typing import Any

from bot.text import words
from euchre.cards import SUIT_NAMES, sort_cards, suit_of
from euchre.moves import Kind, Move
from euchre.state import Board, Phase
from euchre.views import View


def held(view: View) -> list[dict[str, Any]]:
    """In round one, as if the up-card's suit were trump, so that the bowers sit together."""
    board, cards, trump = view.board, view.cards, view.board.trump
    if board.phase is Phase.ROUND_ONE and board.up_card:
        cards = sort_cards(cards, board.up_card[1])
    return [
        {"card": card, "role": words.role_of(card, trump), "trump": suit_of(card, trump) == trump}
        for card in cards
    ]


def _label(move: Move, board: Board) -> str:
    """Moves that are made with cards share one, such as "Discard"."""
    match move.kind:
        case Kind.CALL if board.phase is Phase.ROUND_ONE:
            if move.alone:
                return "Go alone"
            return "Pick it up" if board.turn == board.dealer else "Order it up"
        case Kind.CALL:
            return SUIT_NAMES[move.suit].capitalize()
        case Kind.UNDER:
            return "Go under"
        case Kind.DISCARD if move.alone:
            return "Go alone"
    return move.kind.capitalize() + " alone" * move.alone


def _choice(move: Move, board: Board) -> tuple[int, dict[str, Any]]:
    """Its place in its row, and the choice. Whatever risks the most has a row of its own."""
    label, risky = _label(move, board), move.alone
    note = "alone" if move.alone and "alone" not in label else ""
    place = list(SUIT_NAMES).index(move.suit) if move.suit else 0
    if move.bid and (auction := board.rules.auction):
        bid = auction.find(move.bid)
        label, risky, place = bid.label, bid == auction.bids[-1], auction.bids.index(bid)
        if not label.isdecimal():
            stakes = f", +{bid.made} or −{bid.set}" if bid.made else ""
            note = f"all {bid.tricks}{' alone' * bid.alone}{stakes}"
    row = "risky" if risky else "main" if move.kind in (Kind.CALL, Kind.BID) else "plain"
    drawn = {"label": label, "note": note, "row": row, "suit": move.suit, "cards": move.cards}
    return place, drawn | {"move": str(move)}


def choices(legal: tuple[Move, ...], board: Board) -> list[dict[str, Any]]:
    placed = sorted((_choice(move, board) for move in legal), key=lambda each: each[0])
    return [choice for _, choice in placed]
