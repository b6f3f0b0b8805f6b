"""The expert: it tries its moves on sampled deals, and takes the one that wins most games.

Importing this loads the kernel, and the first call compiles it if it is not in the cache.
"""

import math
from collections.abc import Collection
from itertools import product

import numpy as np

from euchre.ai import club, conventions
from euchre.ai.kernel.encoding import results_table
from euchre.ai.kernel.networks import name_for
from euchre.ai.kernel.position import Position
from euchre.ai.kernel.search import Search
from euchre.ai.kernel.worlds import WORLDS
from euchre.ai.manners import reluctance
from euchre.ai.move_values import Evaluation, Forecast, Results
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


def _begin(view: View, seed: int, *measures: np.ndarray) -> tuple[Position, Search]:
    position = Position(view, seed)
    expected = position.actions == position.actions[view.legal.index(club.choose(view))]
    leaning = CUSTOM * expected - np.array([reluctance(view, move) for move in view.legal])
    allowed = conventions.allowed(view)
    leaning[[move not in allowed for move in view.legal]] = -math.inf
    return position, Search(position, position.unit * leaning, *measures)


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


def evaluate(view: View, seed: int, samples: int | None, only: Collection[Move] = ()) -> Evaluation:
    rules = view.board.rules
    position, search = _begin(view, seed, results_table(rules, rules.side(view.board.actor)))
    if samples is None:
        playouts = COACH_PLAYOUTS // 2 if rules.auction else COACH_PLAYOUTS
        samples = int(np.clip(playouts / len(set(position.customary)), *COACH_DEALS))
    wanted = position.actions[[view.legal.index(move) for move in only or view.legal]]
    tried = np.flatnonzero(np.isin(position.actions, wanted))
    search.sample(tried, max(math.ceil(samples / WORLDS), 2))
    likely = search.contenders()
    likely = likely[np.isin(likely, tried)]
    best = view.legal[position.customary[int(search.narrowed(likely if likely.size else tried)[0])]]
    moves = [view.legal[index] for index in tried]
    means, noises = zip(*map(search.summary, search.means[:, :, tried]), strict=True)
    points, wins = (dict(zip(moves, mean.tolist(), strict=True)) for mean in means[:2])
    errors = []
    for noise in noises[:2]:
        spread = np.linalg.norm(noise[:, :, None] - noise[:, None, :], axis=0)
        errors.append(dict(zip(product(moves, moves), spread.ravel().tolist(), strict=True)))
    columns = np.transpose([np.linalg.norm(noises[0], axis=0), *means[3:]]).tolist()
    forecasts = {
        move: Forecast(error, Results(*chances[:3]), Results(*chances[3:]))
        for move, (error, *chances) in zip(moves, columns, strict=True)
    }
    return Evaluation(best, points, wins, errors[0], errors[1], forecasts)


def contenders(view: View) -> list[Move]:
    return [view.legal[index] for index in _begin(view, 0)[1].contenders()]


def hunches(view: View) -> dict[Move, float]:
    return dict(zip(view.legal, Position(view, 0).hunches.tolist(), strict=True))
