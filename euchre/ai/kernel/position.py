"""One decision, loaded into the kernel. All that it is given is the mover's view."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from euchre.ai.conventions import kept_by_first_seat
from euchre.ai.kernel import layout as k
from euchre.ai.kernel import playouts
from euchre.ai.kernel.encoding import action_of, actions_of, opening, outcomes, points_table
from euchre.ai.kernel.features import MIND
from euchre.ai.kernel.networks import networks_for, trust_in, unit
from euchre.ai.kernel.worlds import MEMO, MEMO_BITS, PARTICLES, WORLD, WORLDS
from euchre.ai.scores import march_is_enough
from euchre.ai.winning import Prospects, Score
from euchre.rules import Rules
from euchre.views import View

ATTEMPTS = 200


class Stakes(NamedTuple):
    #: By outcome: the net points of the mover's side, and its chance of winning the game.
    points: np.ndarray
    wins: np.ndarray
    #: By outcome: `wins`, rescaled to points. Expert makes the most of this.
    worth: np.ndarray
    #: How far the score bends `worth` away from `points`, at the most.
    bend: float


def history_of(view: View) -> tuple[np.ndarray, np.ndarray]:
    """The log, and the states: one before each move, the present one, and a spare."""
    board, rules = view.board, view.board.rules
    log, played = actions_of(rules, (move for _, move in board.log))
    history = np.repeat(opening(rules, board.dealer, board.up_card), len(log) + 2)
    history["modest"] = sum(march_is_enough(rules, view.score, s) << s for s in range(rules.sides))
    for convention in kept_by_first_seat(view):
        history[f"keeps_{convention.name.lower()}"] = True
    playouts.replay(history, log)
    history["hands"] = history["discards"] = history["given"] = 0
    history["hands"][-2, board.actor] = k.mask_of(view.cards, played)
    history["discards"][-2, board.actor] = k.mask_of(view.discards)
    history["given"][-2] = k.mask_of([view.given] if view.given else [])
    return log, history


class Position:
    def __init__(self, view: View, seed: int) -> None:
        board, rules = view.board, view.board.rules
        self._log, self._history = history_of(view)
        self._nets = networks_for(rules)
        self._minds, self._room = np.zeros(1, MIND), np.zeros((2, PARTICLES), WORLD)
        self._memos = np.zeros(1 << MEMO_BITS, MEMO)
        self._minds["random"] = seed % 2**64
        # The seats that least can be dealt go first, while there are cards to choose from.
        # So a loner comes before their partner, which call for best depends on.
        voids = self._history["void"][-2].tolist()
        hidden = [seat for seat in range(rules.players) if seat != board.actor or not view.cards]
        hidden.sort(key=lambda s: -sum(void >> s & 1 for void in voids) - 1.5 * (s == board.maker))
        self._seats = np.array(hidden, np.int64)

        #: By legal move: its action, shared among touching cards, and the network's value or NaN.
        played = int(self._history["played"][-2].sum())
        own = [action_of(rules, move, played) for move in view.legal]
        self.actions = np.array(own, np.int64)
        self.hunches = np.full(len(view.legal), np.nan)
        playouts.first_thoughts(
            self._minds, self._history[-2:], self._nets, self.actions, self.hunches
        )
        #: By legal move: the index of the one that people make of those equal to it.
        self.customary = [own.index(action) for action in self.actions.tolist()]
        self.hunches *= unit(rules)
        self.unit, self.trust = unit(rules), trust_in(board)
        self.stakes = _stakes(
            rules, view.score, view.hands_scored, rules.side(board.dealer), rules.side(board.actor)
        )

    @property
    def work(self) -> int:
        """How many facts the networks have weighed for this decision."""
        return int(self._minds["work"][0])

    def simulate(self, actions: np.ndarray, batches: int) -> tuple[np.ndarray, np.ndarray]:
        """The outcomes by batch, deal and action, and the weight of each batch."""
        results = np.zeros((batches, WORLDS, len(actions)), np.int16)
        weights = np.zeros(batches)
        for _ in range(ATTEMPTS):
            playouts.simulate(
                self._minds,
                self._history,
                self._log,
                self._seats,
                self._nets,
                self._room,
                self._memos,
                actions,
                results,
                weights,
            )
            if weights.any():
                return results, weights
        raise ValueError("No deal fits the cards that have been played.")


@lru_cache(maxsize=32)
def prospects(rules: Rules) -> Prospects:
    """How hands end under these rules is found by playing some."""
    tally = np.zeros(k.OUTCOMES, np.int64)
    states, room = np.repeat(opening(rules, 0, None), 2), np.zeros((1, 1), WORLD)
    playouts.tally_hands(np.zeros(1, MIND), states, networks_for(rules), room, 3000, tally)
    counts: Counter[Score] = Counter()
    for code, (_, outcome) in outcomes(rules).items():
        if outcome.scored and tally[code]:
            counts[outcome.points] += int(tally[code])
    return Prospects(rules, {points: n / counts.total() for points, n in counts.items()})


@lru_cache(maxsize=256)
def _stakes(rules: Rules, score: Score, hands: int, dealer: int, side: int) -> Stakes:
    points, wins, scored = points_table(rules)[side], np.zeros(k.OUTCOMES), []
    for code, (makers, outcome) in outcomes(rules).items():
        wins[code] = prospects(rules).after(score, hands, dealer, makers, outcome)[side]
        scored += [code] * outcome.scored
    # Points count for a little too, so that a game that is won or lost is still played properly.
    worth = wins + 0.0005 * points
    worth *= points[scored].std() / worth[scored].std()
    return Stakes(points, wins, worth, float(np.ptp((worth - points)[scored])))
