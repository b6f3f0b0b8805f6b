"""How long a review takes, what it costs live tables, and how far its verdicts hold."""

import asyncio
from random import Random
from statistics import fmean, quantiles, stdev
from time import perf_counter, process_time

from benchmarks import report
from benchmarks.strength import VARIANTS
from bot.features.study.coaching import Coach, Opened
from bot.thinking import Thinker, warming
from db.connection import Database
from euchre.ai.evaluation import evaluate
from euchre.ai.levels import Level
from euchre.ai.players import choose
from euchre.coach.judging import decisions_in
from euchre.coach.review import Review
from euchre.coach.subject import Subject
from euchre.deals import shuffle_and_deal
from euchre.files.accounts import Account
from euchre.game import Game
from euchre.rules import Rules
from euchre.views import view_of

#: Samples for the check of a flagged move.
THOROUGH = 8192


def played(rules: Rules, seed: int, level: Level) -> Subject:
    """Side 0 at `level`, against club."""
    source, game = Random(seed), Game.new(rules)
    while not game.over:
        if game.turn is None:
            game = game.deal(shuffle_and_deal(rules, game.next_dealer, source))
        mover = Level.CLUB if rules.side(game.turn) else level
        game = game.apply(choose(view_of(game, game.turn), mover, source.getrandbits(32)))
    return Subject.of_file(Account(game, ("",) * rules.players))


async def reviewed(coach: Coach, subject: Subject) -> tuple[Review, float, float]:
    """With the seconds that it took: on the clock, and of the processor."""
    clock, processor = perf_counter(), process_time()
    review = await coach.review(Opened("game", subject), lambda _: asyncio.sleep(0))
    return review, perf_counter() - clock, process_time() - processor


async def speeds(coach: Coach, games: int) -> dict:
    figures, worst = {}, 0.0
    for title, options in VARIANTS.items():
        subjects = [played(Rules.of(options), seed, Level.BEGINNER) for seed in range(games)]
        _, clock, processor = zip(*[await reviewed(coach, one) for one in subjects], strict=True)
        worst = max(worst, *clock)
        figures[title] = (
            f"mean {fmean(clock):.1f} s, longest {max(clock):.1f} s "
            f"(processor: {fmean(processor):.1f} s, {max(processor):.1f} s)"
        )
    return figures | {"longest_s": round(worst, 1)}


async def verdicts(coach: Coach, games: int) -> dict:
    figures, flagged = {}, []
    for level in Level:
        subjects = [played(Rules(), seed, level) for seed in range(games)]
        reviews = [(await reviewed(coach, subject))[0] for subject in subjects]
        own = [one for review in reviews for one in review.reports[::2]]
        flagged += [mistake for one in own for mistake in one.costliest]
        accuracy = 1 - sum(one.mistakes for one in own) / sum(one.decisions for one in own)
        said = [f"accuracy {accuracy:.1%}"]
        for part in ("play", "luck"):
            points = [getattr(review.fortunes[0], part) for review in reviews]
            said.append(f"{part} {fmean(points):+.1f} ± {2 * stdev(points) / games**0.5:.1f}")
        figures[f"{level} against club"] = ", ".join(said)
    checks = [(mistake, evaluate(mistake.view, 1, THOROUGH).wins) for mistake in flagged]
    upheld = sum(wins[mistake.better] > wins[mistake.played] for mistake, wins in checks)
    return figures | {"flagged": len(flagged), "upheld": upheld}


async def live_moves(coach: Coach, thinker: Thinker) -> dict:
    """Expert's time for a move, with nothing else to do and while games are being reviewed."""
    subject = played(Rules(), 0, Level.CLUB)

    async def wait_ms() -> float:
        waits = []
        for decision in decisions_in(subject) * 2:
            await asyncio.sleep(0.01)
            start = perf_counter()
            await thinker.choose(decision.view, Level.EXPERT)
            waits.append(perf_counter() - start)
        return round(quantiles(waits, n=100)[-1] * 1000, 1)

    async def keep_reviewing(key: str) -> None:
        while True:
            await coach.review(Opened(key, subject), lambda _: asyncio.sleep(0))

    alone = await wait_ms()
    reviews = [asyncio.create_task(keep_reviewing(key)) for key in "abcd"]
    beside = await wait_ms()
    for review in reviews:
        review.cancel()
    return {"move_p99_ms": alone, "move_p99_ms_4_reviews": beside}


async def measure(games: int = 5, judged: int = 30) -> dict:
    warming.wait()
    thinker = Thinker()
    coach = Coach(Database("unopened"), thinker)
    try:
        figures = await speeds(coach, games) | await verdicts(coach, judged)
        return figures | await live_moves(coach, thinker)
    finally:
        await thinker.close()


if __name__ == "__main__":
    report.main(
        measure,
        {
            "every review takes under 5 s": lambda f: f["longest_s"] < 5,
            "98% of flags hold on many more samples": lambda f: f["upheld"] >= 0.98 * f["flagged"],
            "a live move stays under 100 ms": lambda f: f["move_p99_ms_4_reviews"] < 100,
        },
    )
