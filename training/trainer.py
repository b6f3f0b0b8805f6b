"""Runs of gradient steps over one network."""

from collections.abc import Iterator, Sequence

import numpy as np
from tqdm import trange

from euchre.ai.kernel import networks
from euchre.ai.kernel.encoding import opening, points_table
from euchre.ai.kernel.machine import WIDTH
from euchre.ai.kernel.policy import FIRST_BIAS, OUTPUT, STEP
from euchre.rules import Rules
from training import learning

HANDS_A_STEP, MOVES_A_STEP = 256, 512


def untrained(random: np.random.Generator) -> np.void:
    """The facts start at zero, so one that is never met has no effect."""
    net = networks.blank()
    net["layers"][:WIDTH] = random.normal(0, (2 / WIDTH) ** 0.5, (WIDTH, WIDTH))
    net["layers"][FIRST_BIAS] = random.normal(0.02, 0.03, WIDTH)
    net["layers"][OUTPUT] = random.normal(0, WIDTH**-0.5, WIDTH)
    return net


def _steps(net: np.void, steps: int, rate: float, decay: float) -> Iterator[tuple]:
    """Yield a gradient to add to, then step along it. The rate warms up, then falls to zero."""
    exact = np.concatenate([net["facts"] * STEP, net["layers"]], dtype=np.float32)
    gradient, means, squares = np.zeros((3, learning.SCRATCH + 1, WIDTH), np.float32)
    touched = np.zeros(learning.ROWS, bool)
    for step in trange(steps, disable=None):
        yield gradient, touched
        now = rate * min((step + 1) / 100, 1 - step / steps)
        learning.descend(net, exact, gradient, touched, means, squares, now, decay)


def reinforce(
    net: np.void,
    ordinary: np.void,
    forms: Sequence[Rules],
    hands: int,
    rate: float,
    random: np.random.Generator,
) -> None:
    """Improve `net` by playing beside and against both itself and ordinary players."""
    openings = np.concatenate([opening(rules, 0, None) for rules in forms])
    points = np.stack([points_table(rules) / networks.unit(rules) for rules in forms])
    for gradient in _steps(net, hands // HANDS_A_STEP, rate, decay=0.05):
        seed = random.integers(2**63)
        learning.self_play(seed, openings, points, (net, ordinary), HANDS_A_STEP, *gradient)


def imitate(
    net: np.void,
    states: np.ndarray,
    actions: np.ndarray,
    passes: int,
    random: np.random.Generator,
) -> None:
    for gradient in _steps(net, passes * len(states) // MOVES_A_STEP, rate=0.002, decay=0.1):
        chosen = random.integers(len(states), size=MOVES_A_STEP)
        learning.imitate(states[chosen], actions[chosen], net, *gradient)
