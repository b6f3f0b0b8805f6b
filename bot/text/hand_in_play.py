"""The hand in play: the order of a viewer's cards, what their moves are called, and the calls."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from bot.tables.projection import Projection
from bot.text.words import count
from euchre.cards import SUIT_NAMES, Card, sort_cards
from euchre.forms import Bid
from euchre.moves import Kind, Move
from euchre.scorecard import Scorecard
from euchre.state import Board, Phase
from euchre.views import View

#: A six and a four can show no more.
MOST_MARKED = 10


class Choice(Struct, frozen=True):
    #: As records write it.
    move: str
    #: Moves that differ only in their cards share one, such as "Discard".
    label: str
    note: str
    #: Whatever risks the most has a row of its own, against a tap by mistake.
    row: Literal["main", "plain", "risky"]
    suit: str
    cards: tuple[Card, ...]


def as_held(view: View) -> Sequence[Card]:
    """In round one, as if the up-card's suit were trump, so that the bowers sit together."""
    board = view.board
    if board.phase is Phase.ROUND_ONE and board.up_card:
        return sort_cards(view.cards, board.up_card[1])
    return view.cards


def choice(move: Move, board: Board) -> Choice:
    if move.bid and (auction := board.rules.auction):
        bid = auction.find(move.bid)
        row: Literal["main", "risky"] = "risky" if bid == auction.bids[-1] else "main"
        return Choice(str(move), bid.label, _bid_terms(bid), row, "", ())
    return _choice(move, board.phase is Phase.ROUND_ONE, board.turn == board.dealer)


def _bid_terms(bid: Bid) -> str:
    """For a bid with a name, such as "6 tricks alone, ±12"."""
    made = bid.made or bid.tricks
    stakes = f"±{made}" if made == bid.set else f"+{made} or −{bid.set}"
    named = bid.label != str(bid.tricks)
    return f"{count(bid.tricks, 'trick')}{' alone' * bid.alone}, {stakes}" * named


@lru_cache(maxsize=1024)
def _choice(move: Move, round_one: bool, deals: bool) -> Choice:
    is_call, note = move.kind is Kind.CALL, ""
    if is_call and not round_one:
        label, note = SUIT_NAMES[move.suit].capitalize(), "alone" * move.alone
    elif move.alone and move.kind is not Kind.DEFEND:
        label = "Go alone"
    elif is_call:
        label = "Pick it up" if deals else "Order it up"
    else:
        label = (
            "Go under"
            if move.kind is Kind.UNDER
            else move.kind.capitalize() + " alone" * move.alone
        )
    row: Literal["main", "plain"] = "main" if is_call else "plain"
    return Choice(str(move), label, note, "risky" if move.alone else row, move.suit, move.cards)


def in_order(table: Projection) -> list[Move]:
    """The viewer's moves, with the suits always in the same order. Bids come lowest first."""
    suits, auction = ["", *SUIT_NAMES], table.rules.auction
    bids = ["", *(bid.name for bid in auction.bids)] if auction else [""]
    return sorted(table.legal, key=lambda move: (suits.index(move.suit), bids.index(move.bid)))


def calls(board: Board) -> dict[int, Move]:
    """What each seat has said in this round, until the first card is led. A call stands alone."""
    said: dict[int, Move] = {}
    second_round = False
    for seat, move in () if board.trick or board.tricks else board.log:
        if move.kind is Kind.CALL:
            return {seat: move}
        if move.kind in (Kind.PASS, Kind.BID):
            said[seat] = move
        if board.up_card and len(said) == board.rules.players and not second_round:
            said, second_round = {}, True
    return said


def is_turned_down(board: Board) -> bool:
    return board.passes >= board.rules.players


def gone_under(board: Board) -> tuple[int, tuple[Card, ...]] | None:
    """Who went under, and the cards that they showed."""
    if board.went_under is None:
        return None
    return board.went_under, next(move.cards for _, move in board.log if move.kind is Kind.UNDER)


def allies(board: Board) -> tuple[int, ...]:
    """Among three, the two who defend."""
    if board.rules.sides < 3 or board.maker is None:
        return ()
    return tuple(seat for seat in range(board.rules.players) if seat != board.maker)


def title(table: Projection) -> str:
    return "Practice, with open hands" if table.policy.practice else table.title


def number(game: Scorecard) -> int:
    """A hand that is thrown in does not count."""
    return game.hands_scored + (
        not (game.boards and game.board.outcome and game.board.outcome.scored)
    )


def has_markers(game: Scorecard) -> bool:
    """Whether the score can be shown with a six and a four."""
    return game.rules.auction is None and max(*game.score, game.rules.target) <= MOST_MARKED
