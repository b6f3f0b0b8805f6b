"""The daily deal's arithmetic: duplicate Euchre for one person at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date, timedelta
from itertools import takewhile
from typing import NamedTuple, TypeVar

from euchre.deals import Deal
from euchre.game import Game
from euchre.hands import apply_move, start_hand
from euchre.moves import Kind, Move, parse_move
from euchre.rules import Rules
from euchre.state import Board, Hand
from euchre.views import View

K = TypeVar("K")

HANDS = 4
#: The dealer is stuck, so that no hand is thrown in and everyone plays the same four.
RULES = Rules(hands=HANDS, stick_the_dealer=True)
#: Everyone sits here. The deal passes round, so they speak first, then deal, and so on.
SEAT = 0
DEALERS = (3, 0, 1, 2)


class Played(NamedTuple):
    """One hand of one attempt."""

    #: The seat's side's points, less the other side's.
    net: int
    #: Everyone's, as records write them.
    moves: tuple[str, ...]

    @property
    def calls(self) -> tuple[str, ...]:
        """The moves before the first card was played."""
        return tuple(takewhile(lambda move: not move.startswith(Kind.PLAY), self.moves))


def played_hands(game: Game) -> tuple[Played, ...]:
    side = RULES.side(SEAT)
    return tuple(
        Played(outcome.points[side] - outcome.points[1 - side], tuple(map(str, hand.moves)))
        for hand in game.hands
        if (outcome := hand.board.outcome)
    )


def on_its_own(view: View) -> View:
    """Without the running score, so that what happened in earlier hands changes no reply."""
    return view._replace(score=(0, 0), hands_scored=0)


def position_of(view: View) -> str:
    """Names a decision within one day's deals. It has only what the whole table has seen."""
    return ",".join([str(view.board.dealer), *(str(move) for _, move in view.board.log)])


class Score(NamedTuple):
    #: By hand: 2 for each other attempt that did worse, and 1 for each that did the same.
    matchpoints: tuple[int, ...]
    #: The most that one hand could earn.
    top: int

    @property
    def percent(self) -> float:
        return 100 * sum(self.matchpoints) / (self.top * len(self.matchpoints))


def scores(field: Sequence[Sequence[int]]) -> list[Score]:
    """`field` has the net points, by hand, of each of two or more attempts."""
    worth = []
    for nets in map(Counter, zip(*field, strict=True)):
        below = {own: sum(n for net, n in nets.items() if net < own) for own in nets}
        worth.append({own: 2 * below[own] + nets[own] - 1 for own in nets})
    top = 2 * (len(field) - 1)
    return [Score(tuple(worth[hand][net] for hand, net in enumerate(own)), top) for own in field]


class Streak(NamedTuple):
    current: int
    best: int


def streak(
    days: Collection[date], today: date, excused: Callable[[date], bool] = lambda _: False
) -> Streak:
    """Days in a row. A streak lasts until a whole day has been missed that is not `excused`."""

    def joined(earlier: date, later: date) -> bool:
        return all(excused(earlier + timedelta(n)) for n in range(1, (later - earlier).days))

    run, best, last = 0, 0, today
    for day in sorted(days):
        run, last = 1 + run * joined(last, day), day
        best = max(best, run)
    return Streak(run * joined(last, today), best)


def after(deal: Deal, moves: Sequence[str]) -> Hand:
    hand = start_hand(RULES, deal)
    for move in moves:
        hand = apply_move(hand, parse_move(move))
    return hand


class Fork(NamedTuple):
    """Where some others, who had played the same until then, chose differently."""

    board: Board
    own: Move
    theirs: Move


def forks(deal: Deal, own: Played, others: Mapping[K, Played]) -> list[tuple[Fork, list[K]]]:
    """In the order of play. Replies are fixed, so each is at a decision of the seat's own."""
    parted = defaultdict[tuple[int, str], list[K]](list)
    for who, other in others.items():
        pairs = enumerate(zip(own.moves, other.moves, strict=False))
        if first := next(((at, theirs) for at, (mine, theirs) in pairs if mine != theirs), None):
            parted[first].append(who)
    return [
        (Fork(after(deal, own.moves[:at]).board, parse_move(own.moves[at]), parse_move(move)), who)
        for (at, move), who in sorted(parted.items(), key=lambda it: (it[0][0], -len(it[1])))
    ]
