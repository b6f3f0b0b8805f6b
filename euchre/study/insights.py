"""What a player's reviews add up to: a small summary of each game, and the habits in many."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from euchre.coach.judging import Mistake
from euchre.coach.review import COSTLIEST, Report
from euchre.moves import parse_move
from euchre.study.puzzles import Puzzle, puzzle_from
from euchre.study.questions import Question
from euchre.study.themes import Theme, theme_of

#: With fewer games, one bad hand would pass for a habit.
FEWEST_GAMES = 5
HABITS = 3
#: Each point of the trend covers up to this many games.
TREND_GAMES = 5


@dataclass(frozen=True, slots=True)
class Example:
    """A mistake, as plain data."""

    question: Question
    #: Counted from 0.
    hand: int
    theme: Theme
    played: str
    better: str
    #: In points. A mistake about the score costs the points that are worth as much of the game.
    cost: float
    reason: str

    @classmethod
    def of(cls, mistake: Mistake) -> "Example":
        view, played, better = mistake.view, mistake.played, mistake.better
        theme = theme_of(view, better, played, for_the_score=not mistake.costs_points)
        cost = round(mistake.points if mistake.costs_points else mistake.severity, 2)
        return cls(
            Question.of(view), mistake.hand, theme, str(played), str(better), cost, mistake.reason
        )

    def puzzle(self) -> Puzzle | None:
        """This needs expert. None if some other move is too near the line for a fair puzzle."""
        return puzzle_from(self.question.view(), 0, parse_move(self.played))


@dataclass(frozen=True, slots=True)
class Summary:
    """One player's part in one game."""

    decisions: int
    mistakes: int
    costs: dict[Theme, float]
    counts: dict[Theme, int]
    #: The costliest few, and the costliest of each theme.
    examples: tuple[Example, ...]

    @classmethod
    def of(cls, report: Report) -> "Summary":
        costs: dict[Theme, float] = {}
        kept, every = [], sorted(map(Example.of, report.every_mistake), key=lambda one: -one.cost)
        for place, example in enumerate(every):
            if place < COSTLIEST or example.theme not in costs:
                kept.append(example)
            costs[example.theme] = round(costs.get(example.theme, 0) + example.cost, 2)
        counts = dict(Counter(example.theme for example in every))
        return cls(report.decisions, report.mistakes, costs, counts, tuple(kept))


class Habit(NamedTuple):
    theme: Theme
    points_a_game: float
    times: int
    #: The costliest, and the index of its game among the summaries.
    example: Example
    game: int


class Insights(NamedTuple):
    games: int
    accuracy: float
    #: After each game, the accuracy of the last few.
    trend: tuple[float, ...]
    #: The costliest first. There may be fewer than three, or none.
    habits: tuple[Habit, ...]


def _accuracy(summaries: Sequence[Summary]) -> float:
    return 1 - sum(one.mistakes for one in summaries) / sum(one.decisions for one in summaries)


def _habit(theme: Theme, summaries: Sequence[Summary], games: int) -> Habit:
    examples = [
        (example, game)
        for game, summary in enumerate(summaries)
        for example in summary.examples
        if example.theme is theme
    ]
    worst = max(reversed(examples), key=lambda pair: pair[0].cost)
    cost = sum(one.costs.get(theme, 0) for one in summaries)
    return Habit(theme, cost / games, sum(one.counts.get(theme, 0) for one in summaries), *worst)


def games_wanted(summaries: Sequence[Summary]) -> int:
    """How many more it takes to tell anything. A game with no decision does not count."""
    return max(FEWEST_GAMES - sum(one.decisions > 0 for one in summaries), 0)


def insights(summaries: Sequence[Summary]) -> Insights | None:
    """`summaries` are the oldest first. None if there are too few games to tell."""
    if games_wanted(summaries):
        return None
    games = [one for one in summaries if one.decisions]
    ends = range(1, len(games) + 1)
    trend = tuple(_accuracy(games[max(end - TREND_GAMES, 0) : end]) for end in ends)
    met = [theme for theme in Theme if any(theme in one.costs for one in games)]
    habits = [_habit(theme, summaries, len(games)) for theme in met]
    habits.sort(key=lambda habit: -habit.points_a_game)
    return Insights(len(games), _accuracy(games), trend, tuple(habits[:HABITS]))
