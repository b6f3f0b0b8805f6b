"""A seat's moves as buttons, drawn from the engine's list of legal moves."""

from bot.tables.table import Table
from bot.ui import ids
from bot.ui.faces import SIGNS, Faces, card_text
from bot.ui.parts import Part, Style, button, rows, text
from euchre import moves
from euchre.cards import NO_TRUMP, SUIT_NAMES
from euchre.moves import Kind, Move
from euchre.state import Board, Phase
from euchre.views import View

_STYLES = {Kind.CALL: Style.PRIMARY, Kind.BID: Style.PRIMARY}


def _label(move: Move, board: Board) -> str:
    match move.kind:
        case Kind.CALL if board.phase is Phase.ROUND_ONE:
            if move.alone:
                return "Go alone"
            return "Pick it up" if board.turn == board.dealer else "Order it up"
        case Kind.CALL if move.alone:
            return f"{SIGNS.get(move.suit, 'No-trump')} alone"
        case Kind.CALL:
            return SUIT_NAMES[move.suit].capitalize()
        case Kind.BID if board.rules.auction:
            return board.rules.auction.find(move.bid).label
        case Kind.DISCARD | Kind.PLAY | Kind.UNDER:
            return " ".join(map(card_text, move.cards)) + " alone" * move.alone
    return str(move).capitalize()


def _button(table: Table, view: View, move: Move, faces: Faces, enabled: bool = True) -> Part:
    style = Style.DANGER if move.alone else _STYLES.get(move.kind, Style.PLAIN)
    emoji = None
    if len(move.cards) == 1 and not move.alone:
        style, emoji = Style.PRIMARY if enabled else Style.PLAIN, faces.emojis.get(move.card)
    elif move.kind is Kind.CALL and not move.alone:
        emoji = faces.emojis.get(move.suit)
    label = _label(move, view.board)
    return button(label, ids.move_id(table, move), style, disabled=not enabled, emoji=emoji)


def _even_rows(buttons: list[Part], most: int) -> list[Part]:
    """Six buttons make two rows of three, not five and a stray."""
    count = -(-len(buttons) // most)
    return rows(buttons, -(-len(buttons) // count)) if buttons else []


def _in_order(move: Move) -> tuple[bool, bool, bool]:
    return move.kind is not Kind.PASS, move.suit == NO_TRUMP, move.kind is Kind.REDEAL


def move_rows(table: Table, view: View, faces: Faces, *, may_move: bool) -> list[Part]:
    board, legal = view.board, view.legal if may_move else ()
    if board.phase is Phase.PLAY:
        if view.seat in board.sitting_out:
            return []
        plays = map(moves.play, view.cards)
        return _even_rows([_button(table, view, m, faces, m in legal) for m in plays], 5)
    if not legal:
        return []
    if board.phase is Phase.DISCARD:
        ordered = sorted(legal, key=lambda move: view.cards.index(move.card))
    elif board.rules.auction and board.phase is Phase.AUCTION:
        names = [bid.name for bid in board.rules.auction.bids]
        ordered = sorted(legal, key=lambda move: names.index(move.bid) if move.bid else -1)
    else:
        ordered = sorted(legal, key=_in_order)

    def drawn(*kinds: Kind, alone: bool = False) -> list[Part]:
        wanted = (move for move in ordered if move.kind in kinds and _is_lone(move, board) == alone)
        return [_button(table, view, move, faces) for move in wanted]

    rescues = drawn(Kind.REDEAL)
    if any(move.kind is Kind.UNDER for move in legal):
        rescues.append(button("Go under…", f"under:{table.id}:{table.decision}"))
    named = drawn(Kind.CALL, Kind.BID, Kind.DISCARD)
    passing = drawn(Kind.PASS)
    # Going alone has a row of its own, against mis-taps.
    lone = _even_rows(drawn(*Kind, alone=True), 3 if board.phase is Phase.DISCARD else 4)
    if board.phase is Phase.DISCARD and lone:
        lone.insert(0, text("-# Or discard and go alone:"))
    if len(named) <= 1:
        return [*rows(passing + named), *rows(rescues), *lone]
    return [*_even_rows(named, 3 if board.phase is not Phase.AUCTION else 4), *rows(passing), *lone]


def _is_lone(move: Move, board: Board) -> bool:
    auction = board.rules.auction
    return move.alone or bool(auction and move.bid and auction.find(move.bid).alone)


def under_rows(table: Table, view: View, faces: Faces) -> list[Part]:
    """The second step of going under: which three cards."""
    swaps = [_button(table, view, move, faces) for move in view.legal if move.kind is Kind.UNDER]
    return [
        text("Show these three, and swap them for the three under the up-card:"),
        *rows(swaps, 2),
    ]
