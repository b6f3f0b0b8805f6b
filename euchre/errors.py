"""Every way in which the game says no. Each message is fit to show to a player."""

import re

_NOT_MEANT_AS_TEXT = re.compile(r"-?\d+(\.0+)?|true|false", re.IGNORECASE)


class EuchreError(ValueError):
    """Base of all the game's refusals. A message may name a hidden card: never log it."""


class NotationError(EuchreError):
    """Text that is not a card or a move."""


class RulesError(EuchreError):
    """An unknown option, a value out of range, or a forbidden combination."""


class RulesClash(RulesError):
    """`rule` is not allowed with `other`. Each is an option's key and its value."""

    rule: tuple[str, bool | int | str]
    other: tuple[str, bool | int | str]


class DealError(EuchreError):
    """A deal that the pack cannot give, or that comes from the wrong dealer or too late."""


class PositionError(EuchreError):
    """A position, as someone describes it, that no deal could lead to."""


class IllegalMove(EuchreError):
    """A move that the rules do not allow now."""


class WrongPhase(IllegalMove):
    """The hand is waiting for another kind of move."""


class CardNotHeld(IllegalMove):
    """The move names a card that is not in the player's hand."""


class Renege(IllegalMove):
    """The player can follow suit, and so must."""


class IllegalCall(IllegalMove):
    """A pass, call or bid that the rules forbid this player."""


class RecordError(EuchreError):
    """A bad game record. `hand` and `move` count from 0, and are None where they do not apply."""

    def __init__(self, message: str, hand: int | None = None, move: int | None = None) -> None:
        super().__init__(message)
        self.hand = hand
        self.move = move


def saved_as_text(*values: object) -> str:
    """A sentence to add to a refusal, if a number or a switch among `values` is in quotes."""
    for value in values:
        if isinstance(value, str) and _NOT_MEANT_AS_TEXT.fullmatch(value.strip()):
            return f" {quote(value)} was saved as text: write it without the quotes."
    return ""


def quote(value: object) -> str:
    """Repeat untrusted input in a message, at a length that cannot flood it."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, int) and abs(value) > 10**12:
        return "a huge number"
    shown = repr(value)
    return shown if len(shown) <= 40 else shown[:39] + "…"
