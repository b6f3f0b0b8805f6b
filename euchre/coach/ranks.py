"""How to say that one card beats another. At low no-trump, "higher" would mislead."""

from euchre.cards import LOW_NO_TRUMP, Suit


def higher(trump: Suit | None) -> str:
    return "stronger" if trump == LOW_NO_TRUMP else "higher"


def lower(trump: Suit | None) -> str:
    return "weaker" if trump == LOW_NO_TRUMP else "lower"
