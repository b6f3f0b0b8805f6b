"""What a hand is worth with a given trump, in tricks, roughly."""

from collections.abc import Sequence

from euchre.cards import NO_TRUMP, SUITS, TRUMP_POWER, Card, Suit, power, suit_of

#: By power: the 7 up to the ace (no trump has the jack's place), then left, right and benny.
TRUMP_WORTH = (0.45, 0.45, 0.5, 0.52, 0.0, 0.55, 0.6, 0.68, 0.8, 1.0, 1.15)
ACE, GUARDED_KING, KING, VOID = 0.45, 0.2, 0.08, 0.14


def of_suit(cards: Sequence[Card], suit: Suit | None, trump: Suit | None) -> list[Card]:
    return [card for card in cards if suit_of(card, trump) == suit]


def worth(cards: Sequence[Card], trump: Suit) -> float:
    if trump == NO_TRUMP:
        return sum(_run(of_suit(cards, suit, trump)) for suit in SUITS)
    trumps = of_suit(cards, trump, trump)
    total = sum(TRUMP_WORTH[power(card, trump) - TRUMP_POWER] for card in trumps)
    for suit in SUITS:
        if suit == trump:
            continue
        ranks = [card[0] for card in of_suit(cards, suit, trump)]
        if "A" in ranks:
            total += ACE + GUARDED_KING * ("K" in ranks)
        elif "K" in ranks:
            total += KING
        elif not ranks and len(trumps) > 1:
            total += VOID
    return total


def _run(cards: list[Card]) -> float:
    """One suit at no-trump: an unbroken run from the ace wins, and brings in what is below."""
    ranks = {card[0] for card in cards}
    run = next((index for index, rank in enumerate("AKQJT9") if rank not in ranks), 6)
    if run:
        return 0.85 * run + (0.6 if run > 1 else 0.25) * (len(ranks) - run)
    return 0.4 if "K" in ranks and len(ranks) > 1 else 0.0


def worst_card(cards: Sequence[Card], trump: Suit) -> Card:
    """The card whose loss hurts least."""

    def kept(card: Card) -> tuple[float, int]:
        return round(worth([other for other in cards if other != card], trump), 3), -power(
            card, trump
        )

    return max(cards, key=kept)
