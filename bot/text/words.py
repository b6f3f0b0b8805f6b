"""The game, said in its own words, with no markup."""

from collections.abc import Iterable, Sequence
from datetime import datetime, tzinfo
from functools import lru_cache

from bot.text.cards import CardText
from bot.text.rules import rule_words
from euchre.cards import (
    BENNY,
    LOW_NO_TRUMP,
    SUIT_NAMES,
    SUITS,
    Card,
    Suit,
    card_name,
    left_bower,
    right_bower,
    suit_of,
)
from euchre.moves import Kind, Move
from euchre.rules import Rules
from euchre.state import Board, Trick

SIDE_NAMES = ("Blue", "Orange", "Green")


def signed(points: float, places: int = 2) -> str:
    """With a true minus sign, and never "-0.00"."""
    return f"{round(points, places) + 0.0:+.{places}f}".replace("-", "−")


def score_words(score: Sequence[int]) -> str:
    """Such as "10–6". A dash beside a minus sign would be unreadable, so then "1 to −6"."""
    return (" to " if min(score) < 0 else "–").join(map(str, score)).replace("-", "−")


def timer_words(seconds: int) -> str:
    return f"{seconds} s a turn" if seconds else "no timer"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (abs(number) != 1)


def day(moment: float, zone: tzinfo) -> str:
    return f"{datetime.fromtimestamp(moment, zone):%d %b %Y}".lstrip("0")


def listed(items: Sequence[str], joined_by: str = "and") -> str:
    return f" {joined_by} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


class _InWords(CardText):
    def cards(self, cards: Iterable[Card]) -> str:
        return listed([f"the {card_name(card)}" for card in cards])

    def suit(self, suit: Suit) -> str:
        return SUIT_NAMES[suit]


#: For a page, and its screen reader.
IN_WORDS = _InWords()


def role_of(card: Card, trump: Suit | None) -> str | None:
    return {right_bower(trump): "right bower", left_bower(trump): "left bower"}.get(card)


@lru_cache(maxsize=256)
def rules_line(rules: Rules, minutes: int = 0) -> str:
    """The game, its length, and whatever differs from standard."""
    length = f", {count(rules.hands, 'hand')}" if rules.hands else f" to {rules.target}"
    said = [rules.type.title + (f", {count(minutes, 'minute')}" if minutes else length)]
    for key, value in rules.changes().items():
        if key not in ("game", "target", "hands") and not (key == "deck" and rules.copies > 1):
            said.append(rule_words(key, value))
    return " · ".join(said)


def move_words(move: Move, board: Board, faces: CardText) -> str:
    """A move as an instruction, such as "order up hearts alone". `board` is from before it."""
    alone = " alone" if move.alone else ""
    match move.kind:
        case Kind.CALL if board.up_card and board.up_card[1:] == move.suit:
            verb = "pick up" if board.turn == board.dealer else "order up"
            return f"{verb} {faces.suit(move.suit)}{alone}"
        case Kind.CALL:
            return f"call {faces.suit(move.suit)}{alone}"
        case Kind.BID if board.rules.auction:
            return f"bid {board.rules.auction.find(move.bid).label.lower()}"
        case Kind.UNDER:
            return f"go under with {faces.cards(move.cards)}"
        case Kind.PLAY | Kind.DISCARD | Kind.GIVE:
            return f"{move.kind} {faces.cards(move.cards)}{' and go alone' if alone else ''}"
    return str(move)


def move_made(move: Move, rules: Rules, faces: CardText) -> str:
    """A move in the past tense, such as "called hearts alone". Its card may be hidden."""
    alone, cards = " alone" * move.alone, faces.cards(move.cards) or "a card"
    match move.kind:
        case Kind.CALL:
            return f"called {faces.suit(move.suit)}{alone}"
        case Kind.BID if rules.auction:
            return f"bid {rules.auction.find(move.bid).label.lower()}"
        case Kind.UNDER:
            return f"went under with {cards}"
        case Kind.GIVE:
            return f"gave {cards}"
        case Kind.REDEAL:
            return "asked for a redeal"
        case Kind.PASS | Kind.DEFEND:
            return f"{move.kind}ed{alone}"
        case Kind.PLAY | Kind.DISCARD:
            return f"{move.kind}ed {cards}{' and went alone' * move.alone}"
    return str(move)


def why_won(trick: Trick, trump: Suit | None) -> str:
    card = next(play.card for play in trick.plays if play.seat == trick.winner)
    led = suit_of(trick.plays[0].card, trump)
    if sum(play.card == card for play in trick.plays) > 1:
        return f"Of the two best cards, it was the first {card_name(card)} played."
    if trump == LOW_NO_TRUMP:
        return f"It was the lowest card in {SUIT_NAMES[led]}, the suit led, and low wins."
    if card == BENNY:
        return "The benny is the highest trump of all."
    if card == left_bower(trump):
        return f"The {card_name(card)} is the left bower: a trump, above the ace."
    if card == right_bower(trump):
        return f"The {card_name(card)} is the right bower, above every other card in the trick."
    if suit_of(card, trump) != trump:
        untrumped = ", and nobody trumped" if trump in SUITS else ""
        return f"It was the highest card in {SUIT_NAMES[led]}, the suit led{untrumped}."
    if sum(suit_of(play.card, trump) == trump for play in trick.plays) > 1 or led == trump:
        return "It was the highest trump played."
    return f"It was the only trump, and any trump beats {SUIT_NAMES[led]}."
