"""How even and how quick a night's charts are, for every head count."""

import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

from euchre.tournaments.charts import FEWEST_PLAYERS, MOST_PLAYERS, full_rotation, plan_rounds
from tests.support.charts import among, meetings, spread

RUNS = 3


def survey(title, charts, byes=False):
    repeats, opponents, turns, slowest = 0, Counter(), Counter(), 0.0
    for players, rounds in charts:
        started = time.process_time()
        chart = plan_rounds(range(players), rounds, Random(0), byes=byes)
        slowest = max(slowest, time.process_time() - started)
        partners, faced = meetings(seating.tables for seating in chart)
        partnered = among(range(players), partners)
        repeats += max(partnered) > 1 and min(partnered) == 0
        opponents[spread(among(range(players), faced))] += 1
        rested = Counter(player for seating in chart for player in seating.byes)
        turns[spread([rested[p] + partners[frozenset((p, None))] for p in range(players)])] += 1
    print(f"{title}: {opponents.total()} charts, the slowest in {slowest:.2f} s of CPU")
    print(f"  with a repeated partner while some two have not been partners: {repeats}")
    print(f"  by spread of spare partners or byes: {dict(sorted(turns.items()))}")
    print(f"  by spread of opponents: {dict(sorted(opponents.items()))}")


def command_seconds(rounds):
    program = Path(sys.executable).with_name("euchre-bot")
    command = [program, "chart", "--players", str(MOST_PLAYERS), "--rounds", str(rounds), "--json"]
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def main():
    sizes = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    nights = [(players, rounds) for players in sizes for rounds in range(3, 13)]
    survey("3 to 12 rounds, spare seats", nights)
    survey("3 to 12 rounds, byes", [night for night in nights if night[0] % 4], byes=True)
    survey("Full rotations", [(players, full_rotation(players)) for players in sizes])
    lengths = range(1, full_rotation(MOST_PLAYERS) + 1)
    seconds, rounds = max((min(command_seconds(r) for _ in range(RUNS)), r) for r in lengths)
    print(f"euchre-bot chart, {MOST_PLAYERS} players: at most {seconds:.2f} s, at {rounds} rounds")


if __name__ == "__main__":
    main()
