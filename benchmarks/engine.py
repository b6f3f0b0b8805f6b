"""How long it takes to apply a move and build all four views."""

import statistics
import time
from random import Random

from euchre.deals import shuffle_and_deal
from euchre.game import Game
from euchre.rules import Rules
from euchre.views import view_of

MOVES = 50_000


def main() -> None:
    source, rules, times = Random(1), Rules(), []
    game = Game.new(rules)
    while len(times) < MOVES:
        if game.over:
            game = Game.new(rules)
        if game.turn is None:
            game = game.deal(shuffle_and_deal(rules, game.next_dealer, source))
        move = source.choice(game.legal())
        began = time.perf_counter()
        game = game.apply(move)
        for seat in range(rules.players):
            view_of(game, seat)
        times.append((time.perf_counter() - began) * 1e6)
    median, p99 = (statistics.quantiles(times, n=100)[at] for at in (49, 98))
    print(f"A move and four views, over {MOVES:,} moves: median {median:.0f} µs, p99 {p99:.0f} µs")


if __name__ == "__main__":
    main()
