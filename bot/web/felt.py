"""A hand, in the shapes that the page's felt draws: at a live table, or anywhere else.

After changing one, run `.ci/check-page --write` to bring the page's types up to date.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal

from msgspec import Struct

from bot.text import hand_in_play, hands, words
from bot.text.words import IN_WORDS
from euchre.cards import SUIT_NAMES, Card, Suit, suit_of
from euchre.moves import Kind, Move
from euchre.rules import Rules
from euchre.state import Board, Phase, Play

#: The latest moves in each frame, so that a page that skipped some can still announce them.
MOVES_TOLD = 6


class Part(Struct, rename="camel"):
    pass


class Seat(Part):
    name: str
    side: int
    computer: bool
    away: bool
    kept_for: str | None
    guest: bool = False


class SeatInHand(Part):
    """A seat's part in this hand."""

    held: int
    #: Only in practice, and in a replay.
    open: tuple[Card, ...] | None
    tricks: int
    said: str | None
    out: bool
    alone: bool


class Trick(Part):
    plays: tuple[Play, ...]
    winner: int
    why: str


class Outcome(Part):
    hand: int
    title: str
    words: str
    points: tuple[int, ...]


class Trump(Part):
    suit: str
    name: str


class Bid(Part):
    label: str
    tricks: int


class Under(Part):
    seat: int
    cards: tuple[Card, ...]


class Hand(Part):
    number: int
    dealer: int
    turn: int | None
    trump: Trump | None
    maker: int | None
    bid: Bid | None
    up_card: Card | None
    #: None once trump is made.
    kitty: Literal["up", "down"] | None
    picked_up: bool
    under: Under | None
    places: list[SeatInHand]
    #: The seats of different sides that defend together.
    allies: tuple[int, ...]
    trick: tuple[Play, ...]
    winning: int | None
    tricks_done: int
    last_trick: Trick | None
    moves: int
    #: The latest few moves, each with its seat.
    told: list[tuple[int, str]]
    outcome: Outcome | None
    #: Who made trump, if the seat has changed hands since.
    caller: str | None = None


class Held(Part):
    card: Card
    role: str | None
    trump: bool


@lru_cache(maxsize=64)
def _teller(rules: Rules) -> Callable[[Move], str]:
    return lru_cache(256)(lambda move: words.move_made(move, rules, IN_WORDS))


def _said(move: Move, rules: Rules) -> str:
    """Short enough for a speech bubble."""
    called = move.kind is Kind.CALL and SUIT_NAMES[move.suit] + ", alone" * move.alone
    return (called or _teller(rules)(move)).capitalize()


def _places(board: Board, open_hands: Sequence[tuple[Card, ...]]) -> list[SeatInHand]:
    said, played = hand_in_play.calls(board), {seat for seat, _ in board.trick}
    left = board.rules.hand_size - len(board.tricks)
    extra = board.turn if board.phase is Phase.DISCARD else None
    winners = [trick.winner for trick in board.tricks]
    return [
        SeatInHand(
            held=left - (seat in played) + (seat == extra),
            open=open_hands[seat] if open_hands else None,
            tricks=winners.count(seat),
            said=_said(said[seat], board.rules) if seat in said else None,
            out=seat in board.sitting_out,
            alone=seat == board.lone_defender or (board.alone and seat == board.maker),
        )
        for seat in range(board.rules.players)
    ]


def last_trick(board: Board) -> Trick | None:
    if not board.tricks:
        return None
    trick = board.tricks[-1]
    return Trick(trick.plays, trick.winner, words.why_won(trick, board.trump))


def outcome(board: Board, names: Sequence[str], number: int) -> Outcome | None:
    if not board.outcome:
        return None
    told = hands.exclamation(board), hands.how_it_went(board, names)
    return Outcome(number, *told, board.outcome.points)


def hand_of(
    board: Board,
    number: int,
    open_hands: Sequence[tuple[Card, ...]] = (),
    last: Trick | None = None,
    scored: Outcome | None = None,
) -> Hand:
    best, bidding = board.winning_play, board.trump is None and board.outcome is None
    tell = _teller(board.rules)
    return Hand(
        number=number,
        dealer=board.dealer,
        turn=board.turn,
        trump=Trump(board.trump, SUIT_NAMES[board.trump]) if board.trump else None,
        maker=board.maker,
        bid=Bid(board.bid.label, board.bid.tricks) if board.bid else None,
        up_card=board.up_card,
        kitty=("down" if hand_in_play.is_turned_down(board) else "up") if bidding else None,
        picked_up=board.picked_up,
        under=Under(*under) if (under := hand_in_play.gone_under(board)) else None,
        places=_places(board, open_hands),
        allies=hand_in_play.allies(board),
        trick=board.trick,
        winning=best.seat if best else None,
        tricks_done=len(board.tricks),
        last_trick=last,
        moves=len(board.log),
        told=[(seat, tell(move)) for seat, move in board.log[-MOVES_TOLD:]],
        outcome=scored,
    )


@cache
def _held(card: Card, trump: Suit | None) -> Held:
    return Held(card, words.role_of(card, trump), suit_of(card, trump) == trump)


def held(cards: Iterable[Card], trump: Suit | None) -> list[Held]:
    return [_held(card, trump) for card in cards]
