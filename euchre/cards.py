"""Cards, and how trump ranks them. A card is its written form: `9C`, `TD`, `JH`, or `B`."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeAlias

from euchre.errors import NotationError, quote

Card: TypeAlias = str
Suit: TypeAlias = str

SUITS: tuple[Suit, ...] = ("C", "D", "H", "S")
NO_TRUMP: Suit = "N"
#: No trump, and the lowest card of the suit led wins.
LOW_NO_TRUMP: Suit = "L"
NO_TRUMPS = (NO_TRUMP, LOW_NO_TRUMP)
RANKS = "789TJQKA"
BENNY: Card = "B"
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_NAMES |= {NO_TRUMP: "no-trump", LOW_NO_TRUMP: "low no-trump"}
RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
TRUMP_POWER = 10
#: The size of the pack that has each of the usual cards twice.
DOUBLE_DECK = 48


@cache
def pack(size: int = 24, benny: bool = False) -> tuple[Card, ...]:
    copies = 2 if size == DOUBLE_DECK else 1
    ranks = RANKS[-size // (4 * copies) :]
    cards = tuple(rank + suit for suit in SUITS for rank in ranks for _ in range(copies))
    return (*cards, BENNY) if benny else cards


ALL_CARDS = pack(32, benny=True)
_BY_SPELLING = {card: card for card in ALL_CARDS} | {f"10{s}": f"T{s}" for s in SUITS}


def parse_card(text: object) -> Card:
    """Read a card as people write it: either case, and `10h` for `TH`."""
    card = _BY_SPELLING.get(text.strip().upper()) if isinstance(text, str) else None
    if card is None:
        raise NotationError(f"{quote(text)} is not a card. Write rank then suit, as in 9C or TD.")
    return card


def card_name(card: Card) -> str:
    if card == BENNY:
        return "benny"
    return f"{RANK_NAMES.get(card[0], card[0])} of {SUIT_NAMES[card[1]]}"


def without(cards: Iterable[Card], gone: Iterable[Card | None]) -> tuple[Card, ...]:
    """`cards`, less one copy for each time that a card is in `gone`."""
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return tuple(left)


def right_bower(trump: Suit | None) -> Card | None:
    return f"J{trump}" if trump in SAME_COLOUR else None


def left_bower(trump: Suit | None) -> Card | None:
    return f"J{SAME_COLOUR[trump]}" if trump in SAME_COLOUR else None


def is_low(card: Card) -> bool:
    """A 10 or lower."""
    return card[0] in "789T"


@cache
def suit_of(card: Card, trump: Suit | None) -> Suit:
    """The suit that a card follows. The left bower and the benny are trump."""
    if card == BENNY:
        return trump or NO_TRUMP
    return trump if trump and card == left_bower(trump) else card[1]


@cache
def power(card: Card, trump: Suit | None) -> int:
    """Strength within the suit that the card follows. Every trump has at least TRUMP_POWER."""
    if trump == LOW_NO_TRUMP and card != BENNY:
        return RANKS[::-1].index(card[0])
    bowers = (left_bower(trump), right_bower(trump), BENNY)
    if card in bowers:
        return TRUMP_POWER + len(RANKS) + bowers.index(card)
    return RANKS.index(card[0]) + (TRUMP_POWER if card[1] == trump else 0)


def beats(card: Card, best: Card, trump: Suit | None) -> bool:
    """Whether `card` takes a trick that `best` is winning. Its twin does not."""
    in_the_running = suit_of(card, trump) in (suit_of(best, trump), trump)
    return in_the_running and power(card, trump) > power(best, trump)


def winning_index(cards: Sequence[Card], trump: Suit | None) -> int:
    best = 0
    for index in range(1, len(cards)):
        if beats(cards[index], cards[best], trump):
            best = index
    return best


@cache
def _places(trump: Suit | None) -> dict[Card, int]:
    order = "SHCD"  # The colours alternate.
    first = order.find(trump) if trump in SUITS else 0

    def place(card: Card) -> tuple[bool, int, int]:
        suit = (order.find(suit_of(card, trump)) - first) % 4
        return card != BENNY, suit, -power(card, trump)

    return {card: index for index, card in enumerate(sorted(ALL_CARDS, key=place))}


def sort_cards(cards: Iterable[Card], trump: Suit | None) -> tuple[Card, ...]:
    """As a player holds them: trump first, then by suit, each from strong to weak."""
    return tuple(sorted(cards, key=_places(trump).__getitem__))
