"""Weighing moves against each other as the samples come in."""

import math

import numpy as np

from euchre.ai.kernel.position import Position

#: No more moves than this are searched, beside the customary one.
MOST_MOVES = 5
#: The share of a gap between two of the network's values that is in doubt too.
GAP_ERROR = 0.25
#: The network's errors have long tails, like Student's t with this many degrees of freedom.
TAILS = 4
#: What a risk too rare to have come up yet may cost, in points a batch.
UNMET_RISK = 0.01


def _expected_gain(behind: float, error: float) -> float:
    """What a move that seems `behind` would gain on average, if it were taken only when better."""
    if not error:
        return 0.0
    z = behind / error
    return error * (math.exp(-z * z / 2) / math.sqrt(math.tau) - z * math.erfc(z / 2**0.5) / 2)


class Search:
    """Moves are indexes into the legal moves. `leaning` is points added to each for its manners."""

    def __init__(self, position: Position, leaning: np.ndarray, *measures: np.ndarray) -> None:
        """`measures` are more values, by outcome, to take the means of."""
        self._position, self._leaning = position, leaning
        self._measures = np.vstack([*position.stakes[:3], *measures])
        # Batches are independent and the deals within one are not, so errors come from batches.
        self._weights = np.zeros(0)
        #: By measure (points, wins, worth, then any more), batch and move.
        self.means = np.zeros((len(self._measures), 0, len(leaning)))

    @property
    def batches(self) -> int:
        return len(self._weights)

    def sample(self, moves: np.ndarray, batches: int) -> None:
        actions, places = np.unique(self._position.actions[moves], return_inverse=True)
        outcomes, weights = self._position.simulate(actions, batches)
        means = np.zeros((len(self._measures), batches, len(self._leaning)))
        for measure, table in zip(means, self._measures, strict=True):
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
        slack = position.trust.slack + position.stakes.bend / 2
        order = np.argsort(behind, kind="stable")
        far = (behind > slack) | (behind > behind[order[:MOST_MOVES][-1]])
        hopeless = (far & (self._leaning <= 0)) | np.isinf(self._leaning)
        return np.compress(~hopeless[order], order)

    def narrowed(self, moves: np.ndarray, enough: float = 0.0) -> np.ndarray:
        """The best of `moves`, then those for which as many samples again would gain `enough`."""
        gains, errors = self._gains(moves)
        if gains.argmax():  # The errors that matter are those against the best.
            moves = moves[np.argsort(-gains, kind="stable")]
            gains, errors = self._gains(moves)
        best, *others = np.argsort(-gains, kind="stable")
        errors *= (self.batches / (2 * self.batches + self._position.trust.batches)) ** 0.5
        errors = np.hypot(errors, UNMET_RISK * self._position.unit / self.batches)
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
        noise = (point_noise**2).sum(axis=0)
        doubt = (
            noise * self.batches / self._position.trust.batches + (GAP_ERROR * hunch) ** 2 + 1e-6
        )
        doubt *= (TAILS + (points - hunch) ** 2 / (noise + doubt)) / (TAILS + 1)
        luck = shared / (noise + doubt)
        variance = (worth_noise**2).sum(axis=0) - luck * shared
        leaning = self._leaning[moves] - self._leaning[moves[0]]
        # A move that never did better on any batch cannot be argued into first place.
        worth = np.clip(worth - luck * (points - hunch), *np.sort(differences[2], axis=0)[[0, -1]])
        return worth + leaning, np.sqrt(variance.clip(0))
