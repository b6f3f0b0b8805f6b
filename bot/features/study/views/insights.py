"""Someone's accuracy over time, and their costliest habits."""

from collections.abc import Sequence
from statistics import mode

from msgspec import Struct

from bot.features.study.model import SUMMARIES
from bot.features.study.views.position import Option, Position, position_of
from bot.text.words import count
from db.study import Summarised
from euchre.forms import GAME_TYPES
from euchre.study.insights import TREND_GAMES, Habit, games_wanted, insights
from euchre.study.themes import Theme


class HabitView(Struct, frozen=True):
    #: Puzzles of this theme train it.
    theme: Theme
    points_a_game: float
    #: Such as "0.42 points a game, in 6 mistakes".
    cost: str
    #: Its costliest example: where it was, and what happened.
    game_id: int
    #: From 0.
    hand: int
    #: Of that hand's replay.
    step: int
    where: str
    position: Position
    played: Option
    better: Option
    reason: str


class InsightsView(Struct, frozen=True):
    #: How the games stand, or that there are too few to tell.
    headline: str
    #: What accuracy means, or what counts as a game.
    note: str
    #: After each game: when it ended, and the accuracy of the last few, in percent.
    #: Empty if there are too few games.
    trend: tuple[tuple[float, int], ...] = ()
    #: The trend, for whoever cannot see a chart.
    trend_words: str = ""
    habits: tuple[HabitView, ...] = ()
    #: Said in place of habits.
    no_habits: str = ""


def _habit(habit: Habit, game_id: int) -> HabitView:
    example = habit.example
    position = position_of(example.question.view())
    return HabitView(
        habit.theme,
        habit.points_a_game,
        f"{habit.points_a_game:.2f} points a game, in {count(habit.times, 'mistake')}",
        game_id,
        example.hand,
        len(position.tricks) + 1 if str(example.played).startswith("play") else 0,
        f"Game {game_id}, hand {example.hand + 1}",
        position,
        position.option(example.played),
        position.option(example.better),
        example.reason,
    )


def insights_view(saved: Sequence[Summarised]) -> InsightsView:
    """Of the game that they play most, since an auction's points are not Euchre's."""
    kind = mode(one.game_type for one in reversed(saved)) if saved else "euchre"
    read = ((one, SUMMARIES.decode(one.summary)) for one in saved if one.game_type == kind)
    games = [(one, summary) for one, summary in read if summary.decisions]
    summaries, title = [summary for _, summary in games], GAME_TYPES[kind].title
    found = insights(summaries)
    if found is None:
        more = count(games_wanted(summaries), "more game")
        return InsightsView(
            f"There are too few games to tell. Finish {more} of {title} here.",
            "Practice does not count, and a daily deal or a duplicate night only once it closes.",
        )
    percents = [round(100 * share) for share in found.trend]
    return InsightsView(
        f"{found.accuracy:.0%} accuracy in your last {found.games} games of {title} here.",
        "The share of your decisions that were not mistakes. Each point on the line covers up to "
        f"{TREND_GAMES} games.",
        tuple(zip((one.ended_at for one, _ in games), percents, strict=True)),
        f"Your accuracy went from {percents[0]}% to {percents[-1]}%. "
        f"Its lowest was {min(percents)}%, and its highest {max(percents)}%.",
        tuple(_habit(habit, games[habit.game][0].game_id) for habit in found.habits),
        "" if found.habits else "The coach found no mistakes in them.",
    )
