"""Players of known skill, for checking the ratings by simulation."""

from itertools import combinations
from statistics import fmean

from euchre.ai.levels import Level
from euchre.forms import TABLE_SIZES
from euchre.scorebook.ladder import Contest, Entrant, advance, counted_finish
from euchre.scorebook.ratings import COMPUTERS, START

#: The luck of one side in one game. With it a lead of 100 wins 64% of games, as in Elo.
#: It is normal where the ratings assume logistic, so the model is not marking its own work.
LUCK = 200


def contest(*seats, ranks=(0, 1), left=(), helped=(), no_gain=False):
    """Seats are users' ids or computers' levels. `left` and `helped` are seats."""
    entrants = [
        Entrant(
            seat,
            *((None, who) if isinstance(who, Level) else (who, None)),
            hands=8,
            left=seat in left,
            finish=counted_finish(ranks, seat, seat in left, seat in helped),
        )
        for seat, who in enumerate(seats)
    ]
    return Contest(len(seats), ranks, no_gain, entrants)


def draw_ranks(skills, source):
    sides = TABLE_SIZES[len(skills)].sides
    form = [source.gauss(fmean(skills[side::sides]), LUCK) for side in range(sides)]
    return tuple(sum(other > own for other in form) for own in form)


def play_season(skills, games_each, source, players=4, keenness=None):
    """Each player's shown rating, after `games_each` games on average."""
    standings, users = {}, range(1, len(skills) + 1)
    for _ in range(games_each * len(skills) // players):
        seats = []
        while len(set(seats)) < players:
            seats = source.choices(users, keenness, k=players)
        ranks = draw_ranks([skills[user - 1] for user in seats], source)
        standings |= advance(standings, contest(*seats, ranks=ranks))
    return [standings[user].rating if user in standings else START.mu for user in users]


def correctly_ordered(skills, shown, gap=0):
    """The share of pairs, over `gap` apart in skill, that the ratings put the right way round."""
    pairs = combinations(sorted(zip(skills, shown, strict=True)), 2)
    return fmean(low[1] < high[1] for low, high in pairs if high[0] - low[0] > gap)


def climb(opponents, games, source):
    """An average player's rating, partnered by an expert. With no `source` they always win."""
    levels, standings = (opponents, Level.EXPERT, opponents), {}
    skills = [START.mu, *(COMPUTERS[level].mu for level in levels)]
    for _ in range(games):
        ranks = draw_ranks(skills, source) if source else (0, 1)
        standings |= advance(standings, contest(1, *levels, ranks=ranks))
    return standings[1].rating
