"""The expert: it tries its moves on sampled deals, and takes the one that wins most games.

Importing this loads the kernel, and the first call compiles it if it is not in the cache.
"""

import math
from itertools import product

import numpy as np

from euchre.ai import club
from euchre.ai.kernel.position import Position
from euchre.ai.kernel.search import Search
from euchre.ai.kernel.worlds import WORLDS
from euchre.ai.manners import reluctance
from euchre.ai.move_values import Evaluation
from euchre.moves import Move
from euchre.views import View

#: The batches of deals in each round of the search. Moves that are clearly worse drop out between.
ROUNDS = (6, 6, 8, 10)
#: Six tricks and an auction take much longer to play out, and there are more moves to try.
AUCTION_ROUNDS = (3, 3, 6)
#: The edge, in points, for the move that a club player and so a human partner would expect.
CUSTOM = 0.004
#: An evaluation plays about this many hands out, on no more and no fewer deals than these.
COACH_PLAYOUTS, COACH_DEALS = 1536, (192, 512)


def _begin(view: View, seed: int) -> tuple[Position, Search]:
    position = Position(view, seed)
    expected = position.actions == position.actions[view.legal.index(club.choose(view))]
    leaning = CUSTOM * expected - np.array([reluctance(view, move) for move in view.legal])
    return position, Search(position, position.unit * leaning)


def choose(view: View, seed: int) -> Move:
    position, search = _begin(view, seed)
    moves = search.contenders()
    for batches in AUCTION_ROUNDS if view.board.rules.auction else ROUNDS:
        if len(set(position.actions[moves].tolist())) == 1:
            break
        search.sample(moves, batches)
        moves = search.narrowed(moves)
    return view.legal[position.customary[int(moves[0])]]


def evaluate(view: View, seed: int, samples: int | None) -> Evaluation:
    (position, search), moves = _begin(view, seed), view.legal
    if samples is None:
        playouts = COACH_PLAYOUTS // 2 if view.board.rules.auction else COACH_PLAYOUTS
        samples = int(np.clip(playouts / len(set(position.customary)), *COACH_DEALS))
    search.sample(np.arange(len(moves)), max(math.ceil(samples / WORLDS), 2))
    best = moves[position.customary[int(search.narrowed(search.contenders())[0])]]
    means, errors = [], []
    for measure in search.means[:2]:
        mean, noise = search.summary(measure)
        spread = np.linalg.norm(noise[:, :, None] - noise[:, None, :], axis=0)
        means.append(dict(zip(moves, mean.tolist(), strict=True)))
        errors.append(dict(zip(product(moves, moves), spread.ravel().tolist(), strict=True)))
    return Evaluation(best, means[0], means[1], errors[0], errors[1])
