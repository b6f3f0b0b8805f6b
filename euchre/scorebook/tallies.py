"""What a player did with their hands, as whole numbers that add up over games."""

import math
from collections import Counter
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from euchre.cards import SUITS, Card, left_bower, right_bower, without
from euchre.game import Game
from euchre.scorebook.results import Participant
from euchre.state import Board, Hand, Verdict

Tally: TypeAlias = Counter[str]

#: Standard deviations each way that hold 95% of fair shuffles.
NORMAL_RANGE = 1.96
DEALER = 0


class Count(StrEnum):
    GAMES = "games"
    #: Finished hands, thrown-in ones included.
    HANDS = "hands"
    CALLS = "calls"
    CALLS_MADE = "calls made"
    LONERS = "loners"
    #: Took every trick alone.
    LONERS_MADE = "loners made"
    MARCHES = "marches"
    #: In a game with an auction, sets.
    EUCHRES_GIVEN = "euchres given"
    EUCHRES_SUFFERED = "euchres suffered"


class Honour(StrEnum):
    #: Of the up-card's suit. Bowers of the suit called would look lucky: holding them is why
    #: it was called.
    BOWERS = "bowers"
    JACKS = "jacks"
    ACES = "aces"


class Luck(NamedTuple):
    dealt: int
    expected: float
    low: int
    high: int


def at(count: Count, position: int, calling_round: int) -> str:
    """The key for calls from one position: DEALER, or from 1 at the dealer's left."""
    return f"{count}@{position}.{calling_round}"


def tally_of(game: Game, person: Participant) -> Tally:
    tally: Tally = Counter({Count.GAMES: 1})
    stop = None if person.last_hand is None else person.last_hand + 1
    for hand in game.hands[person.first_hand : stop]:
        _count_deal(tally, hand, person.seat)
        if hand.board.outcome:
            tally.update(_feats(hand.board, person.seat))
    return +tally


def _feats(board: Board, seat: int) -> list[str]:
    feats: list[str] = [Count.HANDS]
    if board.maker is None or board.outcome is None:
        return feats
    rules = board.rules
    failed = board.outcome.verdict in (Verdict.EUCHRED, Verdict.SET)
    if not board.is_maker(seat):
        return feats + [Count.EUCHRES_GIVEN] * failed
    march = board.tricks_of_side(rules.side(seat)) == rules.hand_size
    feats += [Count.EUCHRES_SUFFERED] * failed + [Count.MARCHES] * march
    if board.maker == seat:
        position = (seat - board.dealer) % rules.players
        calling_round = 2 if board.bid is None and board.passes >= rules.players else 1
        for count in (Count.CALLS,) if failed else (Count.CALLS, Count.CALLS_MADE):
            feats += [count, at(count, position, calling_round)]
        if board.alone:
            feats += [Count.LONERS] + [Count.LONERS_MADE] * march
    return feats


_JACKS = frozenset(f"J{suit}" for suit in SUITS)
_ACES = frozenset(f"A{suit}" for suit in SUITS)


def _count_deal(tally: Tally, hand: Hand, seat: int) -> None:
    cards, up_card = hand.deal.cards[seat], hand.board.up_card
    stock = without(hand.board.rules.pack, [up_card])
    honours: dict[Honour, frozenset[Card | None]] = {Honour.JACKS: _JACKS, Honour.ACES: _ACES}
    if up_card and (suit := up_card[1:]):
        honours[Honour.BOWERS] = frozenset((right_bower(suit), left_bower(suit)))
    for honour, wanted in honours.items():
        tally[honour] += sum(card in wanted for card in cards)
        # Each draw is kept by its odds, as packs differ and the up-card may be one of those wanted.
        tally[f"{honour}/{len(cards)}/{sum(card in wanted for card in stock)}/{len(stock)}"] += 1


def luck_of(tally: Tally, honour: Honour) -> Luck | None:
    """How many were dealt, against the hypergeometric mean and the range round it."""
    mean = variance = 0.0
    for key, hands in tally.items():
        if key.startswith(f"{honour}/"):
            drawn, wanted, stock = map(int, key.split("/")[1:])
            share = wanted / stock
            mean += hands * drawn * share
            variance += hands * drawn * share * (1 - share) * (stock - drawn) / (stock - 1)
    if not mean:
        return None
    margin = NORMAL_RANGE * math.sqrt(variance)
    return Luck(tally[honour], mean, max(0, round(mean - margin)), round(mean + margin))
