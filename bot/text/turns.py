"""What a learner should know about a turn."""

from bot.text.cards import CardText
from bot.text.words import listed, role_of
from euchre.cards import SUIT_NAMES, SUITS, card_name, left_bower
from euchre.moves import PASS
from euchre.phases.calling import is_stuck, must_go_alone
from euchre.state import Phase
from euchre.views import View


def restrictions(view: View) -> list[str]:
    """Each rule that takes a usual call away from this turn."""
    board, said = view.board, []
    if board.phase is Phase.AUCTION and PASS not in view.legal:
        return ["Nobody has bid, so the dealer must."]
    if board.phase not in (Phase.ROUND_ONE, Phase.ROUND_TWO) or board.up_card is None:
        return []
    first_round = board.phase is Phase.ROUND_ONE
    usual = [suit for suit in SUITS if (suit == board.up_card[1]) == first_round]
    offered = {move.suit for move in view.legal}
    if lacking := [SUIT_NAMES[suit] for suit in usual if suit not in offered]:
        said.append(f"Natural trump: you cannot call {listed(lacking, 'or')}, as you hold none.")
    elif must_go_alone(board):
        said.append("Canadian loner: you may order up your partner only by going alone.")
    if is_stuck(board):
        said.append("Stick the dealer: you cannot pass.")
    return said


def gift(view: View, faces: CardText) -> str | None:
    """In call for best, for the two seats that know the card."""
    how = "Your partner gave you" if view.seat == view.board.maker else "You gave"
    return view.given and f"{how} {faces.cards([view.given])}"


def tip(view: View, faces: CardText) -> str:
    """On the seat's own turn. Empty unless something in it could catch a learner out."""
    board = view.board
    if board.phase is Phase.PLAY:
        return _left_bower_matters(view)
    if board.phase is Phase.ROUND_ONE and board.up_card:
        held = ((card, role_of(card, board.up_card[1])) for card in view.cards)
        if bowers := [f"{faces[card]} would be the {role}" for card, role in held if role]:
            return f"Your {listed(bowers)}."
        return "" if board.turn == board.dealer else "The dealer would get the turned-up card."
    if board.trump and (left := left_bower(board.trump)) in view.cards:
        return f"Your {faces[left]} is the left bower: it is trump."
    if board.phase is Phase.AUCTION and board.bid is None and PASS in view.legal:
        return "The highest bidder names trump."
    return ""


def _left_bower_matters(view: View) -> str:
    """Why the left bower makes a card forced, disabled or free, if it does."""
    board = view.board
    left, led = left_bower(board.trump), board.led_suit
    if left is None or led is None or board.trump is None:
        return ""
    bower, trump = f"The {card_name(left)} is the left bower", SUIT_NAMES[board.trump]
    if board.trick[0].card == left:
        return f"{bower}, so {trump} were led, not {SUIT_NAMES[left[1]]}."
    if left in view.cards and led == board.trump:
        return f"{bower}: it is trump, so it follows {trump}."
    if left in view.cards and led == left[1]:
        return f"{bower}: it is trump, so it does not follow {SUIT_NAMES[led]}."
    return ""
