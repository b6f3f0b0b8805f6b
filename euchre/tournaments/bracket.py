"""Single elimination. A bracket is worked out afresh from its seeds and the matches so far."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from euchre.tournaments.matches import Match
from euchre.tournaments.mixing import Seats


def first_round(teams: int) -> list[Seats]:
    """Seeds from 0, in bracket order. The top seeds have the byes, and meet as late as they can."""
    order = [0]
    while len(order) < teams:
        order = [one for seed in order for one in (seed, 2 * len(order) - 1 - seed)]
    return [(a, b if b < teams else None) for a, b in zip(order[::2], order[1::2], strict=True)]


class Slot(NamedTuple):
    match: Match
    #: The team that goes on.
    through: int | None
    bye: bool = False

    @property
    def playable(self) -> bool:
        return self.through is None and None not in self.match.sides


class Bracket(NamedTuple):
    #: Teams, best first.
    seeds: tuple[int, ...]
    rounds: list[list[Slot]]

    @property
    def champion(self) -> int | None:
        return self.rounds[-1][0].through

    @property
    def playable(self) -> list[Match]:
        return [slot.match for slots in self.rounds for slot in slots if slot.playable]

    def round_of(self, sides: Seats) -> int | None:
        meetings = ((n, s.match.sides) for n, slots in enumerate(self.rounds) for s in slots)
        return next((number for number, met in meetings if set(met) == set(sides)), None)

    def round_name(self, number: int) -> str:
        left = len(self.rounds) - number
        return {1: "Final", 2: "Semi-final", 3: "Quarter-final"}.get(left, f"Last {2**left}")

    def rounds_won(self, team: int) -> int:
        """A bye is one."""
        return sum(slot.through == team for slots in self.rounds for slot in slots)

    def reached(self, team: int) -> str:
        """How far they have got, in words."""
        won = self.rounds_won(team)
        return "Champions" if won == len(self.rounds) else self.round_name(won)

    @property
    def still_in(self) -> set[int]:
        undecided = (slot for slots in self.rounds for slot in slots if slot.through is None)
        return {team for slot in undecided for team in slot.match.sides if team is not None}

    def places(self) -> dict[int, int]:
        """By team, best first. Those who got as far share a place."""
        won = {team: self.rounds_won(team) for team in self.seeds}
        ranked = sorted(self.seeds, key=lambda team: -won[team])
        return {team: 1 + sum(other > won[team] for other in won.values()) for team in ranked}


def draw(
    seeds: Sequence[int],
    begun: Iterable[Match],
    best_of: int = 1,
    out: Collection[int] = (),
    late: Sequence[tuple[int, int]] = (),
) -> Bracket:
    """`begun` are the matches that are being played, or have been. Teams that are `out` forfeit.

    A team that has begun a later match keeps the earlier ones, whatever becomes of their games.
    When both teams forfeit, the better seed goes through. `late` are teams that came after the
    draw, each with the team whose bye it took.
    """
    lines = [None if n is None else seeds[n] for pair in first_round(len(seeds)) for n in pair]
    for newcomer, rival in late:
        lines[lines.index(rival) + 1] = newcomer
        seeds = (*seeds, newcomer)
    line = {team: at for at, team in enumerate(lines)}
    known: dict[Seats, Match] = {}
    reached: dict[int | None, int] = {}
    for match in begun:
        known |= {match.sides: match, match.sides[::-1]: match.turned()}
        # Two lines meet in the round of the highest bit in which they differ.
        met = (line[match.sides[0]] ^ line[match.sides[1]]).bit_length() - 1
        reached |= {team: max(met, reached.get(team, 0)) for team in match.sides}

    def slot(number: int, index: int, sides: Seats) -> Slot:
        match, width = known.get(sides, Match(sides, best_of)), 2 << number
        if number == 0 and None in sides:
            return Slot(match, sides[0], bye=True)
        if None not in sides:
            match = match.without(out)
        for team in lines[index * width : (index + 1) * width]:
            if reached.get(team, 0) > number:
                return Slot(match, team)
        if match.winner is not None:
            return Slot(match, sides[match.winner])
        return Slot(match, next(t for t in seeds if t in sides) if match.settled else None)

    rounds: list[list[Slot]] = []
    left = lines
    while len(left) > 1:
        pairs = zip(left[::2], left[1::2], strict=True)
        rounds.append([slot(len(rounds), index, sides) for index, sides in enumerate(pairs)])
        left = [one.through for one in rounds[-1]]
    return Bracket(tuple(seeds), rounds)
