"""Weighing moves against each other as the samples come in."""

import math

import numpy as np

from euchre.ai.kernel.position import Position

#: A move that the network puts this many of its errors behind is not searched.
HOPELESS = 4
#: The share of a gap between two of the network's values that is in doubt too.
GAP_ERROR = 0.25
#: A move leaves the search when knowing its true worth would gain fewer points than this.
WORTH_KNOWING = 0.0015


def _expected_gain(behind: float, error: float) -> float:
    """What a move that seems `behind` would gain on average, if it were taken only when better."""
    if not error:
        return 0.0
    z = behind / error
    return error * (math.exp(-z * z / 2) / math.sqrt(math.tau) - z * math.erfc(z / 2**0.5) / 2)


class Search:
    """Moves are indexes into the legal moves. `leaning` is points added to each for its manners."""

    def __init__(self, position: Position, leaning: np.ndarray) -> None:
        self._position, self._leaning = position, leaning
        # Batches are independent and the deals within one are not, so errors come from batches.
        self._weights = np.zeros(0)
        #: By measure (points, wins, worth), batch and move.
        self.means = np.zeros((3, 0, len(leaning)))

    def sample(self, moves: np.ndarray, batches: int) -> None:
        actions, places = np.unique(self._position.actions[moves], return_inverse=True)
        outcomes, weights = self._position.simulate(actions, batches)
        means = np.zeros((3, batches, len(self._leaning)))
        for measure, table in zip(means, self._position.stakes[:3], strict=True):
            measure[:, moves] = table[outcomes].mean(axis=1)[:, places]
        self.means = np.concatenate([self.means, means], axis=1)
        self._weights = np.concatenate([self._weights, weights])

    def summary(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The means over batches, and residuals whose squares add up to each mean's variance."""
        shares = self._weights / self._weights.sum()
        mean = shares @ values
        return mean, shares[:, None] * (values - mean) / max(1 - shares @ shares, 0.1) ** 0.5

    def contenders(self) -> np.ndarray:
        """The moves worth a search, the likeliest first. The customary one always is."""
        position = self._position
        hunches = position.hunches + self._leaning
        behind = np.nanmax(hunches, initial=-1e9) - hunches
        slack = HOPELESS * position.hunch_error + position.stakes.bend / 2
        order = np.argsort(behind, kind="stable")
        hopeless = ((behind > slack) & (self._leaning <= 0)) | np.isinf(self._leaning)
        return np.compress(~hopeless[order], order)

    def narrowed(self, moves: np.ndarray) -> np.ndarray:
        """The best of `moves`, then those that more samples might yet put ahead of it."""
        gains, errors = self._gains(moves)
        if gains.argmax():  # The errors that matter are those against the best.
            moves = moves[np.argsort(-gains, kind="stable")]
            gains, errors = self._gains(moves)
        best, *others = np.argsort(-gains, kind="stable")
        enough = WORTH_KNOWING * self._position.unit
        others = [i for i in others if _expected_gain(gains[best] - gains[i], errors[i]) > enough]
        return np.take(moves, [best, *others])

    def _gains(self, moves: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each move's worth over the first, with its error, from the samples and the network.

        The network has seen millions of hands, so where the samples' points differ from its
        values, some of that is their luck. That much is taken back out, by Bayes' rule.
        """
        differences = self.means[:, :, moves] - self.means[:, :, moves[:1]]
        points, point_noise = self.summary(differences[0])
        worth, worth_noise = self.summary(differences[2])
        hunch = self._position.hunches[moves] - self._position.hunches[moves[0]]
        shared = (point_noise * worth_noise).sum(axis=0) * np.isfinite(hunch)
        hunch = np.nan_to_num(hunch)
        doubt = self._position.hunch_error**2 + (GAP_ERROR * hunch) ** 2
        luck = shared / ((point_noise**2).sum(axis=0) + doubt)
        variance = (worth_noise**2).sum(axis=0) - luck * shared
        leaning = self._leaning[moves] - self._leaning[moves[0]]
        # A move that never did better on any batch cannot be argued into first place.
        worth = np.clip(worth - luck * (points - hunch), *np.sort(differences[2], axis=0)[[0, -1]])
        return worth + leaning, np.sqrt(variance.clip(0))
