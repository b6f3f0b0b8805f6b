"""The trained networks: how they are stored, and which of them play which rules."""

from functools import cache
from pathlib import Path

import numpy as np

from euchre.ai.kernel.policy import NETWORK
from euchre.cards import DOUBLE_DECK
from euchre.rules import Rules
from euchre.state import Phase

FOLDER = Path(__file__).parent.parent / "weights"
#: A fact with no weight above this is too rare to have been learned, and is not stored.
FAINT = 1
_WELL_KNOWN = {"stick_the_dealer", "target", "hands", "mercy", "win_by_two"}
_STANDARD = _WELL_KNOWN | {"natural_trump", "canadian_loner", "loner_lead"}
_STANDARD |= {"farmers_hand", "ace_no_face", "going_under"}


def blank() -> np.void:
    """A network of zeros. Each row starts on a cache line, which halves the time to load it."""
    raw = np.zeros(NETWORK.itemsize + 64, np.uint8)
    net: np.void = raw[-raw.ctypes.data % 64 :][: NETWORK.itemsize].view(NETWORK)[0]
    return net


def save(path: Path, net: np.void) -> None:
    rows = np.flatnonzero(np.abs(net["facts"]).max(axis=1) > FAINT)
    # Lane by lane, the weights are more alike, and pack smaller.
    lanes = np.ascontiguousarray(net["facts"][rows].T)
    np.savez_compressed(path, rows=rows.astype(np.uint16), lanes=lanes, layers=net["layers"])


def load(path: Path) -> np.void:
    net = blank()
    with np.load(path) as stored:
        net["facts"][stored["rows"]] = stored["lanes"].T
        net["layers"] = stored["layers"]
    return net


@cache
def _network(name: str) -> np.void:
    return load(FOLDER / f"{name}.npz")


def is_standard(rules: Rules) -> bool:
    """Whether the cards, their play and their score are those of the standard game."""
    return rules.changes().keys() <= _STANDARD


def name_for(rules: Rules) -> str:
    """The network that plays these rules as expert."""
    if rules.deck == DOUBLE_DECK:
        return "double"
    return "standard" if is_standard(rules) else "auction" if rules.auction else "variants"


def networks_for(rules: Rules) -> tuple[np.void, np.void]:
    """By style: expert's network, and the one that imitates ordinary players."""
    return _network(name_for(rules)), _network("ordinary")


def error_of(rules: Rules, phase: Phase) -> float:
    """How far a network's value of one move over another tends to be from the truth, in points."""
    if phase is Phase.AUCTION:
        return unit(rules)  # The hands that suit the highest bids are too rare to be well learned.
    well_known = rules.changes().keys() <= _WELL_KNOWN
    return (0.07 if well_known else 0.18) * unit(rules)


def unit(rules: Rules) -> float:
    """The points that a network's value of 1 stands for. An auction's stakes are higher."""
    return rules.hand_size / 2 if rules.auction else 1.0
