"""What the score means to a player."""

from collections.abc import Sequence

from euchre.rules import Rules


def net_points(points: Sequence[int], side: int) -> float:
    """A side's points less the other side's. In cutthroat, less the mean of the other two."""
    return points[side] - (sum(points) - points[side]) / (len(points) - 1)


def march_is_enough(rules: Rules, score: Sequence[int], side: int) -> bool:
    """Whether a march with partner would win the game, so that going alone has nothing to add."""
    ours = score[side] + rules.size.march
    lead = ours - max(points for other, points in enumerate(score) if other != side)
    at_target = ours >= rules.target and lead > rules.win_by_two
    return not rules.hands and (at_target or 0 < rules.mercy <= lead)
