"""The application emojis."""

from functools import cache

from bot.art.canvas import png
from bot.art.cards import back, empty_place, face, suit_badge
from bot.art.score_cards import score_cards
from euchre.cards import SUITS

#: Part of each emoji's name. Change it with the drawing, and the next start uploads them afresh.
VERSION = "1"
SIZE = 128


@cache
def draw_emoji(key: str) -> bytes:
    """`key` is one of `bot.chat.widgets.faces.KEYS`."""
    if key in SUITS:
        return png(suit_badge(key, SIZE))
    if key.startswith("score"):
        return png(score_cards(int(key.removeprefix("score")), SIZE))
    if key == "empty":
        return png(empty_place(SIZE))
    return png(back(SIZE, SIZE) if key == "back" else face(key, SIZE, SIZE))
