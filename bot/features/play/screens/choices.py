"""A seat's hand and its moves, drawn from the engine's list of legal moves.

Discord keeps the foot of a message still, so the usual moves come last, and Pass is always at the
bottom left. What would cost most if tapped by mistake comes first, on a row of its own.
"""

from collections.abc import Sequence
from functools import lru_cache

from bot.chat.widgets import table_ids
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import Part, Style, button, divider, even_rows, rows, text
from bot.tables.projection import Projection
from bot.text.cards import SIGNS
from bot.text.hand_in_play import as_held, choice, in_order
from euchre import moves
from euchre.cards import LOW_NO_TRUMP, Card, is_low, sort_cards
from euchre.moves import PASS, Kind, Move
from euchre.state import Board, Phase
from euchre.views import View

UNDER_CARDS = 3
_STYLES = {"main": Style.PRIMARY, "plain": Style.PLAIN, "risky": Style.DANGER}
#: The kinds of move that are made by tapping a card of the hand.
_BY_CARD = (Kind.PLAY, Kind.DISCARD, Kind.GIVE)


def _card_button(
    key: str, custom_id: str, faces: Faces, style: Style = Style.PLAIN, *, disabled: bool = False
) -> Part:
    """With its face alone, so that five fit across a phone."""
    emoji = faces.emojis.get(key)
    label = "" if emoji else faces[key].capitalize()
    return button(label, custom_id, style, disabled=disabled, emoji=emoji)


def _card_rows(buttons: list[Part], faces: Faces) -> list[Part]:
    return even_rows(buttons, 2 if faces.in_words else 5)


@lru_cache(maxsize=4096)
def _places(
    held: tuple[Card, ...], gone: tuple[Card, ...], trump: str | None
) -> tuple[Card | None, ...]:
    """A card that has been played leaves its place empty, so that the others never move."""
    places: list[Card | None] = list(sort_cards(held + gone, trump))
    for card in gone:
        places[places.index(card)] = None
    return tuple(places)


def _hand_buttons(table: Projection, view: View, faces: Faces) -> list[Part]:
    by_card = {move.card: move for move in table.legal if not move.alone}
    board, own = view.board, view.seat
    gone = [card for trick in board.tricks for seat, card in trick.plays if seat == own]
    gone += [card for seat, card in board.trick if seat == own]
    places, buttons = _places(view.cards, tuple(gone), board.trump), []
    for place, card in enumerate(places):
        if card in by_card:
            custom_id = table_ids.move_id(table, by_card[card], twin=places.index(card) < place)
            buttons.append(_card_button(card, custom_id, faces, Style.PRIMARY))
        elif card or not faces.in_words:
            # Out of turn they stay bright, since a disabled card is hard to read.
            dim = card is None or bool(by_card)
            custom_id = f"held:{table.id}:{place}"
            buttons.append(_card_button(card or "empty", custom_id, faces, disabled=dim))
    return _card_rows(buttons, faces)


def _hand_text(view: View, faces: Faces) -> list[Part]:
    cards = faces.cards(as_held(view))
    if not cards:
        return []
    return [text(f"Your hand: {cards}." if faces.in_words else f"# {cards}")]


def _call_button(table: Projection, board: Board, move: Move, faces: Faces) -> Part:
    told, emoji = choice(move, board), faces.emojis.get(move.suit)
    label = told.label
    if told.note:  # Each suit's lone call: three must fit across a phone.
        label = "Low" if move.suit == LOW_NO_TRUMP else label
        suit = label if faces.in_words else SIGNS.get(move.suit, label)
        label = told.note.capitalize() if emoji else f"{suit} {told.note}"
    return button(label, table_ids.move_id(table, move), _STYLES[told.row], emoji=emoji)


def _call_rows(table: Projection, board: Board, faces: Faces) -> list[Part]:
    lone, named, rescues, passing = list[Part](), list[Part](), list[Part](), list[Part]()
    for move in in_order(table):
        if move.kind is not Kind.UNDER:
            group = {Kind.PASS: passing, Kind.REDEAL: rescues}.get(move.kind, named)
            (lone if move.alone else group).append(_call_button(table, board, move, faces))
    if any(move.kind is Kind.UNDER for move in table.legal):
        rescues.append(button("Go under…", f"under:{table.id}:{table.decision}"))
    usual = rows(named[: (len(named) + len(passing)) // 2 * 2 - 2], 2) if named[1:] else []
    last = passing + named[2 * len(usual) :]
    apart = even_rows(lone, 2 if faces.in_words else 3) + rows(rescues)
    return [*apart, *usual, *rows(last)]


def _bid_rows(table: Projection, board: Board) -> list[Part]:
    """A ladder, from Pass at the foot. A bid that is too low stays in its place, disabled."""
    assert board.rules.auction is not None
    rungs = [button("Pass", table_ids.move_id(table, PASS), disabled=PASS not in table.legal)]
    for bid in board.rules.auction.bids:
        move = moves.bid(bid.name)
        told = choice(move, board)
        label = f"{told.label}: {told.note}" if told.note else told.label
        too_low = move not in table.legal
        style = Style.DANGER if bid.made else Style.PLAIN if too_low else Style.PRIMARY
        rungs.append(button(label, table_ids.move_id(table, move), style, disabled=too_low))
    return [*rows(rungs[-1:]), divider(), *rows(rungs[:-1])[::-1]]


def hand_and_moves(table: Projection, view: View, faces: Faces) -> list[Part]:
    """The hand appears once: as buttons while its cards are the moves, and otherwise as text."""
    board, legal = view.board, table.legal
    if legal and legal[0].kind in _BY_CARD:
        hand = _hand_buttons(table, view, faces)
        alone = {move.card: table_ids.move_id(table, move) for move in legal if move.alone}
        if not alone:
            return hand
        lone = [_card_button(card, alone[card], faces, Style.DANGER) for card in view.cards]
        return [*hand, text("-# Or discard and **go alone**:"), *_card_rows(lone, faces)]
    if (board.phase is Phase.PLAY or board.tricks) and view.seat not in board.sitting_out:
        return _hand_buttons(table, view, faces)
    if not legal:
        return _hand_text(view, faces)
    if board.phase is Phase.AUCTION:
        return _hand_text(view, faces) + _bid_rows(table, board)
    return _hand_text(view, faces) + _call_rows(table, board, faces)


def under_rows(table: Projection, view: View, faces: Faces, picked: Sequence[Card]) -> list[Part]:
    """Going under, card by card. The last button makes the swap."""
    chosen, buttons = {card for card in picked if card in view.cards and is_low(card)}, []
    for card in as_held(view):
        custom_id = f"pick:{table.id}:{table.decision}:{'+'.join(sorted(chosen ^ {card}))}"
        style = Style.GOOD if card in chosen else Style.PLAIN
        barred = card not in chosen and (len(chosen) >= UNDER_CARDS or not is_low(card))
        buttons.append(_card_button(card, custom_id, faces, style, disabled=barred))
    swap, ready = moves.under(chosen), moves.under(chosen) in table.legal
    custom_id = table_ids.move_id(table, swap) if ready else f"held:{table.id}:0"
    label = f"Swap these {UNDER_CARDS}" if ready else f"{len(chosen)} of {UNDER_CARDS} picked"
    last = [
        button("Keep my cards", f"hand:{table.id}"),
        button(label, custom_id, Style.PRIMARY, disabled=not ready),
    ]
    # Colour alone would not tell a screen reader which are picked.
    said = [text(f"Picked: {faces.cards(sorted(chosen))}.")] if faces.in_words and chosen else []
    return [*said, *_card_rows(buttons, faces), *rows(last)]
