"""The kernel's data. A card is a number, and a set of cards or of seats is a bit mask.

The tables of suits and ranks are filled in by the engine, so that those rules are stated once.
"""

from collections.abc import Callable, Iterable

import numpy as np

from euchre.cards import ALL_CARDS, NO_TRUMPS, SAME_COLOUR, SUITS, Card, beats, power, suit_of

TRUMPS = (*SUITS, *NO_TRUMPS)
NUMBER = {card: number for number, card in enumerate(ALL_CARDS)}
#: Trumps from NO_SUIT on are no-trumps. A card's second copy has its number plus TWIN.
BENNY, NO_SUIT, NONE, TWIN = 32, 4, -1, 31
#: By number.
CARDS = (*ALL_CARDS, *ALL_CARDS[len(ALL_CARDS) - TWIN : BENNY])


def number_of(card: Card, taken: int) -> int:
    """The card's first copy, unless that is among those `taken`."""
    return NUMBER[card] + TWIN * (taken >> NUMBER[card] & 1)


def mask_of(cards: Iterable[Card], taken: int = 0) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << number_of(card, taken | mask)
    return mask


def _those(wanted: Callable[[Card], bool]) -> int:
    return sum(1 << number for number, card in enumerate(CARDS) if wanted(card))


def _by_trump(value: Callable[[Card, str], int]) -> np.ndarray:
    return np.array([[value(card, trump) for card in CARDS] for trump in TRUMPS], np.int64)


def _following(suit: str, trump: str) -> int:
    return _those(lambda card: suit_of(card, trump) == suit)


#: By trump and card: the suit that it follows, its power, and the cards that take a trick from it.
SUIT = _by_trump(lambda card, trump: TRUMPS.index(suit_of(card, trump)))
POWER = _by_trump(power)
BEATEN_BY = _by_trump(lambda card, trump: _those(lambda other: beats(other, card, trump)))
#: By trump and suit: the cards that follow it.
CARDS_OF = np.array([[_following(s, trump) for s in TRUMPS] for trump in TRUMPS], np.int64)
#: By trump and card: the higher cards of its suit.
ABOVE = BEATEN_BY & np.take_along_axis(CARDS_OF, SUIT, axis=1)
#: The same, with the card and its twin.
NOT_BELOW = ABOVE | np.array([_those(card.__eq__) for card in CARDS], np.int64)
JACKS, ACES = _those(lambda card: card[0] == "J"), _those(lambda card: card[0] == "A")
#: By two suits: 0 for the same, 1 for the same colour, 2 for the other colour, 3 for no-trump.
KINSHIP = np.array(
    [
        [(a != b) + (b not in (a, SAME_COLOUR[a])) if {a, b} <= {*SUITS} else 3 for b in TRUMPS]
        for a in TRUMPS
    ],
    np.int64,
)

ROUND_ONE, ROUND_TWO, TURNED_BENNY, AUCTION, NAME_TRUMP, DISCARD, DEFEND, PLAY, DONE = range(9)
MAKE_ROOM, GIVE = 9, 10

# An action is a card's number or one of these, perhaps plus ALONE. CALL adds a suit, and BID the
# bid's place in the auction. UNDER carries its cards' mask from the bit SHOWN upwards.
UNSEEN_CARD, PASS, DEFEND_ALONE, REDEAL, UNDER, CALL, BID = 63, 64, 65, 66, 67, 72, 80
ALONE, SHOWN = 128, 8
MOST_OPTIONS = 12

# An outcome is one of these, or SCORED + (makers' side * CONTRACTS + contract) * TAKEN + tricks.
# A contract is the bid's place, or in Euchre the number of players who are alone.
THROWN_IN, REDEALT, SCORED = 0, 1, 2
CONTRACTS, TAKEN = 11, 13
OUTCOMES = SCORED + 3 * CONTRACTS * TAKEN

_SMALL = """
    players sides size bids once_round lone_bid loners stick_the_dealer no_trumps natural_trump
    canadian_loner defend_alone loner_lead partners_best alone_must_take_five super_euchre modest
    phase turn dealer up passes bid trump maker alone lone_defender sitting_out picked_up gave
    in_trick led best winner taken lost keeps_lead_trump keeps_next keeps_donate
"""
#: One hand. Its first four fields are secret, and the policy reads none of them.
STATE = np.dtype(
    [
        ("hands", np.int64, 6),
        ("discards", np.int64, 6),
        ("given", np.int64),
        ("below", np.int64),  # The three cards under the up-card.
        ("pack", np.int64),
        ("gone", np.int64),  # Played, turned down or shown to go under.
        ("played", np.int64, 6),
        ("outcome", np.int16),
        # By suit, the seats that have failed to follow it, led it, and thrown it away.
        ("void", np.int8, len(TRUMPS)),
        ("led_by", np.int8, len(TRUMPS)),
        ("thrown_by", np.int8, len(TRUMPS)),
        # By seat: the power of its last trump and of its last card thrown away, and its last bid.
        ("last_trump", np.int8, 6),
        ("last_thrown", np.int8, 6),
        ("last_bid", np.int8, 6),
        ("laid_away", np.int8, 6),  # By seat: how many cards it has discarded.
        # `modest` has the sides for which a march is enough, and `in_trick` the seats that played.
        # `keeps_…` are the conventions of the seat on the dealer's left.
        *((name, np.int8) for name in _SMALL.split()),
    ],
    align=True,
)
