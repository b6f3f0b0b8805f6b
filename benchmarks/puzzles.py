"""Whether puzzles are fair and worth asking, what they cost, and how solvers come to be rated."""

from collections import Counter
from itertools import cycle, islice
from random import Random
from statistics import fmean, quantiles
from time import perf_counter, process_time

from benchmarks import report
from benchmarks.habits import decisions
from benchmarks.strength import VARIANTS
from bot.core.documents import Codec
from euchre.ai import players
from euchre.ai.evaluation import evaluate
from euchre.ai.levels import Level
from euchre.rules import Rules
from euchre.study.analysis import analyse
from euchre.study.generating import search
from euchre.study.puzzles import CLEAR, CLOSE, SAMPLES, Puzzle, gaps
from euchre.study.solvers import Solver
from euchre.study.themes import THEMES, Theme


def stands(puzzle: Puzzle, seed: int) -> bool:
    """Whether, on ten times the samples, every move is still on its own side of the line."""
    view = puzzle.question.view()
    behind = gaps(view, evaluate(view, seed, 10 * SAMPLES), puzzle.theme is Theme.SCORE)
    line = (CLOSE + CLEAR) / 2
    return all(puzzle.accepts(move) == (gap.behind < line) for move, gap in behind.items())


def solves(level: Level, puzzle: Puzzle, seed: int) -> bool:
    return puzzle.accepts(players.choose(puzzle.question.view(), level, seed))


def rating_of(level: Level, stock: list[Puzzle], tries: int, source: Random) -> float:
    """A newcomer's, after that many puzzles picked near their level, and none twice."""
    solver, unseen = Solver(), list(stock)
    for _ in range(tries):
        wanted = solver.wanted_difficulty(source)
        puzzle = min(unseen, key=lambda one: abs(one.difficulty - wanted))
        unseen.remove(puzzle)
        solver = solver.after(puzzle.difficulty, solves(level, puzzle, source.getrandbits(32)))
    return solver.rating


def p99_ms(seconds: list[float]) -> float:
    return round(1000 * quantiles(seconds, n=100, method="inclusive")[-1], 1)


def timed(work, *arguments) -> float:
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


async def measure(count: int = 1000, solvers: int = 20, hands: int = 3, seed: int = 2026) -> dict:
    players.prepare()
    stock, steps, start = [], [], process_time()
    for number, theme in enumerate(islice(cycle(THEMES), count)):
        before = perf_counter()
        for found in search(theme, f"{seed} {number}"):
            steps.append(perf_counter() - before)
            stock += [found.puzzle] if found else []
            before = perf_counter()
    making, codec = (process_time() - start) / count, Codec(Puzzle)
    stored = list(map(codec.encode, stock))
    fallen = Counter(one.theme.value for n, one in enumerate(stock) if not stands(one, -1 - n))
    figures = {
        "making_ms": round(1000 * making),
        "step_p99_ms": p99_ms(steps),
        "bytes": round(fmean(map(len, stored))),
        "opening_p99_ms": p99_ms(
            [timed(lambda text: codec.decode(text).question.view(), text) for text in stored]
        ),
        "stand": 1 - fallen.total() / count,
        "fallen": dict(fallen),
    }
    for level in Level:
        figures[f"{level}_solves"] = fmean(solves(level, one, n) for n, one in enumerate(stock))
        tries = min(50, count // 4)
        rated = sorted(rating_of(level, stock, tries, Random(n)) for n in range(solvers))
        figures[f"{level}_rating"] = [round(rated[0]), round(fmean(rated)), round(rated[-1])]
    views = (v for o in VARIANTS.values() for v in decisions(Rules.of(o), hands, seed))
    analyses = [timed(analyse, view) for view in islice(views, 0, None, 3)]
    return figures | {"analyses": len(analyses), "analysis_p99_ms": p99_ms(analyses)}


if __name__ == "__main__":
    report.main(
        measure,
        {
            "99% of answers stand on ten times the samples": lambda f: f["stand"] >= 0.99,
            "club solves under 80%": lambda f: f["club_solves"] < 0.8,
            "every run's rating orders the levels": lambda f: (
                max(f["beginner_rating"]) < min(f["club_rating"])
                and max(f["club_rating"]) < min(f["expert_rating"])
            ),
            "a stocked puzzle opens within 100 ms": lambda f: f["opening_p99_ms"] < 100,
            "an analysis takes under 1 s": lambda f: f["analysis_p99_ms"] < 1000,
        },
    )
