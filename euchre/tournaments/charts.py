"""Who sits where in each round."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from euchre.tournaments import whist
from euchre.tournaments.mixing import PARTNER, Mixer, Seats
from euchre.tournaments.pairing import Pair, Pairing, Turns, pair_of, pair_off

FEWEST_PLAYERS, MOST_PLAYERS = 4, 64
#: Longer charts are only ever cut from a whist rotation: a search would be slow, and no better.
LONGEST_SEARCH = 15
#: With so few players there is little to swap, and much depends on the first pairs drawn.
#: So there are many quick searches, in place of one that is thorough.
SMALL_NIGHT, SMALL_NIGHT_TRIES = 11, 30


class Seating(NamedTuple):
    """One round. In a teams night each table lists two teams instead of four players."""

    tables: tuple[Seats, ...]
    byes: tuple[int, ...] = ()


def full_rotation(players: int) -> int:
    """The rounds in which everyone could partner everyone."""
    return players + -players % 4 - 1


def plan_rounds(
    players: Sequence[int],
    rounds: int,
    source: Random,
    *,
    byes: bool = False,
    earlier: Sequence[Seating] = (),
) -> list[Seating]:
    """The next rounds for two or more players. `earlier` may name others, who have left.

    With `byes` and four or more players, no seat is spare. `earlier` must then list its byes.
    """
    resting = len(players) % 4 if byes and len(players) > 4 else 0
    before = [seats for seating in earlier for seats in seating.tables]

    def mixed(start: list[Seating], quick: bool) -> list[Seating]:
        mixer = Mixer(players, before)
        for seating in start:
            mixer.add(seating.tables)
        better = mixer.mix([seating.tables for seating in start], source, quick)
        return [old._replace(tables=tuple(new)) for old, new in zip(start, better, strict=True)]

    def price(plan: list[Seating]) -> tuple[list[int], int]:
        judge = Mixer(players, before)
        prices = [judge.add(seating.tables) for seating in plan]
        # Round by round first, so that a repeated partner comes as late as it can.
        return [one // PARTNER for one in prices], sum(prices)

    plans, small = [], len(players) <= SMALL_NIGHT
    if not earlier and not resting:
        plans.append(mixed(_from_whist(players, rounds, source), quick=False))
    if not plans or (len(players) % 4 and rounds <= LONGEST_SEARCH):
        for _ in range(SMALL_NIGHT_TRIES if small else 1):
            plans.append(
                mixed(_from_pairs(players, rounds, resting, earlier, source, small), small)
            )
    return min(plans, key=price)


def _from_whist(players: Sequence[int], rounds: int, source: Random) -> list[Seating]:
    """Whole rotations, then those of its rounds that repeat the fewest opponents."""
    spares = [None] * (-len(players) % 4)
    everyone = [*players, *spares]
    rotation = [
        tuple(tuple(everyone[place] for place in table) for table in tables)
        for tables in whist.rotation(len(everyone))
    ]
    whole, rest = divmod(rounds, len(rotation))
    chosen, mixer = rotation * whole, Mixer(players, ())
    source.shuffle(rotation)
    for _ in range(rest):
        chosen.append(min(rotation, key=mixer.price))
        rotation.remove(chosen[-1])
        mixer.add(chosen[-1])
    return [Seating(tables) for tables in chosen]


def _from_pairs(
    players: Sequence[int],
    rounds: int,
    resting: int,
    earlier: Sequence[Seating],
    source: Random,
    quick: bool,
) -> list[Seating]:
    sides = [seats[side::2] for seating in earlier for seats in seating.tables for side in (0, 1)]
    turns = _turns_at_byes(players, earlier) if resting else _turns_with_computers(players, sides)
    plan = []
    for pairing in _pair_off(turns, rounds, sides, resting or -len(players) % 4, source, quick):
        pairs: list[Seats] = [] if resting else [(player, None) for player in pairing.aside]
        pairs += pairing.pairs
        # The first half face the second, which keeps spare seats at different tables.
        half = len(pairs) // 2
        facing = zip(pairs[:half], pairs[half:], strict=True)
        tables = tuple((a, b, c, d) for (a, c), (b, d) in facing)
        plan.append(Seating(tables, pairing.aside if resting else ()))
    return plan


def plan_matches(
    teams: Sequence[int],
    rounds: int,
    source: Random,
    *,
    byes: bool = False,
    earlier: Sequence[Seating] = (),
) -> list[Seating]:
    """A round robin. An odd team out has a bye, or plays two computers."""
    byes = byes and len(teams) > 1
    matches = [match for seating in earlier for match in seating.tables]
    turns = _turns_at_byes(teams, earlier) if byes else _turns_with_computers(teams, matches)
    return [
        Seating(pairs, aside) if byes else Seating((*pairs, *((team, None) for team in aside)))
        for pairs, aside in _pair_off(turns, rounds, matches, len(teams) % 2, source, quick=False)
    ]


def _pair_off(
    turns: Turns, rounds: int, earlier: Sequence[Seats], aside: int, source: Random, quick: bool
) -> list[Pairing]:
    met: Counter[Pair] = Counter(
        pair_of(a, b) for a, b in earlier if a is not None and b is not None
    )
    return pair_off(turns, aside, rounds, met, source, quick or rounds > LONGEST_SEARCH)


def _turns_with_computers(members: Sequence[int], pairs: Sequence[Seats]) -> Turns:
    return Turns(
        {m: sum(m in pair and None in pair for pair in pairs) for m in members}, byes=False
    )


def _turns_at_byes(members: Sequence[int], earlier: Sequence[Seating]) -> Turns:
    """Whoever arrives joins the back of the queue: they take their turn, and owe no past byes."""
    taken: dict[int, float] = {}
    before: set[int] = set()
    for seating in (*earlier, Seating((tuple(members),))):
        here = {
            one for seats in (*seating.tables, seating.byes) for one in seats if one is not None
        }
        arrived = here - before
        back = int(min((taken[one] for one in here & before), default=0)) + 0.5 * bool(before)
        taken |= {one: max(back, taken.get(one, 0)) for one in arrived}
        taken |= {one: taken[one] + 1 for one in seating.byes}
        before = here
    if not earlier:
        return Turns(dict.fromkeys(members, 0))
    served = frozenset(one for seating in earlier for one in seating.byes)
    return Turns({one: taken[one] for one in members}, earlier[-1].byes, arrived, served)
