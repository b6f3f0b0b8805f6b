"""What a hand is worth with a given trump, in tricks, roughly."""

from collections.abc import Sequence

from euchre.cards import (
    NO_TRUMPS,
    SUITS,
    TRUMP_POWER,
    Card,
    Suit,
    pack,
    power,
    sort_cards,
    suit_of,
    without,
)

#: By power: the 7 up to the ace (no trump has the jack's place), then left, right and benny.
TRUMP_WORTH = (0.5, 0.5, 0.55, 0.56, 0.0, 0.58, 0.6, 0.63, 0.72, 1.05, 1.2)
BOTH_BOWERS, ACE, KING, VOID = 0.15, 0.36, 0.1, 0.16


def of_suit(cards: Sequence[Card], suit: Suit | None, trump: Suit | None) -> list[Card]:
    return [card for card in cards if suit_of(card, trump) == suit]


def trump_worth(card: Card, trump: Suit) -> float:
    return TRUMP_WORTH[power(card, trump) - TRUMP_POWER]


def worth(cards: Sequence[Card], trump: Suit, copies: int = 1) -> float:
    """`copies` is how many of each card the pack has."""
    if trump in NO_TRUMPS:
        return sum(_run(of_suit(cards, suit, trump), trump, copies) for suit in SUITS)
    trumps = of_suit(cards, trump, trump)
    total = sum(trump_worth(card, trump) for card in trumps)
    total += BOTH_BOWERS * (sum(card[0] == "J" for card in trumps) >= 2)
    for suit in SUITS:
        if suit == trump:
            continue
        ranks = [card[0] for card in of_suit(cards, suit, trump)]
        total += ACE * ranks.count("A") + KING * ("K" in ranks) + VOID * bool(trumps and not ranks)
    return total


def _run(cards: list[Card], trump: Suit, copies: int) -> float:
    """One suit at no-trump: an unbroken run from the top wins, and brings in what is below."""
    if not cards:
        return 0.0
    order = sort_cards(of_suit(pack(), cards[0][1], trump) * copies, trump)
    missing = without(order, cards)
    held = sort_cards(cards, trump)
    run = sum(not missing or power(card, trump) >= power(missing[0], trump) for card in held)
    if run:
        return 0.85 * run + (0.6 if run > copies else 0.25) * (len(held) - run)
    return 0.4 if held[0] == order[copies] and len(held) > 1 else 0.0


def worst_card(cards: Sequence[Card], trump: Suit) -> Card:
    """The card whose loss hurts least. Of equals, one from a short suit, and a low one."""

    def kept(card: Card) -> tuple[float, int, int]:
        rest = without(cards, [card])
        length = len(of_suit(rest, suit_of(card, trump), trump))
        return round(worth(rest, trump), 3), -length, -power(card, trump)

    return max(cards, key=kept)
