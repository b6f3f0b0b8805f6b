"""Naming the convention that a move follows, whether or not it was agreed."""

from collections.abc import Iterator

from euchre.ai.conventions import has_sure_trick, next_suit, only_a_loner_loses, shown_by
from euchre.cards import SUIT_NAMES, SUITS, card_name
from euchre.conventions import Convention
from euchre.moves import PASS, Kind, Move
from euchre.state import Phase
from euchre.views import View

_AIMS = {
    "lead trump": "a trump to your partner's call, and a bower first",
    "next": "the dealer's side turned this colour down, so they may lack its bowers",
    "reverse next": "your partner turned one colour down, and so may hold the other",
    "donate": "a euchre would not lose the game, but a loner would",
}


def phrase(move: Move) -> str:
    """Such as "call spades alone". A puzzle's reason cannot know which move its solver chose."""
    if move.kind is Kind.CALL:
        return f"call {SUIT_NAMES[move.suit]}{' alone' * move.alone}"
    if len(move.cards) == 1:
        return f"{move.kind} the {card_name(move.card)}{' and go alone' * move.alone}"
    return "go under" if move.kind is Kind.UNDER else str(move)


def could_donate(view: View) -> bool:
    return view.board.phase is Phase.ROUND_ONE and only_a_loner_loses(view)


def _name(view: View, move: Move) -> str | None:
    """People follow a convention more loosely than an agreement does, so this asks for less."""
    board = view.board
    if shown_by(view, move) is Convention.LEAD_TRUMP:
        return "lead trump"
    if move.kind is not Kind.CALL or move.alone or move.suit not in SUITS:
        return None
    if could_donate(view):
        return None if has_sure_trick(view, move.suit) else "donate"
    if board.phase is not Phase.ROUND_TWO or not board.rules.partners(board.actor):
        return None
    spoken, is_next = board.passes - board.rules.players, move.suit == next_suit(board)
    return {(0, True): "next", (1, False): "reverse next"}.get((spoken, is_next))


def remarks(view: View, best: Move, instead_of: Move | None) -> Iterator[str]:
    name = _name(view, best)
    if name and shown_by(view, best) in view.conventions:
        yield f"You have agreed “{name}”: {_AIMS[name]}."
    elif name and name != "next":  # A call's own facts name that one.
        yield f"This is the “{name}” convention: {_AIMS[name]}."
    if best == PASS and could_donate(view):
        assert view.board.up_card is not None
        if has_sure_trick(view, view.board.up_card[1]):
            yield "You have a sure trump trick to stop a loner, so you need not “donate”."
        else:
            yield "Ordering up to stop a loner is the “donate” convention. Here a pass wins more."
    elif instead_of and (other := _name(view, instead_of)) not in (None, name):
        assert other is not None
        if other.replace(" ", "-") in view.conventions:
            yield f"Your agreement on “{other}” does not ask you to {phrase(instead_of)} here."
        else:
            yield f"To {phrase(instead_of)} is the “{other}” convention, which does not pay here."
