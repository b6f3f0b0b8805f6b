"""Cards and suits as text."""

from collections.abc import Iterable

from euchre.cards import ALL_CARDS, BENNY, SUIT_NAMES, Card, Suit

# U+FE0E asks for the text form: the black suit emojis vanish on the dark theme.
SIGNS = {"C": "♣\ufe0e", "D": "♦\ufe0e", "H": "♥\ufe0e", "S": "♠\ufe0e"}


def card_text(card: Card) -> str:
    return "Benny" if card == BENNY else card[0].replace("T", "10") + SIGNS[card[1]]


AS_TEXT = {card: card_text(card) for card in ALL_CARDS} | SIGNS | {"back": "▯", "empty": "–"}


class CardText:
    def __init__(self) -> None:
        self._shown, self._between = AS_TEXT, "\u2002"

    def __getitem__(self, key: str) -> str:
        """A card, a suit, "back" or "empty"."""
        return self._shown.get(key, "")

    def cards(self, cards: Iterable[Card]) -> str:
        return self._between.join([self._shown[card] for card in cards])

    def suit(self, suit: Suit) -> str:
        """The sign and the name."""
        return f"{self[suit]} {SUIT_NAMES[suit]}".lstrip()
