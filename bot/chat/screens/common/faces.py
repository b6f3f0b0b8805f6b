"""Cards and suits in a message: our own emojis where they have been uploaded, or else text."""

import re
from collections.abc import Iterable

from bot.chat.screens.common.parts import Emoji
from euchre.cards import ALL_CARDS, BENNY, NO_TRUMP, SUIT_NAMES, SUITS, Card, Suit

# U+FE0E asks for the text form: the black suit emojis vanish on the dark theme.
SIGNS = {"C": "♣\ufe0e", "D": "♦\ufe0e", "H": "♥\ufe0e", "S": "♠\ufe0e"}
#: What has an emoji: each card, each suit, a card's back, and the score cards showing 0 to 10.
KEYS = (*ALL_CARDS, *SUITS, "back", *(f"score{points}" for points in range(11)))
_EMOJI = re.compile(r"<:euchre_([A-Za-z0-9]+)_\w+:\d+>")


def card_text(card: Card) -> str:
    return "Benny" if card == BENNY else card[0].replace("T", "10") + SIGNS[card[1]]


_TEXT = {card: card_text(card) for card in ALL_CARDS} | SIGNS | {"back": "▯"}


def emoji_name(key: str, version: str) -> str:
    return f"euchre_{key}_{version}"


def without_emojis(content: str) -> str:
    return _EMOJI.sub(lambda found: _TEXT.get(found[1], ""), content)


class Faces:
    def __init__(self) -> None:
        self.emojis: dict[str, Emoji] = {}
        self._shown = _TEXT

    def use(self, emojis: dict[str, Emoji]) -> None:
        self.emojis = emojis
        self._shown = _TEXT | {key: str(emoji) for key, emoji in emojis.items()}

    def __getitem__(self, key: str) -> str:
        """A card, a suit, or another of KEYS."""
        return self._shown.get(key, "")

    def cards(self, cards: Iterable[Card]) -> str:
        return (" " if self.emojis else "\u2002").join([self._shown[card] for card in cards])

    def suit(self, suit: Suit) -> str:
        """The sign and the name."""
        return SUIT_NAMES[suit] if suit == NO_TRUMP else f"{self[suit]} {SUIT_NAMES[suit]}"
