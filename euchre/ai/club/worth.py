"""What a hand is worth with a given trump, in tricks, roughly."""

from collections.abc import Sequence

from euchre.cards import NO_TRUMP, SUITS, TRUMP_POWER, Card, Suit, power, suit_of

#: By power: the 7 up to the ace (no trump has the jack's place), then left, right and benny.
TRUMP_WORTH = (0.5, 0.5, 0.55, 0.56, 0.0, 0.58, 0.6, 0.63, 0.72, 1.05, 1.2)
BOTH_BOWERS, ACE, KING, VOID = 0.15, 0.36, 0.1, 0.16


def of_suit(cards: Sequence[Card], suit: Suit | None, trump: Suit | None) -> list[Card]:
    return [card for card in cards if suit_of(card, trump) == suit]


def trump_worth(card: Card, trump: Suit) -> float:
    return TRUMP_WORTH[power(card, trump) - TRUMP_POWER]


def worth(cards: Sequence[Card], trump: Suit) -> float:
    if trump == NO_TRUMP:
        return sum(_run(of_suit(cards, suit, trump)) for suit in SUITS)
    trumps = of_suit(cards, trump, trump)
    total = sum(trump_worth(card, trump) for card in trumps)
    total += BOTH_BOWERS * (sum(card[0] == "J" for card in trumps) == 2)
    for suit in SUITS:
        if suit == trump:
            continue
        ranks = [card[0] for card in of_suit(cards, suit, trump)]
        total += ACE * ("A" in ranks) + KING * ("K" in ranks) + VOID * bool(trumps and not ranks)
    return total


def _run(cards: list[Card]) -> float:
    """One suit at no-trump: an unbroken run from the ace wins, and brings in what is below."""
    ranks = {card[0] for card in cards}
    run = next((index for index, rank in enumerate("AKQJT9") if rank not in ranks), 6)
    if run:
        return 0.85 * run + (0.6 if run > 1 else 0.25) * (len(ranks) - run)
    return 0.4 if "K" in ranks and len(ranks) > 1 else 0.0


def worst_card(cards: Sequence[Card], trump: Suit) -> Card:
    """The card whose loss hurts least. Of equals, one from a short suit, and a low one."""

    def kept(card: Card) -> tuple[float, int, int]:
        rest = [other for other in cards if other != card]
        length = len(of_suit(rest, suit_of(card, trump), trump))
        return round(worth(rest, trump), 3), -length, -power(card, trump)

    return max(cards, key=kept)
