"""The leaderboard. Each entry takes two short lines, which a phone shows without wrapping."""

from bot.chat.widgets.parts import (
    GOLD,
    Part,
    Screen,
    Style,
    box,
    button,
    divider,
    menu,
    option,
    row,
    safe,
    text,
)
from bot.features.standings.views.leaderboard import ORDER_TITLES, Leaderboard, Row
from euchre.forms import GAME_TYPES


def entry(one: Row) -> str:
    place, names = one.medal or f"`{one.rank:>2}`", " & ".join(map(safe, one.names))
    return f"{place} **{one.figure}**\u2002{names}{' ◂ you' * one.is_own}\n-# {one.details}"


def _paging(told: Leaderboard) -> Part | None:
    here = told.choice.page

    def to(label: str, control: str, number: int) -> Part:
        there = number == here or not 1 <= number <= told.pages
        return button(label, told.choice._replace(page=number).id(control), disabled=there)

    if told.pages == 1:
        return None
    mine = to("My rank", "mine", told.own_page) if told.own_page else None
    return row(to("Previous", "back", here - 1), to("Next", "next", here + 1), mine)


def leaderboard(told: Leaderboard) -> Screen:
    choice, first_page = told.choice, told.choice._replace(page=1)
    nobody, small = told.nobody
    nobody += f" `/euchre start` opens a table.\n-# {small}" * bool(small)
    about = [safe(told.about[0]), *told.about[1:]]
    board = box(
        text(f"### {told.title}", f"-# {' · '.join(about)}"),
        divider(),
        text(*[*map(entry, told.rows)] or [nobody]),
        divider() if told.rows or told.own else None,
        text(entry(told.own), told.unranked and f"-# {told.unranked}") if told.own else None,
        text(*(f"-# {note}" for note in told.notes)) if told.notes else None,
        colour=GOLD,
    )
    flipped = first_page._replace(people_only=not choice.people_only)
    switches = row(
        button("All games" if choice.people_only else "People only", flipped.id("people")),
        *(
            button(form.title, first_page._replace(game_type=key).id("game"), Style.PRIMARY)
            for key, form in GAME_TYPES.items()
            if key in told.game_types and key != choice.game_type
        ),
    )
    orders = [option(title, key, chosen=key is choice.order) for key, title in ORDER_TITLES.items()]
    periods = [
        option(title, period, when, chosen=period == choice.period)
        for period, (title, when) in told.periods.items()
    ]
    controls = (
        _paging(told),
        menu(first_page.id("order"), "Order", orders),
        menu(first_page.id("period"), "Period", periods),
        switches,
    )
    return Screen([board, *filter(None, controls)])
