"""Time and size of every kind of picture, at every table size and game.

`scripts/bench pictures [FOLDER]` also saves them in FOLDER, to look at.
"""

import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

from bot.art.charts import draw_rating_chart
from bot.art.emojis import draw_emoji
from bot.art.podium import draw_podium
from bot.art.position import draw_open_table, draw_position
from bot.art.recap import draw_recap
from bot.art.result import draw_result
from bot.art.trump_order import draw_possible_trumps, draw_trump_order
from bot.chat.widgets.faces import KEYS
from euchre.ai.levels import Level
from euchre.ai.players import choose
from euchre.cards import SUITS
from euchre.deals import shuffle_and_deal
from euchre.game import Game
from euchre.rules import Rules
from euchre.views import view_of

MOST_MS, MOST_KB = 50, 150
NAMES = ("Ann", "Zoë 🃏", "Дмитрий", "W" * 32, "محمد", "**李雷**")
FORMS = {
    "standard": {},
    "two": {"players": 2},
    "three": {"players": 3},
    "six": {"players": 6, "benny": True},
    "bid": {"game": "bid"},
    "pepper": {"game": "pepper"},
    "long": {"target": 99},
}


def played(rules: Rules, source: Random) -> Game:
    game = Game.new(rules)
    while not game.over:
        game = game.deal(shuffle_and_deal(rules, game.next_dealer, source))
        while game.turn is not None:
            game = game.apply(choose(view_of(game, game.turn), Level.CLUB, 0))
    return game


def pictures() -> Iterator[tuple[str, str, Callable[[], bytes]]]:
    """Each picture's kind, its case, and how to draw it."""
    source = Random(1)
    for form, options in FORMS.items():
        rules = Rules.of(options)
        game, names = played(rules, source), NAMES[: rules.players]
        changes = [(name, 1500, 1500 + source.randint(-40, 40)) for name in names]
        yield "recap", form, partial(draw_recap, game.hand.board, names)
        yield "result", form, partial(draw_result, game.scorecard(), names, "Game over", changes)
        yield "trump order", form, partial(draw_trump_order, rules, source.choice(SUITS))
        yield "trump order", f"{form}-open", partial(draw_possible_trumps, rules, SUITS)
        positions = list(game.positions())
        for number in (2, 13):
            position, move = positions[number]
            view, case = view_of(position, position.turn), f"{form}-{number}"
            yield "position", case, partial(draw_position, view, names, move, view.legal[0])
            yield "open table", case, partial(draw_open_table, position.hand, names)
    for games in (1, 12, 200, 10_000):
        points, rating = [], 1500
        for number in range(games):
            rating += source.randint(-25, 25)
            points.append((1.79e9 + 9000 * number, rating))
        yield "rating chart", str(games), partial(draw_rating_chart, NAMES[1], points)
    for entrants in (2, 5, 64):
        places = [(n + 1, NAMES[n % 6], f"{90 - n} points") for n in range(entrants)]
        yield "podium", str(entrants), partial(draw_podium, "Friday night", places, "7 rounds")
    for key in KEYS:
        yield "emoji", key, partial(draw_emoji, key)


def main() -> int:
    measured = defaultdict(list)
    for kind, case, draw in pictures():
        # Once each, so that cards and names are as new to the caches as they are in use.
        start = time.process_time()
        data = draw()
        measured[kind].append((1000 * (time.process_time() - start), len(data) / 1000))
        for folder in sys.argv[1:]:
            Path(folder, f"{kind}-{case}.png".replace(" ", "-")).write_bytes(data)
    print(f"{'picture':<14}{'median ms':>10}{'worst ms':>10}{'largest KB':>12}")
    passed = True
    for kind, runs in measured.items():
        times, sizes = zip(*runs, strict=True)
        print(f"{kind:<14}{statistics.median(times):>10.1f}{max(times):>10.1f}{max(sizes):>12.0f}")
        passed &= max(times) < MOST_MS and max(sizes) < MOST_KB
    print(f"{'Within' if passed else 'OVER'} the limits of {MOST_MS} ms of CPU and {MOST_KB} KB.")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
