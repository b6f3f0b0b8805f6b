"""The cheat sheet's picture: how the cards rank."""

from collections.abc import Sequence

from bot.art import palette
from bot.art.canvas import BODY, INNER, MARGIN, RIGHT, SMALL, TITLE, Box, Canvas
from euchre.cards import (
    NO_TRUMP,
    NO_TRUMPS,
    SUIT_NAMES,
    SUITS,
    Card,
    Suit,
    left_bower,
    right_bower,
    sort_cards,
    suit_of,
)
from euchre.rules import Rules


def ranked(rules: Rules, suit: Suit, trump: Suit) -> tuple[Card, ...]:
    """The cards that follow `suit`, from best to worst, each once."""
    return sort_cards((card for card in set(rules.pack) if suit_of(card, trump) == suit), trump)


def draw_trump_order(rules: Rules, trump: Suit) -> bytes:
    """Trump from high to low, then the other suits."""
    others = [suit for suit in SUITS if suit != trump]
    others_top = 84 if trump in NO_TRUMPS else 306
    canvas = Canvas(others_top + 96 * len(others) + 8)
    if trump in NO_TRUMPS:
        title = "No-trump: no bowers, aces high" if trump == NO_TRUMP else "Low: best first"
        canvas.text(MARGIN, 44, title, TITLE, bold=True)
    else:
        canvas.suit(MARGIN + 28, 44, trump, 56)
        canvas.text(MARGIN + 68, 44, f"With {SUIT_NAMES[trump]} as trump", TITLE, bold=True)
        canvas.panel(Box(MARGIN // 2, 84, INNER + MARGIN, 168))
        cards = ranked(rules, trump, trump)
        for card, box in zip(cards, _draw_run(canvas, cards, trump, 98, 106), strict=True):
            if card == right_bower(trump):
                bowers = "right, left bower"
                canvas.text(box.x - 4, 230, bowers, SMALL, palette.GOLD, bold=True)
        canvas.text(RIGHT, 230, "lowest trump", SMALL, palette.MUTED, align="right")
        canvas.text(MARGIN, 280, "Any trump beats all of these", BODY, palette.MUTED)
    for index, suit in enumerate(others):
        top, cards = others_top + 96 * index, ranked(rules, suit, trump)
        last = _draw_run(canvas, cards, trump, top, 86, widest=78)[-1]
        if f"J{suit}" == left_bower(trump):
            for y, line in ((top + 28, "its jack"), (top + 58, "is trump")):
                canvas.text(last.x + last.width + 14, y, line, SMALL, palette.GOLD)
    return canvas.png()


def draw_possible_trumps(rules: Rules, suits: Sequence[Suit]) -> bytes:
    """Before trump is made: the order that each suit would have."""
    canvas = Canvas(80 + 150 * len(suits))
    canvas.text(MARGIN, 42, "Trump, from high to low", TITLE, bold=True)
    for index, suit in enumerate(suits):
        top = 80 + 150 * index
        canvas.text(MARGIN, top + 14, f"If {SUIT_NAMES[suit]} are called", BODY, palette.MUTED)
        _draw_run(canvas, ranked(rules, suit, suit), suit, top + 42, 94)
    canvas.text(RIGHT, 94, "bowers in gold", SMALL, palette.GOLD, align="right")
    return canvas.png()


def _draw_run(
    canvas: Canvas, cards: Sequence[Card], trump: Suit, top: int, height: int, widest: int = 98
) -> list[Box]:
    step = min(widest, (INNER + 4) // len(cards))
    width = step - (12 if widest > 90 else 8)
    boxes = [Box(MARGIN + 4 + index * step, top, width, height) for index in range(len(cards))]
    for card, box in zip(cards, boxes, strict=True):
        bower = card in (right_bower(trump), left_bower(trump))
        canvas.card(box, card, palette.GOLD if bower else None)
    return boxes
