"""The cheat sheet: how this hand's cards rank, and what it can score."""

from functools import partial

from bot.art.trump_order import draw_possible_trumps, draw_trump_order, ranked
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import Screen, Upload, box, button, picture, row, text
from bot.features.learning.views.scoring import TWINS, ending_line, scoring_lines
from bot.text.words import rules_line
from euchre.cards import (
    LOW_NO_TRUMP,
    NO_TRUMP,
    SUIT_NAMES,
    SUITS,
    Suit,
    card_name,
    left_bower,
    right_bower,
)
from euchre.rules import Rules
from euchre.state import Board, Phase


def cheat_sheet(board: Board, faces: Faces) -> Screen:
    rules, suits = board.rules, _candidates(board)
    if len(suits) == 1:
        draw = partial(draw_trump_order, rules, suits[0])
    else:
        draw = partial(draw_possible_trumps, rules, suits)
    upload = Upload(
        "trump-order.png", " ".join(order_in_words(rules, suit) for suit in suits), draw
    )
    sheet = box(
        text("### Cheat sheet", _bowers(board, suits, faces), TWINS if rules.copies > 1 else None),
        picture(upload),
        text("**Scoring**", *scoring_lines(rules)),
        text(ending_line(rules), f"-# {rules_line(rules)}"),
        row(button("All the rules", "manual:rules"), button("Lesson", "learn:0")),
    )
    return Screen([sheet], (upload,))


def _candidates(board: Board) -> list[Suit]:
    """Trump, or else the suits that may become it now."""
    if board.trump:
        return [board.trump]
    if board.phase is Phase.ROUND_ONE and board.up_card:
        return [board.up_card[1]]
    turned_down = board.up_card[1:] if board.up_card else None
    return [suit for suit in SUITS if suit != turned_down]


def order_in_words(rules: Rules, suit: Suit) -> str:
    if suit == NO_TRUMP:
        return "No-trump: every suit runs ace, king, queen, jack, 10 and down."
    if suit == LOW_NO_TRUMP:
        return "Low no-trump: in every suit the lowest card is the best, and the ace the worst."
    cards = ranked(rules, suit, suit)
    names = [card_name(card) for card in cards]
    said = [name if "jack" in name else name.split()[0] for name in names]
    return f"With {SUIT_NAMES[suit]} as trump, from high to low: {', '.join(said)}."


def _bowers(board: Board, suits: list[Suit], faces: Faces) -> str:
    if len(suits) > 1:
        plain = " In no-trump there are none." if board.rules.no_trumps else ""
        return f"Trump is not made yet. The bowers will be the two jacks of its colour.{plain}"
    right, left = right_bower(suits[0]), left_bower(suits[0])
    if right is None or left is None:
        best = "**lowest**" if suits[0] == LOW_NO_TRUMP else "highest"
        return f"There is no trump: the {best} card of the suit led wins."
    trump = faces.suit(suits[0])
    opening = f"Trump is {trump}." if board.trump else f"If {trump} become trump:"
    return (
        f"{opening}\n{faces[right]} is the **right bower**.\n{faces[left]} is the **left bower**: "
        f"it counts as {SUIT_NAMES[suits[0]]}, not {SUIT_NAMES[left[1]]}."
    )
