"""A word to the table. It is passed on at once, and never stored."""

from collections.abc import Callable
from enum import StrEnum

from bot.core.refusal import Refusal
from bot.core.throttle import Limit, Throttle
from bot.tables.projection import Projection

REACTIONS = Limit("reactions", burst=3, every=10)


class Reaction(StrEnum):
    """None may speak of a card, a suit, a hand's strength, or what to do next."""

    NICE = "Nice!"
    WELL_PLAYED = "Well played"
    THANKS = "Thanks!"
    SORRY = "Sorry, partner"
    HELLO = "Hello!"
    GOOD_GAME = "Good game"


def reactions_for(table: Projection) -> list[Reaction]:
    """There are none without a seat, or with nobody to hear."""
    if table.seat is None or sum(bool(seat.person) for seat in table.seats) < 2:
        return []
    partnered = bool(table.rules.partners(table.seat))
    return [each for each in Reaction if partnered or each is not Reaction.SORRY]


class Reactions:
    def __init__(self, throttle: Throttle) -> None:
        self._throttle = throttle
        #: Told of the table as the speaker sees it, their seat, and what they said.
        self.listeners: list[Callable[[Projection, int, Reaction], None]] = []

    def send(self, table: Projection, reaction: Reaction) -> None:
        if table.seat is None or table.viewer_id is None or reaction not in reactions_for(table):
            raise Refusal("Reactions are for the people who sit at a table together.")
        self._throttle.spend(REACTIONS, table.viewer_id)
        for listener in self.listeners:
            listener(table, table.seat, reaction)
