"""A decision from one seat: enough to draw a felt, to tell the story so far, and to choose."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct

from bot.core.refusal import Refusal
from bot.text import words
from euchre.cards import SUIT_NAMES, Card, Suit, card_name, sort_cards
from euchre.moves import Kind, Move
from euchre.state import Board, Phase
from euchre.study.questions import Question
from euchre.views import View

#: By table size, clockwise from the viewer.
_NAMES = {
    2: ("You", "Opponent"),
    3: ("You", "Left", "Right"),
    4: ("You", "Left", "Partner", "Right"),
    6: ("You", "Left", "Left partner", "Across", "Right partner", "Right"),
}
_ASKS = {
    Phase.DISCARD: "What do you discard?",
    Phase.MAKE_ROOM: "What do you discard?",
    Phase.GIVE: "Which card do you give?",
    Phase.DEFEND: "Do you defend alone?",
    Phase.AUCTION: "What do you bid?",
}


class Option(Struct, frozen=True):
    #: What to send back. It says nothing of how good the move is.
    pick: int
    #: As records write it.
    move: str
    #: Such as "Order it up", "Clubs alone", or "Play". Its cards follow it.
    label: str
    cards: tuple[Card, ...]
    suit: Suit
    #: "card" is made by tapping that card of the hand.
    row: Literal["card", "call", "alone"]


class Played(Struct, frozen=True):
    who: str
    card: Card
    #: It took the trick, or is taking it so far.
    wins: bool


class SeatInPosition(Struct, frozen=True):
    seat: int
    name: str
    side: int
    deals: bool
    tricks: int
    #: In the trick that is being played.
    card: Card | None


class Position(Struct, frozen=True):
    #: For pictures. Like all the rest, it holds only what the seat could see.
    question: Question
    #: Clockwise from the seat whose decision it is.
    places: tuple[SeatInPosition, ...]
    cards: tuple[Card, ...]
    up_card: Card | None
    turned_down: bool
    trump: Suit | None
    #: That seat's side first.
    score: tuple[int, ...]
    #: The score and the dealer, and then the bidding, in sentences.
    story: str
    #: The finished tricks, and the one that is being played.
    tricks: tuple[tuple[Played, ...], ...]
    trick: tuple[Played, ...]
    #: Such as "What do you lead?"
    asks: str
    options: tuple[Option, ...]
    rules: str

    def option(self, move: Move | str) -> Option:
        return next(one for one in self.options if one.move == str(move))


def move_at(view: View, pick: int) -> Move:
    if not 0 <= pick < len(view.legal):
        raise Refusal("That is not one of the choices.")
    return view.legal[pick]


def _option(pick: int, move: Move, board: Board) -> Option:
    if move.kind is Kind.CALL and board.phase is Phase.ROUND_ONE:
        verb = "Pick it up" if board.turn == board.dealer else "Order it up"
        label = "Go alone" if move.alone else verb
    elif move.kind is Kind.CALL:
        label = SUIT_NAMES[move.suit].capitalize() + " alone" * move.alone
    elif move.kind is Kind.UNDER:
        label = "Go under with"
    elif move.cards:
        label = f"Go alone, {move.kind}" if move.alone else move.kind.capitalize()
    else:
        label = words.move_words(move, board, words.IN_WORDS).capitalize()
    if len(move.cards) == 1 and not move.alone:
        return Option(pick, str(move), label, move.cards, "", "card")
    return Option(pick, str(move), label, move.cards, move.suit, "alone" if move.alone else "call")


def _bidding(view: View, names: Sequence[str]) -> list[str]:
    board, said = view.board, []
    calls = [(seat, move) for seat, move in board.log if move.kind not in (Kind.PLAY, Kind.DISCARD)]
    if board.up_card and board.passes >= board.rules.players:
        said.append(f"All passed, and the {card_name(board.up_card)} was turned down.")
        passes = [index for index, (_, move) in enumerate(calls) if move.kind is Kind.PASS]
        first_round = passes[: board.rules.players]
        calls = [call for index, call in enumerate(calls) if index not in first_round]
    for move, alike in groupby(calls, lambda call: call[1]):
        did = words.move_made(move, board.rules, words.IN_WORDS)
        if move.kind is Kind.CALL and board.up_card and board.up_card[1:] == move.suit:
            verb = "picked" if board.maker == board.dealer else "ordered"
            did = f"{verb} up the {card_name(board.up_card)}{' alone' * move.alone}"
        who = [names[seat] for seat, _ in alike]
        who[1:] = ["you" if name == "You" else name for name in who[1:]]
        said.append(f"{words.listed(who)} {did}.")
    if view.discards:
        said.append(f"{names[board.actor]} discarded {words.IN_WORDS.cards(view.discards)}.")
    if view.given:
        said.append(f"The card given was {words.IN_WORDS.cards([view.given])}.")
    return said


def _standing(score: Sequence[int]) -> str:
    ours, theirs = score[0], max(score[1:])
    how = "You lead" if ours > theirs else "You trail" if ours < theirs else "It is"
    return f"{how} {words.score_words(score)}."


def position_of(view: View) -> Position:
    board, rules, own = view.board, view.board.rules, view.board.actor
    seats = [(own + step) % rules.players for step in range(rules.players)]
    names = [_NAMES[rules.players][seats.index(seat)] for seat in range(rules.players)]
    score = tuple(view.score[(rules.side(own) + step) % rules.sides] for step in range(rules.sides))
    places = (
        SeatInPosition(
            seat,
            names[seat],
            rules.side(seat),
            deals=seat == board.dealer,
            tricks=sum(trick.winner == seat for trick in board.tricks),
            card=dict(board.trick).get(seat),
        )
        for seat in seats
    )
    cards = view.cards
    if board.phase is Phase.ROUND_ONE and board.up_card:
        cards = sort_cards(cards, board.up_card[1])  # So that the bowers sit together.
    suits = ["", *SUIT_NAMES]
    options = sorted(
        (_option(pick, move, board) for pick, move in enumerate(view.legal)),
        key=lambda one: (
            ("card", "call", "alone").index(one.row),
            one.move != "pass",
            suits.index(one.suit),
            [cards.index(card) for card in one.cards],
        ),
    )
    asks = _ASKS.get(board.phase, "What do you call?")
    if board.phase is Phase.PLAY:
        asks = "What do you play?" if board.trick else "What do you lead?"
    return Position(
        Question.of(view),
        tuple(places),
        cards,
        board.up_card,
        turned_down=board.passes >= rules.players and board.up_card is not None,
        trump=board.trump,
        score=score,
        story=" ".join([_standing(score), f"{names[board.dealer]} dealt.", *_bidding(view, names)]),
        tricks=tuple(
            tuple(Played(names[seat], card, seat == trick.winner) for seat, card in trick.plays)
            for trick in board.tricks
        ),
        trick=tuple(Played(names[p.seat], p.card, p == board.winning_play) for p in board.trick),
        asks=asks,
        options=tuple(options),
        rules=words.rules_line(rules),
    )
