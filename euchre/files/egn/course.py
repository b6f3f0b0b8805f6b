"""The course of a stated deal: each move in order, and the seat that made it.

EGN does not say who played a card. The engine works it out here, on a stand-in deal.
"""

from typing import NamedTuple

from euchre.cards import BENNY
from euchre.deals import Deal
from euchre.errors import IllegalMove
from euchre.files.egn.deals import Fault, Stated, at_card
from euchre.files.egn.notation import write_card
from euchre.hands import apply_move, legal_moves, start_hand
from euchre.moves import DEFEND_ALONE, PASS, Kind, Move, discard, play
from euchre.phases import PHASES
from euchre.rules import Rules
from euchre.state import Board, Hand, Phase


class Step(NamedTuple):
    #: Before the move.
    board: Board
    #: Going under has no cards yet, nor has a face-down move whose card the file lacks.
    move: Move
    #: Its place in the file, for an error.
    where: str

    @property
    def seat(self) -> int:
        return self.board.actor


def course_of(stated: Stated, rules: Rules) -> list[Step]:
    rest = tuple(card for card in rules.pack if card != stated.up_card)
    size, dealt = rules.hand_size, rules.hand_size * rules.players
    cards = tuple(rest[start : start + size] for start in range(0, dealt, size))
    hand = start_hand(rules, Deal(stated.dealer, cards, (stated.up_card, *rest[dealt:])))
    steps: list[Step] = []
    hand = _bid(hand, stated, steps)
    hand = _prepare(hand, stated, steps)
    _play(hand, stated, steps)
    return steps


def _bid(hand: Hand, stated: Stated, steps: list[Step]) -> Hand:
    going_under = stated.under
    for number, move in enumerate((*stated.calls, None), 1):
        board = hand.board
        if going_under and board.phase is Phase.ROUND_ONE and board.turn == going_under[0]:
            steps.append(Step(board, Move(Kind.UNDER), "cardExchanges"))
            going_under = None
        if move:
            steps.append(Step(board, move, f"call {number}"))
            try:
                hand = apply_move(hand, move)
            except IllegalMove as error:
                raise Fault(steps[-1].where, error) from None
    if going_under:
        raise Fault("cardExchanges", "That receiver had no turn in round one.")
    return hand


def _lay_face_down(hand: Hand, stated: Stated, steps: list[Step], goes_on: bool) -> Hand:
    """The discards and the card given. The step has the card only where the file does."""
    passed = dict(stated.passed)
    if hand.board.phase is Phase.DISCARD:
        alone = stated.alone and stated.up_card == BENNY
        if goes_on or stated.discard or passed or alone:
            move = Move(Kind.DISCARD, (stated.discard,) if stated.discard else (), alone=alone)
            steps.append(Step(hand.board, move, "discard"))
            try:
                hand = apply_move(hand, discard(stated.up_card, alone))
            except IllegalMove as error:
                raise Fault("isAlone", error) from None
    while hand.board.phase in (Phase.MAKE_ROOM, Phase.GIVE) and (goes_on or passed):
        stand_in, cards = legal_moves(hand)[0], passed.pop(hand.board.actor, ())
        steps.append(Step(hand.board, stand_in._replace(cards=cards), "cardExchanges"))
        hand = apply_move(hand, stand_in)
    if passed:
        raise Fault("cardExchanges", "Only a loner and their partner exchange a card.")
    return hand


def _prepare(hand: Hand, stated: Stated, steps: list[Step]) -> Hand:
    """What comes between the call and the lead, which a file may pass over in silence."""
    defender = stated.lone_defender
    goes_on = bool(stated.tricks) or defender not in (None, -1)
    asked = defender == -1 and stated.alone and hand.board.rules.defend_alone
    hand = _lay_face_down(hand, stated, steps, goes_on or asked)
    while hand.board.phase is Phase.DEFEND and (goes_on or defender == -1):
        move = DEFEND_ALONE if hand.board.turn == defender else PASS
        steps.append(Step(hand.board, move, "aloneDefender"))
        hand = apply_move(hand, move)
    board = hand.board
    # EGN gives the field a meaning only against a loner, and where the rules allow it.
    if board.alone and board.rules.defend_alone and defender not in (None, -1, board.lone_defender):
        raise Fault("aloneDefender", "That seat is not a defender.")
    return hand


def _play(hand: Hand, stated: Stated, steps: list[Step]) -> None:
    if stated.tricks and hand.board.phase is not Phase.PLAY:
        raise Fault("trick 1", "Cards are played, but nobody has made trump.")
    playing = hand.board.rules.players - len(hand.board.sitting_out)
    for trick, cards in enumerate(stated.tricks):
        if len(cards) > playing or (len(cards) < playing and trick + 1 < len(stated.tricks)):
            raise Fault(f"trick {trick + 1}", f"It has {len(cards)} cards for {playing} players.")
        for place, card in enumerate(cards):
            steps.append(Step(hand.board, play(card), at_card(trick, place, write_card(card))))
            # Unchecked: whether the seat may play it is known only once the deal is rebuilt.
            hand = PHASES[Phase.PLAY].advance(hand, play(card))
