"""Whether the shown rating orders players of known skill, and whether volume or farming lifts it.

Games are drawn from known skills, not played, and rated by the code that rates real ones.
"""

import statistics
from random import Random

from euchre.ai.levels import Level
from euchre.scorebook.ratings import COMPUTERS, START
from tests.support.ladder import climb, correctly_ordered, play_season

CLUBS = 20


def ordering():
    print("40 players with skills spread evenly over 1300 to 1700, partners drawn at random")
    print("players  games each  pairs in order  pairs 100+ apart  correlation")
    skills = [1300 + 400 * n / 39 for n in range(40)]
    for players, games in ((4, 10), (4, 50), (4, 200), (4, 1000), (2, 200), (3, 200), (6, 200)):
        runs = [play_season(skills, games, Random(seed), players) for seed in range(CLUBS)]
        near, far = (
            statistics.mean(correctly_ordered(skills, shown, gap) for shown in runs)
            for gap in (0, 100)
        )
        fit = statistics.mean(statistics.correlation(skills, shown) for shown in runs)
        print(f"{players:>7}{games:>12}{near:>16.0%}{far:>18.0%}{fit:>13.2f}")


def volume():
    print("\n40 equal players, half of whom are dealt in ten times as often")
    print("players  the keen  the rest")
    for players in (2, 3, 4, 6):
        runs = [
            play_season([START.mu] * 40, 300, Random(seed), players, [10] * 20 + [1] * 20)
            for seed in range(CLUBS)
        ]
        keen, rest = (
            statistics.mean(rating for shown in runs for rating in shown[half])
            for half in (slice(20), slice(20, 40))
        )
        print(f"{players:>7}{keen:>10.0f}{rest:>10.0f}")


def farming():
    print("\nA player as good as the club computer, with an expert partner: the mean of 200")
    print("opponents  rated  first win  after 10  after 1,000  after 10,000 straight wins")
    for level in Level:
        first, flawless = (climb(level, games, None) for games in (1, 10_000))
        early, late = (
            statistics.mean(climb(level, games, Random(seed)) for seed in range(200))
            for games in (10, 1000)
        )
        gain = first - START.mu
        print(f"{level:<9}{COMPUTERS[level].mu:>7.0f}{gain:>+11.0f}{early:>10.0f}", end="")
        print(f"{late:>13.0f}{flawless:>28}")


if __name__ == "__main__":
    ordering()
    volume()
    farming()
