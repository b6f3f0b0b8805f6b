"""One module for each phase of a hand, each with the same three functions.

`legal` and `refusal` get the board and the mover's own cards, so neither can give away
another seat's. `advance` may assume that its move is legal.
"""

from typing import Protocol

from euchre.cards import Card
from euchre.errors import IllegalMove
from euchre.moves import Move
from euchre.phases import (
    auction,
    calling,
    defending,
    discarding,
    giving,
    making_room,
    naming,
    tricks,
)
from euchre.state import Board, Hand, Phase


class PhaseRules(Protocol):
    def legal(self, board: Board, cards: tuple[Card, ...]) -> list[Move]: ...

    def refusal(self, board: Board, cards: tuple[Card, ...], move: Move) -> IllegalMove: ...

    def advance(self, hand: Hand, move: Move) -> Hand: ...


PHASES: dict[Phase, PhaseRules] = {
    Phase.ROUND_ONE: calling,
    Phase.ROUND_TWO: calling,
    Phase.AUCTION: auction,
    Phase.TURNED_BENNY: naming,
    Phase.NAME_TRUMP: naming,
    Phase.DISCARD: discarding,
    Phase.MAKE_ROOM: making_room,
    Phase.GIVE: giving,
    Phase.DEFEND: defending,
    Phase.PLAY: tricks,
}
