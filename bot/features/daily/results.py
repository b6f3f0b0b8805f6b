"""How everyone did. Cards are only in a `Result`, which only someone who has finished can get."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.features.daily.calendar import Calendar
from bot.features.daily.replies import FixedReplies
from db import daily as stored
from db.connection import Reader
from db.daily import Attempt, Day, Total
from euchre.deals import Deal
from euchre.tournaments import daily
from euchre.tournaments.daily import Played, Score, Streak


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"

    def start(self, today: date) -> date:
        back = {Period.DAY: 0, Period.WEEK: today.weekday(), Period.MONTH: today.day - 1}
        return today - timedelta(back[self])


class Field(NamedTuple):
    """One day's finished attempts. The expert's is one of those that each is compared with."""

    attempts: list[Attempt]
    #: By game.
    scores: dict[int, Score]
    expert: tuple[Played, ...]
    expert_score: Score

    def totals(self) -> list[Total]:
        return [
            Total(one.user_id, one.name, self.scores[one.game_id].percent, 1)
            for one in self.attempts
        ]


@dataclass(frozen=True, slots=True, repr=False)
class Result:
    day_id: int
    date: date
    #: When the next deal comes, or None if it is there already.
    next_at: float | None
    #: Nobody else can finish now.
    final: bool
    deals: tuple[Deal, ...]
    own: Attempt
    field: Field
    streak: Streak

    @property
    def score(self) -> Score:
        return self.field.scores[self.own.game_id]

    @property
    def place(self) -> int:
        own = self.score.percent
        return 1 + sum(other.percent > own for other in self.field.scores.values())


class Placed(NamedTuple):
    place: int
    total: Total


class Standings(NamedTuple):
    period: Period
    first_day: date
    #: Best first.
    rows: list[Placed]
    #: The viewer's.
    streak: Streak


def placed(totals: Iterable[Total]) -> list[Placed]:
    rows: list[Placed] = []
    for number, total in enumerate(sorted(totals, key=lambda total: -total.points), 1):
        level = rows and round(rows[-1].total.points - total.points, 6) == 0
        rows.append(Placed(rows[-1].place if level else number, total))
    return rows


class DailyResults:
    def __init__(self, db: Reader, calendar: Calendar, replies: FixedReplies) -> None:
        self._db, self._calendar, self._replies = db, calendar, replies

    async def field(self, day: Day, tx: Reader | None = None) -> Field | None:
        """None until somebody has finished. A void attempt is not in it."""
        attempts = await stored.finished_attempts(tx or self._db, day.id)
        if not attempts:
            return None
        expert = await self._replies.expert_hands(day)
        everyone = [expert, *(attempt.hands for attempt in attempts)]
        expert_score, *rest = daily.scores([[hand.net for hand in hands] for hands in everyone])
        scores = {attempt.game_id: score for attempt, score in zip(attempts, rest, strict=True)}
        return Field(attempts, scores, expert, expert_score)

    async def result(self, guild_id: int, user_id: int, day_id: int) -> Result:
        day = await stored.day_by_id(self._db, day_id)
        field = await self.field(day) if day and day.guild_id == guild_id else None
        own = field and next((one for one in field.attempts if one.user_id == user_id), None)
        if day is None or field is None or own is None:
            raise Refusal(
                "That is for those who finished that deal, unless their game is void. "
                "/euchre daily has today's."
            )
        today = await self._calendar.today(guild_id)
        next_at = day.ends_at if day.date == today else None
        streak = await self._streak(guild_id, user_id, today)
        return Result(day.id, day.date, next_at, day.closed, day.deals, own, field, streak)

    async def standings(self, guild_id: int, user_id: int, period: Period) -> Standings:
        """Each day's percentage is added up, so a day that goes badly is still worth finishing."""
        today = await self._calendar.today(guild_id)
        first = period.start(today)
        totals = {
            t.user_id: t for t in await stored.closed_totals(self._db, guild_id, first, today)
        }
        for day_id in await stored.open_day_ids(self._db, guild_id, first, today):
            day = await stored.day_by_id(self._db, day_id)
            field = await self.field(day) if day else None
            for new in field.totals() if field else ():
                old = totals.get(new.user_id, new._replace(points=0, days=0))
                totals[new.user_id] = new._replace(
                    points=old.points + new.points, days=old.days + 1
                )
        streak = await self._streak(guild_id, user_id, today)
        return Standings(period, first, placed(totals.values()), streak)

    async def _streak(self, guild_id: int, user_id: int, today: date) -> Streak:
        days = await stored.days_finished(self._db, guild_id, user_id)
        return daily.streak(days, today, await self._calendar.excuses(guild_id))
