"""Pairs for each round, so that no two come together again while others could.

The members are players who need partners, or teams that need opponents.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeAlias

Pair: TypeAlias = tuple[int, int]

#: A round chosen at random can leave no way to finish a rotation, so whole plans are tried again.
PLANS, QUICK_PLANS = 60, 6
#: Ways of choosing who stands aside, among those whose turn it equally is.
DRAWS = 6
#: Near the end of a long rotation an exact search could take hours. It settles after so many steps.
MOST_STEPS = 2_000


class Pairing(NamedTuple):
    pairs: tuple[Pair, ...]
    #: Those with a bye, or with a computer in place of a member.
    aside: tuple[int, ...]


class Turns(NamedTuple):
    """Whose turn it is to stand aside."""

    #: How often each member has. The lowest are next.
    taken: Mapping[int, float]
    #: Those who did in the last round. They go last among equals.
    rested: Collection[int] = ()
    #: Those who have only just come. They play.
    arrived: Collection[int] = ()
    #: Those who have had a bye. Nobody has a second while another could have a first.
    served: frozenset[int] = frozenset()
    #: To stand aside is to sit out, and not to play with a computer.
    byes: bool = True

    def place(self, member: int) -> tuple[float, ...]:
        if not self.byes:
            return (self.taken[member],)
        return (
            member in self.arrived,
            member in self.served,
            self.taken[member],
            member in self.rested,
        )

    def after(self, aside: Collection[int]) -> "Turns":
        taken = {one: count + (one in aside) for one, count in self.taken.items()}
        return Turns(taken, aside, (), self.served.union(aside), self.byes)


def pair_of(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def pair_off(
    turns: Turns,
    aside: int,
    rounds: int,
    met: Counter[Pair],
    source: Random,
    quick: bool,
) -> list[Pairing]:
    """`turns` has every member. Each round, `aside` of them stand aside."""
    plans = []
    for _ in range(QUICK_PLANS if quick else PLANS):
        plans.append(_plan(turns, aside, rounds, met.copy(), source))
        if not any(plans[-1][0]):
            break
    # Compared round by round, so that a repeat which cannot be avoided comes as late as it can.
    return min(plans)[1]


def _plan(
    turns: Turns, aside: int, rounds: int, met: Counter[Pair], source: Random
) -> tuple[list[int], list[Pairing]]:
    costs, plan, members = [], [], list(turns.taken)
    for _ in range(rounds):
        fewest = min((met[pair] for pair in combinations(sorted(members), 2)), default=0)
        draws = []
        for _ in range(DRAWS if aside else 1):
            order = sorted(source.sample(members, len(members)), key=turns.place)
            rest = source.sample(order[aside:], len(order) - aside)
            cost, pairs = _cheapest(rest, met, fewest)
            draws.append((cost, Pairing(pairs, tuple(order[:aside]))))
            if not cost:
                break
        cost, pairing = min(draws)
        met.update(pairing.pairs)
        turns = turns.after(pairing.aside)
        costs.append(cost)
        plan.append(pairing)
    return costs, plan


def _cheapest(
    members: Sequence[int], met: Counter[Pair], fewest: int
) -> tuple[int, tuple[Pair, ...]]:
    """The pairs with the fewest repeats. It stops at the first way with none."""

    @cache
    def solve(left: tuple[int, ...]) -> tuple[int, tuple[Pair, ...]]:
        if not left:
            return 0, ()
        best = None
        for other in sorted(left[1:], key=lambda other: met[pair_of(left[0], other)]):
            pair = pair_of(left[0], other)
            own = (met[pair] - fewest) ** 2
            if best and (own >= best[0] or solve.cache_info().currsize > MOST_STEPS):
                break
            cost, pairs = solve(tuple(member for member in left if member not in pair))
            if best is None or own + cost < best[0]:
                best = own + cost, (pair, *pairs)
        assert best is not None
        return best

    return solve(tuple(members))
