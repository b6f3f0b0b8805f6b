"""The chance of winning the game from a score, given how hands tend to end."""

import math
from collections.abc import Mapping
from typing import TypeAlias

from euchre.rules import Rules
from euchre.scoring import judge_game
from euchre.state import Outcome, Verdict

Score: TypeAlias = tuple[int, ...]
#: By the number of sides: how near the end must be, in points and in fixed hands, to be worked
#: out exactly. Further off there are too many scores, and a bell curve does as well.
NEAR_POINTS, NEAR_HANDS = {2: 11, 3: 5}, {2: 8, 3: 3}


class Prospects:
    """`odds` has each way that a hand can score, by side, when side 0 deals."""

    def __init__(self, rules: Rules, odds: Mapping[Score, float]) -> None:
        self._rules = rules
        self._odds = [
            [(points[-turn:] + points[:-turn], chance) for points, chance in odds.items()]
            for turn in range(rules.sides)
        ]
        self._pace = max(sum(p * sum(points) for points, p in odds.items()) / rules.sides, 0.5)
        self._edge = sum(p * (points[0] - points[1]) for points, p in odds.items())
        self._spread = sum(p * (points[0] - points[1]) ** 2 for points, p in odds.items()) ** 0.5
        self._known: dict[tuple[Score, int, int], tuple[float, ...]] = {}

    def after(
        self, score: Score, hands: int, dealer: int, makers: int | None, outcome: Outcome
    ) -> tuple[float, ...]:
        """Each side's chance once this hand has ended so. `dealer` and `makers` are sides."""
        rules = self._rules
        new = tuple(old + points for old, points in zip(score, outcome.points, strict=True))
        dealer = (dealer + (outcome.verdict is not Verdict.REDEAL)) % rules.sides
        made_by = makers if outcome.verdict is Verdict.MADE else None
        played = hands + outcome.scored
        if ended := self._ended(new, played, made_by):
            return ended
        judge = self._exactly if self._is_near(score, hands) else self._roughly
        return judge(new, played, dealer)

    def _is_near(self, score: Score, hands: int) -> bool:
        rules = self._rules
        if rules.auction:
            return False
        if rules.hands:
            return rules.hands - hands <= NEAR_HANDS[rules.sides]
        return rules.target - max(score) <= NEAR_POINTS[rules.sides]

    def _ended(self, score: Score, hands: int, made_by: int | None = None) -> tuple[float, ...]:
        over, winner = judge_game(self._rules, score, hands, made_by)
        if not over:
            return ()
        first = [
            points == max(score) if winner is None else side == winner
            for side, points in enumerate(score)
        ]
        return tuple(each / sum(first) for each in first)

    def _exactly(self, score: Score, hands: int, dealer: int) -> tuple[float, ...]:
        rules = self._rules
        if rules.hands:
            score = tuple(points - min(score) for points in score)
        key = score, hands if rules.hands else 0, dealer
        if key not in self._known:
            self._known[key] = self._ended(score, hands) or self._one_more(score, hands, dealer)
        return self._known[key]

    def _one_more(self, score: Score, hands: int, dealer: int) -> tuple[float, ...]:
        rules = self._rules
        endless = not rules.hands and max(score) > rules.target + 4
        if endless or max(score) - min(score) > 16:
            return self._roughly(score, hands, dealer)
        total = [0.0] * rules.sides
        for points, chance in self._odds[dealer]:
            new = tuple(old + more for old, more in zip(score, points, strict=True))
            for side, wins in enumerate(self._exactly(new, hands + 1, (dealer + 1) % rules.sides)):
                total[side] += chance * wins
        return tuple(total)

    def _roughly(self, score: Score, hands: int, dealer: int) -> tuple[float, ...]:
        rules = self._rules
        to_go = rules.target - (2 * max(score) + min(score)) / 3
        left = rules.hands - hands if rules.hands else max(to_go / self._pace, 1)
        # 1.7 makes the logistic curve match the normal one.
        scale = 1.7 / (self._spread * math.sqrt(left))
        standing = [points + (side == dealer) * self._edge / 2 for side, points in enumerate(score)]
        weights = [math.exp((each - max(standing)) * scale) for each in standing]
        return tuple(weight / sum(weights) for weight in weights)
