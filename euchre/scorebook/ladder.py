"""What a game counts as for each person, and where it leaves them."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import permutations
from typing import NamedTuple

from euchre.ai.levels import Level
from euchre.ai.strength import EDITION
from euchre.forms import TABLE_SIZES
from euchre.scorebook.ratings import COMPUTERS_BY_EDITION, REACH, START, rate

#: A rating is provisional, and a win rate is not ranked, with fewer games than this.
SETTLED_GAMES = 10
#: The same for a partnership's win rate.
SETTLED_PAIR_GAMES = 5


class Finish(StrEnum):
    WON = "won"
    LOST = "lost"
    TIED = "tied"


def finish_of(ranks: Sequence[int] | None, seat: int, left: bool) -> Finish | None:
    """How the game ended for someone, whether or not it was rated."""
    if left:
        return Finish.LOST
    if ranks is None:
        return None
    if ranks[seat % len(ranks)]:
        return Finish.LOST
    return Finish.WON if ranks.count(0) == 1 else Finish.TIED


def counted_finish(
    ranks: Sequence[int] | None, seat: int, left: bool, helped: bool
) -> Finish | None:
    """What a rated game counts as. With help, only a loss counts."""
    finish = finish_of(ranks, seat, left)
    return None if helped and finish is not Finish.LOST else finish


class Entrant(NamedTuple):
    seat: int
    user_id: int | None
    level: Level | None
    #: How many hands they held the seat for.
    hands: int
    left: bool
    #: None where the game does not count for them.
    finish: Finish | None


class Contest(NamedTuple):
    """As much of a game as ratings need."""

    players: int
    ranks: Sequence[int] | None
    no_gain: bool
    entrants: Sequence[Entrant]
    #: Of the computers that took part.
    edition: int = EDITION

    @property
    def sides(self) -> int:
        return TABLE_SIZES[self.players].sides


class Standing(NamedTuple):
    mu: float = START.mu
    sigma: float = START.sigma
    #: As shown, and the highest that it has been.
    rating: int = round(START.mu)
    peak: int = round(START.mu)
    won: int = 0
    lost: int = 0
    tied: int = 0
    #: Wins in a row, or below zero losses in a row.
    streak: int = 0
    best_streak: int = 0

    def after(self, finish: Finish, mu: float, sigma: float) -> "Standing":
        _, _, _, peak, won, lost, tied, streak, best = self
        if finish is Finish.WON:
            won, streak = won + 1, max(streak, 0) + 1
        elif finish is Finish.LOST:
            lost, streak = lost + 1, min(streak, 0) - 1
        else:
            tied, streak = tied + 1, 0
        shown = round(mu)
        return Standing(
            mu, sigma, shown, max(peak, shown), won, lost, tied, streak, max(best, streak)
        )


NEWCOMER = Standing()


def advance(standings: Mapping[int, Standing], contest: Contest) -> dict[int, Standing]:
    """The new standing of each person for whom the game counts."""
    entrants, sides = contest.entrants, contest.sides
    computers = COMPUTERS_BY_EDITION[contest.edition]
    ratings = [
        computers[e.level] if e.level else standings.get(e.user_id or 0, NEWCOMER)[:2]
        for e in entrants
    ]
    # To the others, a seat is as strong as whoever held it longest.
    holders = list(range(contest.players))
    for index in range(contest.players, len(entrants)):
        seat = entrants[index].seat
        if entrants[index].hands > entrants[holders[seat]].hands:
            holders[seat] = index
    lineup = [ratings[index] for index in holders]
    usual = rate(lineup, contest.ranks) if contest.ranks else []

    changed = {}
    for index, (seat, user_id, _, _, left, finish) in enumerate(entrants):
        if user_id is None or finish is None:
            continue
        old = old_mu, _ = ratings[index]
        if left or holders[seat] != index:
            ranks = _with_last(seat % sides, contest) if left else contest.ranks or ()
            mu, sigma = rate([*lineup[:seat], old, *lineup[seat + 1 :]], ranks)[seat]
        else:
            mu, sigma = usual[seat]
        if mu < old_mu:
            mu = old_mu if finish is Finish.WON else mu
        elif finish is Finish.LOST or contest.no_gain:
            mu, sigma = old
        else:
            against = [r[0] for at, r in enumerate(lineup) if at % sides != seat % sides]
            mu = max(old_mu, min(mu, sum(against) / len(against) + REACH))
        standing = standings.get(user_id, NEWCOMER)
        changed[user_id] = standing.after(finish, mu, min(sigma, START.sigma))
    return changed


def _with_last(side: int, contest: Contest) -> list[int]:
    """Ranks with `side` last and no ties, so that leaving never costs less than losing."""
    ranks = contest.ranks or (0,) * contest.sides
    order = sorted(range(contest.sides), key=lambda other: (other == side, ranks[other]))
    return [order.index(other) for other in range(contest.sides)]


class Meeting(NamedTuple):
    user_id: int
    other_id: int
    partners: bool
    #: For `user_id`.
    finish: Finish


def meetings(contest: Contest) -> Iterator[Meeting]:
    """Each two people for whom the game counts: partners once, and opponents both ways."""
    people = [(e.user_id, e.seat, e.finish) for e in contest.entrants if e.user_id and e.finish]
    for (user_id, seat, finish), (other_id, other_seat, theirs) in permutations(people, 2):
        if (seat - other_seat) % contest.sides:
            # Two who both lost, to a third side or by leaving, did not beat each other.
            if finish is not theirs or finish is Finish.TIED:
                yield Meeting(user_id, other_id, False, finish)
        elif seat != other_seat and user_id < other_id:
            # If one walked out, the pair lost.
            yield Meeting(user_id, other_id, True, finish if finish is theirs else Finish.LOST)
