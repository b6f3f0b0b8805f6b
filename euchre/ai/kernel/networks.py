"""The trained networks: how they are stored, and which of them play which rules."""

from functools import cache
from pathlib import Path

import numpy as np

from euchre.ai.kernel.machine import WIDTH
from euchre.ai.kernel.policy import ROWS, SECOND
from euchre.rules import Rules
from euchre.state import Phase

FOLDER = Path(__file__).parent.parent / "weights"
#: A fact whose weights are all below this is too rare to have been learned, and is not stored.
FAINT = 0.004
_WELL_KNOWN = {"stick_the_dealer", "target", "hands", "mercy", "win_by_two"}


def blank(number: int) -> np.ndarray:
    """Networks of zeros. Each row starts on a cache line, which halves the time to load it."""
    raw = np.zeros(number * ROWS * WIDTH + 16, np.float32)
    start = -raw.ctypes.data % 64 // 4
    return raw[start : start + number * ROWS * WIDTH].reshape(number, ROWS, WIDTH)


def save(path: Path, net: np.ndarray) -> None:
    """The facts' rows are nearly all of a network, so they are kept as one byte a weight."""
    largest = np.abs(net[:SECOND]).max(axis=1)
    rows = np.flatnonzero(largest > FAINT)
    steps = np.maximum(largest[rows, None] / 127, FAINT / 2)
    levels = np.rint(net[rows] / steps).astype(np.int8)
    np.savez_compressed(
        path, rows=rows.astype(np.uint16), steps=steps, levels=levels, layers=net[SECOND:]
    )


def load(path: Path, net: np.ndarray) -> None:
    with np.load(path) as stored:
        net[stored["rows"]] = stored["levels"] * stored["steps"]
        net[SECOND:] = stored["layers"]


@cache
def _networks() -> np.ndarray:
    nets = blank(3)
    for net, name in zip(nets, ("standard", "ordinary", "variants"), strict=True):
        load(FOLDER / f"{name}.npz", net)
    return nets


def is_standard(rules: Rules) -> bool:
    """Whether the cards and their play are those of the standard game."""
    unusual = rules.auction or rules.benny or rules.no_trump or rules.defend_alone
    return rules.players == 4 and rules.deck == 24 and not unusual


def networks_for(rules: Rules) -> tuple[np.ndarray, np.ndarray]:
    """By style: expert's network, and the one that imitates ordinary players."""
    standard, ordinary, variants = _networks()
    return standard if is_standard(rules) else variants, ordinary


def error_of(rules: Rules, phase: Phase) -> float:
    """How far a network's value of one move over another tends to be from the truth, in points."""
    if phase is Phase.AUCTION:
        return 3.0  # The hands that suit the highest bids are too rare to be well learned.
    well_known = rules.changes().keys() <= _WELL_KNOWN
    return (0.07 if well_known else 0.18) * unit(rules)


def unit(rules: Rules) -> float:
    """The points that a network's value of 1 stands for. An auction's stakes are higher."""
    return 3.0 if rules.auction else 1.0
