"""The state of one hand, in two parts: the `Board` that everyone knows, and the `Hand` round it.

These are named tuples because a search copies them often, and `_replace` is the quickest copy.
"""

from enum import StrEnum
from typing import NamedTuple

from euchre.cards import Card, Suit, suit_of, winning_index, without
from euchre.deals import Deal
from euchre.forms import Bid
from euchre.moves import Move
from euchre.rules import Rules


class Phase(StrEnum):
    ROUND_ONE = "round one"
    ROUND_TWO = "round two"
    TURNED_BENNY = "turned benny"
    AUCTION = "auction"
    NAME_TRUMP = "naming trump"
    DISCARD = "discard"
    MAKE_ROOM = "making room"
    GIVE = "giving"
    DEFEND = "defending alone"
    PLAY = "play"
    DONE = "done"


class Verdict(StrEnum):
    MADE = "made"
    MARCH = "march"
    EUCHRED = "euchred"
    SET = "set"
    THROWN_IN = "thrown in"
    REDEAL = "redeal"


class Outcome(NamedTuple):
    verdict: Verdict
    #: By side.
    points: tuple[int, ...]

    @property
    def scored(self) -> bool:
        return self.verdict not in (Verdict.THROWN_IN, Verdict.REDEAL)


class Play(NamedTuple):
    seat: int
    card: Card


class Trick(NamedTuple):
    plays: tuple[Play, ...]
    winner: int


class Board(NamedTuple):
    """What everyone at the table knows. Nothing hidden may be added here."""

    rules: Rules
    dealer: int
    up_card: Card | None
    phase: Phase
    #: None once the hand is done.
    turn: int | None
    #: Each seat's move so far. A discard or a card given has no card.
    log: tuple[tuple[int, Move], ...] = ()
    #: Passes in both rounds, or in an auction since the last bid.
    passes: int = 0
    #: The highest bid so far. While an auction runs, `maker` is its bidder.
    bid: Bid | None = None
    trump: Suit | None = None
    maker: int | None = None
    alone: bool = False
    lone_defender: int | None = None
    sitting_out: tuple[int, ...] = ()
    #: Whether the dealer took the up-card: to discard, or sitting out, to give partner a card.
    picked_up: bool = False
    went_under: int | None = None
    trick: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()
    outcome: Outcome | None = None

    @property
    def actor(self) -> int:
        """`turn`, where the hand is known not to be done."""
        assert self.turn is not None
        return self.turn

    @property
    def led_suit(self) -> Suit | None:
        return suit_of(self.trick[0].card, self.trump) if self.trick else None

    @property
    def winning_play(self) -> Play | None:
        """The best card so far in the trick that is being played."""
        if not self.trick:
            return None
        return self.trick[winning_index([play.card for play in self.trick], self.trump)]

    def left_of(self, seat: int) -> int:
        """The next seat that is not sitting out."""
        seat = (seat + 1) % self.rules.players
        return self.left_of(seat) if seat in self.sitting_out else seat

    def is_maker(self, seat: int) -> bool:
        """Whether the seat is on the maker's side."""
        return self.maker is not None and self.rules.side(seat) == self.rules.side(self.maker)

    def allies(self, seat: int, other: int) -> bool:
        """Whether two seats want the same this hand. Cutthroat's defenders do."""
        if self.maker is None:
            return self.rules.side(seat) == self.rules.side(other)
        return self.is_maker(seat) == self.is_maker(other)

    def tricks_of_side(self, side: int) -> int:
        return sum(self.rules.side(trick.winner) == side for trick in self.tricks)


class Hand(NamedTuple):
    """A hand with its secrets. Show a player `views.view_of` it, never this."""

    board: Board
    deal: Deal
    #: What each seat holds now.
    cards: tuple[tuple[Card, ...], ...]
    #: The cards that nobody holds and nobody has played.
    kitty: tuple[Card, ...]
    #: The dealer's, after picking up.
    discard: Card | None = None
    moves: tuple[Move, ...] = ()
    #: In call for best: what the loner laid away, and what their partner gave.
    lone_discard: Card | None = None
    given: Card | None = None

    def with_board(self, board: Board) -> "Hand":
        return Hand(board, *self[1:])

    def holding(self, seat: int, cards: tuple[Card, ...]) -> "Hand":
        held = (*self.cards[:seat], cards, *self.cards[seat + 1 :])
        return Hand(self.board, self.deal, held, *self[3:])

    def without(self, seat: int, gone: tuple[Card, ...]) -> "Hand":
        return self.holding(seat, without(self.cards[seat], gone))
