"""The trained networks: how they are stored, and which of them play which rules."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from euchre.ai.kernel.policy import NETWORK
from euchre.cards import DOUBLE_DECK
from euchre.rules import Rules
from euchre.state import Board, Phase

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


class Trust(NamedTuple):
    """How good a network's value of one move over another is."""

    #: It is as near the truth as the mean of this many batches of sampled deals.
    batches: float
    #: A move that it puts this many points behind the best is not worth a search.
    slack: float


#: Measured by `scripts/bench hunches`. The more has been played, the more the search can infer
#: that the network cannot.
_CALLS, _DISCARDS = Trust(6, 0.35), Trust(18, 0.12)
_BY_TRICK = (Trust(16, 0.15), Trust(5, 0.3), Trust(2, 0.6), Trust(1, 0.6))
#: The hands that suit the highest bids are too rare to be well learned.
_BIDS = Trust(1, 2.0)


def trust_in(board: Board) -> Trust:
    rules = board.rules
    if board.phase is Phase.PLAY:
        batches, slack = _BY_TRICK[min(5 * len(board.tricks) // rules.hand_size, 3)]
    else:
        batches, slack = _BIDS if rules.auction else _DISCARDS if board.trump else _CALLS
    if not rules.changes().keys() <= _WELL_KNOWN:
        batches, slack = batches / 3, slack * 2
    return Trust(batches, slack * unit(rules))


def unit(rules: Rules) -> float:
    """The points that a network's value of 1 stands for. An auction's stakes are higher."""
    return rules.hand_size / 2 if rules.auction else 1.0
