"""Moves, and how records write them."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from euchre.cards import ALL_CARDS, SUIT_NAMES, Card, Suit, parse_card
from euchre.errors import NotationError, quote
from euchre.forms import BID_NAMES


class Kind(StrEnum):
    PASS = "pass"
    CALL = "call"
    DISCARD = "discard"
    PLAY = "play"
    DEFEND = "defend"
    REDEAL = "redeal"
    UNDER = "under"
    BID = "bid"
    GIVE = "give"


#: Moves whose cards the table does not see.
FACE_DOWN = (Kind.DISCARD, Kind.GIVE)


class Move(NamedTuple):
    """`str(move)` is its written form. A face-down move in the public log has no cards."""

    kind: Kind
    cards: tuple[Card, ...] = ()
    suit: Suit = ""
    bid: str = ""
    alone: bool = False

    @property
    def card(self) -> Card:
        return self.cards[0]

    def __str__(self) -> str:
        words = (self.kind, *self.cards, self.suit, self.bid, "alone" if self.alone else "")
        return " ".join(word for word in words if word)


PASS = Move(Kind.PASS)
REDEAL = Move(Kind.REDEAL)
DEFEND_ALONE = Move(Kind.DEFEND, alone=True)
_PLAYS = {card: Move(Kind.PLAY, (card,)) for card in ALL_CARDS}


def play(card: Card) -> Move:
    return _PLAYS[card]


def call(suit: Suit, alone: bool = False) -> Move:
    return Move(Kind.CALL, suit=suit, alone=alone)


def discard(card: Card, alone: bool = False) -> Move:
    return Move(Kind.DISCARD, (card,), alone=alone)


def give(card: Card) -> Move:
    return Move(Kind.GIVE, (card,))


def under(cards: Iterable[Card]) -> Move:
    return Move(Kind.UNDER, tuple(sorted(cards)))


def bid(name: str) -> Move:
    return Move(Kind.BID, bid=name)


def parse_move(text: object) -> Move:
    """Read a move in either case, with any spacing."""
    move = _parse(text) if isinstance(text, str) and len(text) <= 60 else None
    if move is None:
        raise NotationError(f"{quote(text)} is not a move. Examples: pass, call H, play AH.")
    return move


@lru_cache(maxsize=1024)
def _parse(text: str) -> Move | None:
    match text.lower().split():
        case ["pass"]:
            return PASS
        case ["redeal"]:
            return REDEAL
        case ["defend", "alone"]:
            return DEFEND_ALONE
        case ["call", suit, *rest] if suit.upper() in SUIT_NAMES and rest in ([], ["alone"]):
            return call(suit.upper(), bool(rest))
        case ["discard", card, *rest] if rest in ([], ["alone"]):
            return discard(parse_card(card), bool(rest))
        case ["play", card]:
            return play(parse_card(card))
        case ["give", card]:
            return give(parse_card(card))
        case ["under", *cards] if len(cards) == 3:
            return under(map(parse_card, cards))
        case ["bid", name] if name in BID_NAMES:
            return bid(name)
    return None
