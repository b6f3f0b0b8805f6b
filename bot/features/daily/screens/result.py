"""How one person did: for them, and in a form that they can share."""

from bot.chat.widgets.parts import GOLD, Screen, Style, box, button, row, safe, text
from bot.chat.widgets.table_ids import review
from bot.features.daily.results import Period, Result
from bot.features.daily.screens import ids
from bot.features.daily.views import LEGEND, result_view


def introduction(closes_at: float) -> str:
    return (
        "-# **Daily deal:** four hands, the same for everyone here. One attempt, no hints. "
        f"If you put it down, `/euchre daily` resumes it until <t:{int(closes_at)}:f>."
    )


def result_screen(result: Result) -> Screen:
    told = result_view(result)
    hands = [
        f"{hand.mark} Hand {number}: **{hand.points}** · {hand.compared}"
        for number, hand in enumerate(told.hands, 1)
    ]
    screen = box(
        text(
            f"-# {told.title}",
            f"## {told.percent} · {told.place}",
            f"{told.against_expert} in your seat.",
            told.streak,
        ),
        text(
            *hands,
            f"-# {LEGEND}",
            f"-# The next deal comes <t:{int(result.next_at)}:R>." if result.next_at else None,
        ),
        row(
            button("Compare hands", f"daily-hand:{result.day_id}:0", Style.PRIMARY),
            review(result.own.game_id),
        ),
        row(button("Share", f"daily-share:{result.day_id}"), ids.standings(Period.DAY)),
        None if result.next_at else row(ids.play()),
        colour=GOLD,
    )
    return Screen([screen])


def share_screen(result: Result) -> Screen:
    """No points either: a 4 would give a loner away."""
    told = result_view(result)
    said = text(
        f"-# {told.title}",
        f"**{safe(result.own.name)}** scored **{told.percent}**, {told.place}",
        f"## {''.join(hand.mark for hand in told.hands)}",
        " · ".join(filter(None, (told.against_expert, told.streak))),
    )
    return Screen([box(said, row(ids.play(), ids.standings(Period.DAY)), colour=GOLD)])
