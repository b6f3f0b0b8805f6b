"""The standings of a day, a week or a month, and the post that names a day's winner."""

from collections.abc import Sequence
from datetime import date

from bot.chat.widgets.parts import GOLD, Screen, box, row, safe, text
from bot.features.daily.calendar import title_of
from bot.features.daily.results import Period, Placed, Standings
from bot.features.daily.screens import ids
from bot.features.daily.views import NOBODY, standings_view
from bot.gathering.screens.words import some
from bot.text.words import count

WINNERS_NAMED = 5


def standings_screen(standings: Standings, user_id: int) -> Screen:
    told, period = standings_view(standings, user_id), standings.period
    lines = [
        f"`{one.place:>2}` {safe(one.name)} · **{one.figure}**{one.days}{' 👈' * one.is_own}"
        for one in told.rows
    ]
    screen = box(
        text(f"### {told.title}", f"-# {told.about}"),
        text(*lines or [NOBODY]),
        text(told.streak) if told.streak else None,
        row(*(ids.standings(one, one.title(), disabled=one is period) for one in Period)),
        row(ids.play("Today's deal")),
    )
    return Screen([screen])


def winners_screen(day: date, rows: Sequence[Placed], corrected: bool = False) -> Screen:
    winners = [f"**{safe(placed.total.name)}**" for placed in rows if placed.place == 1]
    told = text(
        "**Corrected**, after a game was voided or restored:" if corrected else None,
        f"🏆 {some(winners, WINNERS_NAMED)} won with **{rows[0].total.points:.0f}%**."
        if rows
        else "Nobody won.",
        f"-# {title_of(day)} · {count(len(rows), 'player')}",
    )
    return Screen([box(told, row(ids.play(), ids.standings(Period.WEEK)), colour=GOLD)])
