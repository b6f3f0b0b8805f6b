"""EGN's spelling of keys and cards."""

import re
from typing import Any, TypeVar

from euchre.cards import BENNY, SAME_COLOUR, Card, Suit, left_bower, parse_card, right_bower
from euchre.errors import NotationError, quote, saved_as_text

FILE_TYPE = "Euchre Game Notation"
BIDDING, TRICK_PLAY = "EUCHRE_BIDDING", "TRICK_PLAY"
#: Trump, in a deal that names suits only by their roles. With spades, `h` is still hearts.
STAND_IN_TRUMP: Suit = "S"

T = TypeVar("T")
_KINDS: dict[type, str] = {
    dict: "an object",
    list: "a list",
    int: "a whole number",
    bool: "true or false",
    str: "text",
}
_CARD = re.compile(r"([789NTJQKAX]|10)([CDHSXTNG])")


def find(data: dict[str, Any], key: str) -> Any:
    """Before version 1.2, some keys were in snake_case."""
    return data.get(key, data.get(re.sub("[A-Z]", lambda up: "_" + up[0].lower(), key)))


def expect(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        found = "is missing" if value is None else f"must be {_KINDS[kind]}, not {quote(value)}"
        raise NotationError(f"{what} {found}.{saved_as_text(value) if kind in (int, bool) else ''}")
    return value


def get(data: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    """Without a default, the key is required."""
    value = find(data, key)
    return expect(default if value is None else value, kind, key)


def names_a_role(text: object) -> bool:
    """Whether a card is written by its relation to trump."""
    word = text.strip().upper() if isinstance(text, str) else ""
    return word in ("R", "L") or (len(word) > 1 and word[-1] in "TNG")


def read_card(text: object, trump: Suit | None) -> Card | None:
    """None for a card that the file marks as unknown, in rank or in suit."""
    word = text.strip().upper() if isinstance(text, str) else "?"
    if not word:
        return None
    if word == BENNY:
        return BENNY
    if names_a_role(word) and trump not in SAME_COLOUR and (len(word) == 1 or _CARD.match(word)):
        raise NotationError(f"{quote(text)} depends on trump, and this deal has none.")
    if word in ("R", "L"):
        return right_bower(trump) if word == "R" else left_bower(trump)
    found = _CARD.fullmatch(word)
    if not found:
        raise NotationError(f"{quote(text)} is not a card. Write rank then suit, as in 9c or Td.")
    rank, suit = found.groups()
    if "X" in (rank, suit):
        return None
    if suit == "G" and trump in ("D", "H"):
        raise NotationError(f"{quote(text)} could be a club or a spade. Write its suit.")
    roles = {"T": trump, "N": SAME_COLOUR.get(trump or ""), "G": "D"}
    return parse_card(f"{rank.replace('N', '9')}{roles.get(suit, suit)}")


def write_card(card: Card) -> str:
    return card.capitalize()
