"""Ratings: OpenSkill's Plackett-Luce model, on a scale that reads like Elo's.

The rating that players see is the mean alone. OpenSkill's `ordinal` subtracts the uncertainty,
so it would climb with the number of games even for someone who wins half of them.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from openskill.models import PlackettLuce

from euchre.ai.strength import EDITION, EDITIONS


class Rating(NamedTuple):
    mu: float
    sigma: float


#: A `Rating` as a plain pair, which is several times quicker to make.
Skill: TypeAlias = tuple[float, float]

START = Rating(1500.0, 120.0)
#: A side that averages 400 points more wins ten games for each that it loses.
SCALE = 400 / math.log(10)
#: How far skill may drift in one game, which keeps a veteran's rating moving.
DRIFT = 4.0
#: A win lifts nobody further than this above their opponents, so farming has an end.
REACH = 300


def _lead(share: float) -> float:
    return SCALE * math.log(share / (1 - share))


#: The first edition's club sits where a newcomer starts, and the rest are measured from there.
COMPUTERS_BY_EDITION = {
    number: {
        level: Rating(START.mu + _lead(edition.club_against_first) + _lead(share), 0.0)
        for level, share in edition.against_club.items()
    }
    for number, edition in EDITIONS.items()
}
COMPUTERS = COMPUTERS_BY_EDITION[EDITION]


@cache
def _model(side_size: int) -> PlackettLuce:
    # The model adds up a side's ratings. Luck that grows with the side makes that an average.
    return PlackettLuce(beta=SCALE * side_size / math.sqrt(2), tau=DRIFT, gamma=lambda *_: 1.0)


def by_openskill(seats: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Each seat's new rating. `ranks` are by side, and sides take the seats in turn."""
    sides = len(ranks)
    model = _model(len(seats) // sides)
    teams = [[model.rating(*rating) for rating in seats[side::sides]] for side in range(sides)]
    rated = model.rate(teams, ranks=[float(rank) for rank in ranks])
    players = (rated[seat % sides][seat // sides] for seat in range(len(seats)))
    return [(player.mu, player.sigma) for player in players]


def of_two_sides(seats: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """`by_openskill` in closed form, for replaying a long history. A test holds the two equal."""
    lead, spread, sign = 0.0, (SCALE * len(seats) / 2) ** 2, 1
    for mu, sigma in seats:
        lead += sign * mu
        spread += sigma * sigma + DRIFT * DRIFT
        sign = -sign
    width = math.sqrt(spread)
    expected = 1 / (1 + math.exp(-lead / width))
    scored = 0.5 if ranks[0] == ranks[1] else ranks[0] < ranks[1]
    step, learned = (scored - expected) / width, expected * (1 - expected) / spread
    rated = []
    for mu, sigma in seats:
        variance = sigma * sigma + DRIFT * DRIFT
        rated.append((mu + variance * step, math.sqrt(variance * (1 - variance * learned))))
        step = -step
    return rated


def rate(seats: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    if len(ranks) == 2:
        return of_two_sides(seats, ranks)
    # By places alone, second of three would gain, though it is a loss. So half of the change
    # comes from the places, and half from who won.
    by_place = by_openskill(seats, ranks)
    by_winner = by_openskill(seats, [min(rank, 1) for rank in ranks])
    return [
        ((mu + other_mu) / 2, (sigma + other_sigma) / 2)
        for (mu, sigma), (other_mu, other_sigma) in zip(by_place, by_winner, strict=True)
    ]
