"""How one person did: for them, and in a form that they can share."""

from bot.chat.widgets.parts import GOLD, Screen, Style, box, button, row, safe, text
from bot.chat.widgets.table_ids import review
from bot.features.daily.calendar import title_of
from bot.features.daily.results import Period, Result
from bot.features.daily.screens import ids
from bot.text.words import signed
from euchre.tournaments.daily import Score, Streak


def introduction(closes_at: float) -> str:
    return (
        "-# **Daily deal:** four hands, the same for everyone here. One attempt, no hints. "
        f"If you put it down, `/euchre daily` resumes it until <t:{int(closes_at)}:f>."
    )


def streak_line(streak: Streak) -> str | None:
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


def result_screen(result: Result) -> Screen:
    score = result.score
    columns = _marks(score), score.matchpoints, result.own.hands, result.field.expert
    hands = [
        f"{mark} Hand {number}: **{signed(own.net, 0)}** · expert {signed(expert.net, 0)} · "
        f"{earned}/{score.top}"
        for number, (mark, earned, own, expert) in enumerate(zip(*columns, strict=True), 1)
    ]
    screen = box(
        text(
            f"-# {title_of(result.date)}",
            f"## {score.percent:.0f}% · {_place(result)}",
            f"{_against_expert(result)} in your seat.",
            streak_line(result.streak),
        ),
        text(
            *hands,
            "-# Points, then matchpoints: 2 for each player you beat on that hand, and 1 for a "
            "tie. The expert counts as a player.",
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
    told = text(
        f"-# {title_of(result.date)}",
        f"**{safe(result.own.name)}** scored **{result.score.percent:.0f}%**, {_place(result)}",
        f"## {''.join(_marks(result.score))}",
        " · ".join(filter(None, (_against_expert(result), streak_line(result.streak)))),
    )
    return Screen([box(told, row(ids.play(), ids.standings(Period.DAY)), colour=GOLD)])
