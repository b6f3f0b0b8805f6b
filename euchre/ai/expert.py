"""The expert: it tries its moves on sampled deals, and takes the one that wins most games.

Importing this loads the kernel, and the first call compiles it if it is not in the cache.
"""

import math
from itertools import product

import numpy as np

from euchre.ai import club
from euchre.ai.kernel.networks import name_for
from euchre.ai.kernel.position import Position
from euchre.ai.kernel.search import Search
from euchre.ai.kernel.worlds import WORLDS
from euchre.ai.manners import reluctance
from euchre.ai.move_values import Evaluation
from euchre.moves import Move
from euchre.views import View

#: Work is counted in facts weighed, so that the machine's speed plays no part. By network: the
#: most work that a decision may take, and what a billion must be expected to gain, in units.
EFFORT = {
    "standard": (1_600_000, 0.45),
    "variants": (1_500_000, 1.2),
    "auction": (1_500_000, 2.0),
    "double": (6_000_000, 0.6),
}
#: The first batches show what one costs. With fewer than the second number, errors are a guess.
FIRST_BATCHES, FAIR_BATCHES = 2, 6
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
    (limit, price), batches = EFFORT[name_for(view.board.rules)], FIRST_BATCHES
    price *= position.unit / 1e9
    while batches > 0 and len(set(position.actions[moves].tolist())) > 1:
        before, tried = position.work, len(moves)
        search.sample(moves, batches)
        cost = (position.work - before) / batches
        if search.batches >= FAIR_BATCHES or position.work > limit / 4:
            moves = search.narrowed(moves, price * cost * search.batches)
        wanted = max(FAIR_BATCHES - search.batches, search.batches * 2 // 3)
        # Sampling the deals costs about as much as one more move.
        cost *= (len(moves) + 1) / (tried + 1)
        batches = min(wanted, int((limit - position.work) / cost))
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
