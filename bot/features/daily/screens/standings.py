"""The standings of a day, a week or a month, and the post that names a day's winner."""

from collections.abc import Sequence
from datetime import date

from bot.chat.widgets.parts import GOLD, Screen, box, row, safe, text
from bot.features.daily.calendar import title_of
from bot.features.daily.results import Period, Placed, Standings
from bot.features.daily.screens import ids
from bot.features.daily.screens.result import streak_line
from bot.text.words import count, listed

SHOWN = 10
WINNERS_NAMED = 5
TITLES = {Period.DAY: "Today", Period.WEEK: "This week", Period.MONTH: "This month"}


def _line(placed: Placed, period: Period, own: bool) -> str:
    total = placed.total
    days = f" in {count(total.days, 'day')}"
    score = f"**{total.points:.0f}%**" if period is Period.DAY else f"**{total.points:.0f}**{days}"
    return f"`{placed.place:>2}` {safe(total.name)} · {score}{' 👈' * own}"


def standings_screen(standings: Standings, user_id: int) -> Screen:
    period, first = standings.period, standings.first_day
    lines = [
        _line(placed, period, placed.total.user_id == user_id)
        for index, placed in enumerate(standings.rows)
        if index < SHOWN or placed.total.user_id == user_id
    ]
    about = [count(len(standings.rows), "player")]
    if period is not Period.DAY:
        about.append(f"each day's percentage since {first.day} {first:%B}, added up")
    screen = box(
        text(f"### Daily deal · {TITLES[period]}", f"-# {' · '.join(about)}"),
        text(*lines or ["Nobody has finished one yet."]),
        text(streak) if (streak := streak_line(standings.streak)) else None,
        row(*(ids.standings(one, one.title(), disabled=one is period) for one in Period)),
        row(ids.play("Today's deal")),
    )
    return Screen([screen])


def winners_screen(day: date, rows: Sequence[Placed]) -> Screen:
    winners = [f"**{safe(placed.total.name)}**" for placed in rows if placed.place == 1]
    if (more := len(winners) - WINNERS_NAMED) > 0:
        winners[WINNERS_NAMED:] = [f"{more} more"]
    told = text(
        f"🏆 {listed(winners)} won with **{rows[0].total.points:.0f}%**.",
        f"-# {title_of(day)} · {count(len(rows), 'player')}",
    )
    return Screen([box(told, row(ids.play(), ids.standings(Period.WEEK)), colour=GOLD)])
