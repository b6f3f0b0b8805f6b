"""How far the network's values are from the search's, at each stage of a hand.

The last column is what `networks.Trust` holds: the batches of deals that the network is worth.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from random import Random

import numpy as np
from tqdm import trange

from euchre.ai.kernel.position import Position
from euchre.ai.kernel.search import Search
from euchre.deals import shuffle_and_deal
from euchre.game import Game
from euchre.rules import Rules
from euchre.state import Phase
from euchre.views import view_of

RULES = Rules(stick_the_dealer=True)
#: Only moves this near the best, in points, matter to a choice.
CLOSE = 0.08
BATCHES = 12


def close_moves(random: Random) -> Iterator[tuple[str, float, float]]:
    """Over one hand: the stage, the square of the network's miss, and the samples' share of it."""
    game = Game.new(RULES).deal(shuffle_and_deal(RULES, None, random))
    while game.turn is not None:
        view = view_of(game, game.turn)
        position, board = Position(view, random.getrandbits(63)), view.board
        behind = np.nanmax(position.hunches) - position.hunches
        moves = np.array(sorted(set(position.customary), key=lambda move: behind[move]))
        moves = moves[behind[moves] < CLOSE]
        if len(moves) > 1:
            search = Search(position, np.zeros(len(view.legal)))
            search.sample(moves, BATCHES)
            points = search.means[0]
            found, noise = search.summary(points[:, moves[1:]] - points[:, moves[:1]])
            stage = f"trick {len(board.tricks) + 1}" if board.phase is Phase.PLAY else board.phase
            for miss, luck in zip(found + behind[moves[1:]], (noise**2).sum(axis=0), strict=True):
                yield stage, miss**2, luck
        game = game.apply(view.legal[moves[0]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=500)
    args, random, stages = parser.parse_args(), Random(2026), defaultdict(list)
    for _ in trange(args.hands, disable=None):
        for stage, *squares in close_moves(random):
            stages[stage].append(squares)
    print("Stage      Moves  Error  Batches")
    for stage, squares in sorted(stages.items()):
        miss, luck = np.mean(squares, axis=0)
        own = max(miss - luck, 1e-6)
        print(f"{stage:10}{len(squares):6} {own**0.5:6.3f} {BATCHES * luck / own:8.1f}")


if __name__ == "__main__":
    main()
