"""A solver's rating and streak, the puzzles that suit them, and when a mistake comes back."""

from dataclasses import dataclass
from datetime import timedelta
from random import Random

from euchre.scorebook.ratings import of_two_sides

#: Puzzles are drawn this far round a point a little below the rating, so most can be solved.
EASIER_BY, SPREAD = 50, 100
#: By how often it has been missed as a puzzle: the days before one's own mistake comes back.
WAITS = (0, 1, 3, 7, 14, 30, 60)


@dataclass(frozen=True, slots=True)
class Solver:
    rating: float = 1300.0
    #: How unsure the rating is. It starts wide, so that a few puzzles find the level.
    deviation: float = 200.0
    tried: int = 0
    solved: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, difficulty: int | None, right: bool) -> "Solver":
        """A puzzle is a game against its difficulty. None is for one whose answer was seen."""
        skill = self.rating, self.deviation
        if difficulty is not None:
            skill, _ = of_two_sides([skill, (difficulty, 0.0)], [not right, right])
        streak = self.streak + 1 if right else 0
        best = max(streak, self.best_streak)
        return Solver(*skill, self.tried + 1, self.solved + right, streak, best)

    def wanted_difficulty(self, source: Random) -> int:
        """Serve the unseen puzzle that is nearest to this."""
        return round(source.gauss(self.rating - EASIER_BY, SPREAD))


def wait_after(misses: int) -> timedelta:
    """How long until one's own mistake is asked again. Once it is solved, it never is."""
    return timedelta(days=WAITS[min(misses, len(WAITS) - 1)])
