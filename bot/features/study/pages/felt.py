"""Study's positions, as the felt draws them."""

from collections.abc import Collection, Sequence

from bot.features.study.views.position import Position
from bot.features.study.views.replay import Step
from bot.text.hand_in_play import choice
from bot.web import felt
from bot.web.socket_writer import encode
from euchre.cards import sort_cards
from euchre.moves import parse_move
from euchre.state import Board


def _drawn(
    board: Board,
    names: Sequence[str],
    score: Sequence[int],
    hand: felt.Hand,
    you: object,
    computers: Collection[int] = (),
) -> str:
    """In the shape of position.js's `Position`."""
    rules = board.rules
    table = {
        "decision": 0,
        "title": "",
        "progress": "" if rules.hands else f"Game to {rules.target}",
        "seats": [
            felt.Seat(name, rules.side(seat), seat in computers, away=False, kept_for=None)
            for seat, name in enumerate(names)
        ],
        "score": score,
        "markers": False,
        "gamePoint": (),
        "stopped": False,
        "hand": hand,
    }
    return encode({"table": table, "you": you}).decode()


def _you(seat: int | None, cards: object, lead: str, choices: object = ()) -> object:
    said = {"headline": (lead, ""), "notices": (), "restrictions": "", "tip": "", "whyNot": ""}
    return {"seat": seat, "cards": cards, "choices": choices, **said}


def asked(position: Position, *, may_choose: bool = False) -> str:
    """It holds only what the seat could see."""
    view = position.question.view()
    board, names = view.board, [one.name for one in sorted(position.places, key=lambda p: p.seat)]
    choices = [choice(parse_move(one.move), board) for one in position.options if may_choose]
    you = _you(view.seat, felt.held(position.cards, board.trump), position.asks, choices)
    return _drawn(board, names, view.score, felt.hand_of(board, 1), you)


def picks(position: Position) -> dict[str, int]:
    return {one.move: one.pick for one in position.options}


def replayed(step: Step, seat: int | None, computers: Collection[int]) -> str:
    """Of a stored game, in which no card is a guess. The viewer's seat is at the bottom."""
    board, number = step.position.board, step.hand + 1
    cards = [sort_cards(held, board.trump) for held in step.position.cards]
    hand = felt.hand_of(board, number, cards, felt.last_trick(board))
    if step.scored:
        hand.outcome = felt.outcome(step.scored.board, step.names, number)
    own = [] if seat is None else felt.held(cards[seat], board.trump)
    return _drawn(board, step.names, step.score, hand, _you(seat, own, ""), computers)
