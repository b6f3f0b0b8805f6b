"""What someone is told of a daily deal, with no markup. Names are as they were typed."""

from typing import NamedTuple

from bot.features.daily.calendar import title_of
from bot.features.daily.results import Period, Result, Standings
from bot.text.words import count, signed
from euchre.tournaments.daily import Score, Streak

SHOWN = 10
TITLES = {Period.DAY: "Today", Period.WEEK: "This week", Period.MONTH: "This month"}
LEGEND = (
    "Points, then matchpoints: 2 for each player you beat on that hand, and 1 for a tie. "
    "The expert counts as a player."
)
NOBODY = "Nobody has finished one yet."


class HandScore(NamedTuple):
    mark: str
    points: str
    #: The expert's points, and the matchpoints.
    compared: str


class ResultView(NamedTuple):
    title: str
    percent: str
    place: str
    against_expert: str
    streak: str | None
    hands: list[HandScore]


class Row(NamedTuple):
    place: int
    name: str
    figure: str
    #: It follows the figure, as in "180 in 3 days".
    days: str
    is_own: bool


class StandingsView(NamedTuple):
    title: str
    about: str
    rows: list[Row]
    streak: str | None


def _streak(streak: Streak) -> str | None:
    if not streak.current:
        return None
    best = f" (best {streak.best})" * (streak.best > streak.current)
    return f"🔥 {streak.current}-day streak{best}"


def _marks(score: Score) -> list[str]:
    """By hand: above, at or below the average. They differ in shape as well as in colour."""
    return [
        "🟢" if 2 * earned > score.top else "🟨" if 2 * earned == score.top else "🔻"
        for earned in score.matchpoints
    ]


def _place(result: Result) -> str:
    people, so_far = len(result.field.attempts), " so far" * (not result.final)
    return f"#{result.place} of {people}{so_far}" if people > 1 else f"the only player{so_far}"


def _against_expert(result: Result) -> str:
    own, expert = result.score.percent, result.field.expert_score.percent
    how = "Ahead of" if own > expert else "Level with" if own == expert else "Behind"
    return f"{how} the expert's {expert:.0f}%"


def result_view(result: Result) -> ResultView:
    score = result.score
    columns = _marks(score), score.matchpoints, result.own.hands, result.field.expert
    return ResultView(
        title_of(result.date),
        f"{score.percent:.0f}%",
        _place(result),
        _against_expert(result),
        _streak(result.streak),
        [
            HandScore(
                mark, signed(own.net, 0), f"expert {signed(other.net, 0)} · {won}/{score.top}"
            )
            for mark, won, own, other in zip(*columns, strict=True)
        ],
    )


def standings_view(standings: Standings, user_id: int) -> StandingsView:
    period, first = standings.period, standings.first_day
    one_day = period is Period.DAY
    rows = [
        Row(
            place,
            total.name,
            f"{total.points:.0f}{'%' * one_day}",
            "" if one_day else f" in {count(total.days, 'day')}",
            total.user_id == user_id,
        )
        for index, (place, total) in enumerate(standings.rows)
        if index < SHOWN or total.user_id == user_id
    ]
    about = count(len(standings.rows), "player")
    if not one_day:
        about += f" · each day's percentage since {first.day} {first:%B}, added up"
    return StandingsView(f"Daily deal · {TITLES[period]}", about, rows, _streak(standings.streak))
