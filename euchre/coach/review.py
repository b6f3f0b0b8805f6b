"""A game's judgements, added up by player and by side."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from euchre.coach.judging import MOST_HANDS, Decision, Judgement, Mistake
from euchre.coach.subject import Subject

#: How many of each player's mistakes a review shows.
COSTLIEST = 5


class Report(NamedTuple):
    decisions: int
    #: The worst first.
    every_mistake: tuple[Mistake, ...]

    @property
    def mistakes(self) -> int:
        return len(self.every_mistake)

    @property
    def costliest(self) -> tuple[Mistake, ...]:
        return self.every_mistake[:COSTLIEST]

    @property
    def accuracy(self) -> float | None:
        """The share of decisions that were not mistakes."""
        return 1 - self.mistakes / self.decisions if self.decisions else None


class Fortune(NamedTuple):
    """A side's margin in points, split in two."""

    margin: float
    #: The expected points that the others gave up, less those that this side did.
    play: float

    @property
    def luck(self) -> float:
        """What no decision accounts for: who was dealt what, and how the unseen cards lay."""
        return self.margin - self.play


class Review(NamedTuple):
    """It holds no names, so that a kept review cannot outlive someone's deleted data."""

    #: In the order of the subject's players.
    reports: tuple[Report, ...]
    #: By side.
    fortunes: tuple[Fortune, ...]
    hands: int
    #: Moves by players whose cards a file does not show.
    unjudged: int

    def has(self, player: int, page: int) -> bool:
        return 0 <= player < len(self.reports) and 0 <= page < len(self.reports[player].costliest)

    def at(self, player: int, page: int) -> Mistake:
        return self.reports[player].costliest[page]


def _over_the_others(by_side: Sequence[float], side: int) -> float:
    return by_side[side] - fmean(value for other, value in enumerate(by_side) if other != side)


def add_up(
    subject: Subject, decisions: Sequence[Decision], judgements: Sequence[Judgement | None]
) -> Review:
    """`judgements` go with `decisions`, and are None where those have no view."""
    game = subject.account.game
    judged = [(d, j) for d, j in zip(decisions, judgements, strict=True) if j]
    reports = []
    for player in range(len(subject.players)):
        own = [judgement for decision, judgement in judged if decision.player == player]
        mistakes = sorted((j.mistake for j in own if j.mistake), key=lambda one: -one.severity)
        reports.append(Report(len(own), tuple(mistakes)))
    hands = game.hands[-MOST_HANDS:]
    outcomes = [hand.board.outcome for hand in hands if hand.board.outcome]
    sides = range(game.rules.sides)
    scored = [sum(outcome.points[side] for outcome in outcomes) for side in sides]
    given_up = [0.0 for _ in sides]
    for decision, judgement in judged:
        if decision.view and game.hands[decision.hand].board.outcome:
            given_up[game.rules.side(decision.view.board.actor)] += judgement.given_up
    fortunes = (Fortune(_over_the_others(scored, s), -_over_the_others(given_up, s)) for s in sides)
    return Review(tuple(reports), tuple(fortunes), len(hands), len(decisions) - len(judged))
