"""Cards and suits in a message: our own emojis where they have been uploaded, or else text."""

import re

from bot.chat.widgets.parts import Emoji
from bot.text.cards import AS_TEXT, CardText
from euchre.cards import ALL_CARDS, SUIT_NAMES, SUITS, Suit, card_name

#: What has an emoji: each card, each suit, a card's back, an empty place, and scores of 0 to 10.
KEYS = (*ALL_CARDS, *SUITS, "back", "empty", *(f"score{points}" for points in range(11)))
_EMOJI = re.compile(r"<:euchre_([A-Za-z0-9]+)_\w+:\d+>")


def emoji_name(key: str, version: str) -> str:
    return f"euchre_{key}_{version}"


def without_emojis(content: str) -> str:
    return _EMOJI.sub(lambda found: AS_TEXT.get(found[1], ""), content)


class Faces(CardText):
    def __init__(self, *, in_words: bool = False) -> None:
        super().__init__()
        self.in_words = in_words
        if in_words:
            self._shown = {card: card_name(card) for card in ALL_CARDS} | SUIT_NAMES
            self._between = ", "
        self.emojis: dict[str, Emoji] = {}

    def suit(self, suit: Suit) -> str:
        return self[suit] if self.in_words else super().suit(suit)

    def use(self, emojis: dict[str, Emoji]) -> None:
        self.emojis, self._between = emojis, " "
        self._shown = AS_TEXT | {key: str(emoji) for key, emoji in emojis.items()}


#: For those who have chosen Words only.
IN_WORDS = Faces(in_words=True)
