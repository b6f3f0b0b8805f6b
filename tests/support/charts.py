"""Counting who meets whom in a chart."""

from collections import Counter
from itertools import combinations


def meetings(rounds):
    """How often each two are partners, and opponents. A spare seat is None."""
    partners, opponents = Counter(), Counter()
    for tables in rounds:
        for a, b, c, d in tables:
            partners.update(map(frozenset, ((a, c), (b, d))))
            opponents.update(map(frozenset, ((a, b), (b, c), (c, d), (d, a))))
    return partners, opponents


def among(players, counts):
    return [counts[frozenset(pair)] for pair in combinations(players, 2)]


def spread(counts):
    return max(counts) - min(counts)
