"""A seat's moves as buttons, drawn from the engine's list of legal moves."""

from math import ceil

from bot.chat.screens.common.faces import Faces
from bot.chat.screens.common.parts import Part, Style, button, rows, text
from bot.chat.screens.table import ids
from bot.tables.projection import Projection
from bot.text.cards import SIGNS, card_text
from euchre import moves
from euchre.cards import BENNY, LOW_NO_TRUMP, NO_TRUMP, SUIT_NAMES
from euchre.moves import Kind, Move
from euchre.state import Board, Phase
from euchre.views import View

_STYLES = {Kind.CALL: Style.PRIMARY, Kind.BID: Style.PRIMARY}
_GROUPS = {Kind.PASS: "pass", Kind.REDEAL: "rescue"}
_ACROSS_A_PHONE = {Phase.AUCTION: 4, Phase.DISCARD: 3, Phase.MAKE_ROOM: 3, Phase.GIVE: 3}
_NO_TRUMPS = {NO_TRUMP: "No-trump", LOW_NO_TRUMP: "Low"}


def _label(move: Move, board: Board) -> str:
    match move.kind:
        case Kind.CALL if board.phase is Phase.ROUND_ONE:
            if move.alone:
                return "Go alone"
            return "Pick it up" if board.turn == board.dealer else "Order it up"
        case Kind.CALL if move.alone:
            return f"{(SIGNS | _NO_TRUMPS)[move.suit]} alone"
        case Kind.CALL:
            return SUIT_NAMES[move.suit].capitalize()
        case Kind.BID if board.rules.auction:
            return board.rules.auction.find(move.bid).label
        case Kind.DISCARD | Kind.GIVE | Kind.PLAY | Kind.UNDER:
            return " ".join(map(card_text, move.cards)) + " alone" * move.alone
    return str(move).capitalize()


def _button(table: Projection, view: View, move: Move, faces: Faces, enabled: bool = True) -> Part:
    style = Style.DANGER if _is_lone(move, view.board) else _STYLES.get(move.kind, Style.PLAIN)
    emoji = None
    if len(move.cards) == 1 and not move.alone:
        style, emoji = Style.PRIMARY if enabled else Style.PLAIN, faces.emojis.get(move.card)
    elif move.kind is Kind.CALL and not move.alone:
        emoji = faces.emojis.get(move.suit)
    if move.cards == (BENNY,) and view.board.phase is Phase.DISCARD:
        emoji = None  # With its long name, three would not fit across a phone.
    twice = len(move.cards) == 1 and view.cards.count(move.card) > 1
    label = _label(move, view.board) + " ×2" * twice
    return button(label, ids.move_id(table, move), style, disabled=not enabled, emoji=emoji)


def _even_rows(buttons: list[Part], most: int) -> list[Part]:
    """Four buttons make two rows of two, not three and a stray."""
    return rows(buttons, ceil(len(buttons) / ceil(len(buttons) / most))) if buttons else []


def _place(move: Move, view: View) -> int:
    """Cards as they are held, bids from low to high, and no-trump after the suits."""
    auction = view.board.rules.auction
    if move.bid and auction:
        return auction.bids.index(auction.find(move.bid))
    return view.cards.index(move.card) if move.cards else "NL".find(move.suit)


def _is_lone(move: Move, board: Board) -> bool:
    auction = board.rules.auction
    return move.alone or bool(auction and move.bid and auction.find(move.bid).alone)


def move_rows(table: Projection, view: View, faces: Faces, *, may_move: bool) -> list[Part]:
    board, legal = view.board, view.legal if may_move else ()
    if board.phase is Phase.PLAY and view.seat not in board.sitting_out:
        plays = map(moves.play, dict.fromkeys(view.cards))
        return _even_rows([_button(table, view, m, faces, m in legal) for m in plays], 3)
    groups: dict[str, list[Part]] = {"pass": [], "named": [], "rescue": [], "lone": []}
    for move in sorted(legal, key=lambda move: _place(move, view)):
        if move.kind is not Kind.UNDER:
            group = "lone" if _is_lone(move, board) else _GROUPS.get(move.kind, "named")
            groups[group].append(_button(table, view, move, faces))
    passing, named, rescues, lone = groups.values()
    if any(move.kind is Kind.UNDER for move in legal):
        rescues.append(button("Go under…", f"under:{table.id}:{table.decision}"))
    if len(named) <= 1:
        drawn = rows(passing + named)
    else:
        drawn = _even_rows(named, _ACROSS_A_PHONE.get(board.phase, 2)) + rows(passing)
    # Going alone has rows of its own, against mis-taps.
    if board.phase is Phase.DISCARD and lone:
        return [*drawn, text("-# Or discard and go alone:"), *rows(lone, 2)]
    return drawn + rows(rescues) + _even_rows(lone, 3)


def under_rows(table: Projection, view: View, faces: Faces) -> list[Part]:
    """The second step of going under: which three cards."""
    swaps = [_button(table, view, move, faces) for move in view.legal if move.kind is Kind.UNDER]
    return [
        text("Show these three, and swap them for the three under the up-card:"),
        *rows(swaps, 2),
    ]
