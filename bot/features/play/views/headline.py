"""What the table is waiting for."""

from enum import Enum, auto
from typing import NamedTuple

from bot.core.wording import Line
from bot.features.play.views.lines import Seated, SuitName
from bot.tables.offers import Offer
from bot.tables.projection import Projection, once
from bot.tables.setup import OLD_PAUSE, Status
from euchre.cards import suit_of
from euchre.moves import PASS
from euchre.phases.calling import is_stuck
from euchre.state import Board, Phase
from euchre.views import View


class Awaiting(Enum):
    YOUR_MOVE = auto()
    THEIR_MOVE = auto()
    YOUR_RETURN = auto()
    #: Play has stopped until a person comes back, or resumes.
    ANYONE = auto()
    NOBODY = auto()


class Headline(NamedTuple):
    awaiting: Awaiting
    lead: Line
    more: Line = ()


#: After "Ann to".
_DOING = {
    Phase.ROUND_ONE: "order up or pass",
    Phase.ROUND_TWO: "name trump",
    Phase.TURNED_BENNY: "name trump unseen",
    Phase.AUCTION: "bid",
    Phase.NAME_TRUMP: "name trump",
    Phase.DISCARD: "discard",
    Phase.MAKE_ROOM: "discard",
    Phase.GIVE: "give the loner a card",
    Phase.DEFEND: "defend alone or pass",
    Phase.PLAY: "play",
}
#: After "Your turn:", where that differs.
_ASKED = _DOING | {
    Phase.TURNED_BENNY: "name trump before you see your cards",
    Phase.AUCTION: "how many tricks will your side take?",
    Phase.DISCARD: "discard one card",
    Phase.MAKE_ROOM: "discard one, and your partner will give you their best",
    Phase.GIVE: "give partner your best card",
    Phase.PLAY: "lead any card",
}
_WHO_RESUMES = f"The host can resume, and after {OLD_PAUSE // 60} minutes any player."


def _doing(board: Board) -> str:
    if board.phase is Phase.ROUND_ONE and board.turn == board.dealer:
        return "pick up or pass"
    return "lead" if board.phase is Phase.PLAY and not board.trick else _DOING[board.phase]


def _question(view: View) -> Line:
    board = view.board
    match board.phase:
        case Phase.PLAY if led := board.led_suit:
            can = any(suit_of(card, board.trump) == led for card in view.cards)
            return ("follow ", SuitName(led)) if can else ("play any card",)
        case _ if view.legal == (PASS,):
            return ("pass",)
        case Phase.ROUND_ONE if board.up_card:
            return "make ", SuitName(board.up_card[1]), " trump?"
        case Phase.ROUND_TWO if not is_stuck(board):
            return ("name trump, or pass",)
    return (_ASKED[board.phase],)


def headline_from(table: Projection, seat: int | None) -> Headline:
    """`seat` is the viewer's own, or None to tell them as an onlooker is told."""
    if table.legal and table.view and seat is not None:
        return Headline(Awaiting.YOUR_MOVE, ("Your turn",), _question(table.view))
    if table.status is Status.OVER:
        return Headline(Awaiting.NOBODY, ("Game over",))
    if table.status is Status.LOBBY:
        more = "Computers fill the open seats when the host presses Start."
        return Headline(Awaiting.NOBODY, ("Waiting to start",), (more,))
    if table.paused:
        may = seat is not None and Offer.RESUME in table.allowed
        who = (_WHO_RESUMES,) if table.policy.run_by_players and not may else ()
        return Headline(Awaiting.ANYONE, ("Paused",), who)
    if table.stalled:
        gone = "Everyone has left" if table.deserted else "Everyone is away"
        return Headline(Awaiting.ANYONE, (gone,), ("Play has stopped.",))
    if seat is not None and table.seats[seat].away:
        more = "A computer is playing for you."
        return Headline(
            Awaiting.YOUR_RETURN, ("Finishing" if table.hurried else "You are away",), (more,)
        )
    if (turn := table.game.turn) is None:
        return Headline(Awaiting.NOBODY, ("Shuffling…",))
    if turn == seat:
        return Headline(Awaiting.NOBODY, ("Your last card plays itself.",))
    mover = Seated(turn, table.names[turn])
    return Headline(Awaiting.THEIR_MOVE, (mover,), (f"to {_doing(table.game.board)}",))


@once
def headline(table: Projection) -> Headline:
    return headline_from(table, table.seat)


def sitting_out(table: Projection) -> str:
    out = table.view and table.seat in table.view.board.sitting_out and table.game.turn is not None
    return "You sit this hand out." if out and not table.legal else ""
