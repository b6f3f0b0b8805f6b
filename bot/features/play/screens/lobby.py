"""The table and the panel before the first deal."""

from bot.chat.widgets import phrases, table_ids
from bot.chat.widgets.parts import (
    GOLD,
    Part,
    Screen,
    Style,
    box,
    button,
    menu,
    option,
    row,
    rows,
    safe,
    text,
)
from bot.features.play.screens import controls, status
from bot.features.play.screens.viewpoint import Viewpoint
from bot.features.play.views.headline import headline
from bot.tables.offers import Offer
from bot.tables.projection import Projection
from bot.tables.setup import Status, computer_name
from bot.text import words
from bot.text.rule_menus import LEVELS
from bot.text.words import timer_words
from db.people import account_of
from euchre.ai.levels import Level


def _side_name(eye: Viewpoint, side: int) -> str:
    return words.SIDE_NAMES[side] if eye.faces.in_words else phrases.side_name(side)


def _seat(table: Projection, index: int) -> str:
    seat = table.seats[index]
    if seat.kept_for:
        return f"*held for {safe(seat.kept_for.name)}*"
    if seat.person is None:
        return f"*open* ({seat.level} bot)"
    return f"**{safe(seat.person.name)}**" + " (host)" * (seat.person.id == table.host_id)


def lobby_screen(eye: Viewpoint) -> Screen:
    table, rules = eye.table, eye.table.rules
    title, *house_rules = words.rules_line(rules).split(" · ")
    heading = text(f"## {title}", "-# " + " · ".join([*house_rules, timer_words(table.timer)]))
    if table.status is not Status.LOBBY:
        return Screen([box(heading, text("Shuffling…"), row(table_ids.my_hand(table)))])
    seats = [
        f"{eye.sides[side]} {_seat(table, index)}"
        for side in range(rules.sides)
        for index in rules.seats_of(side)
    ]
    sides = [
        button(_side_name(eye, side), f"side:{table.id}:{side}")
        for side in range(rules.sides)
        if rules.partners(side)
    ]
    has_room = not all(seat.person for seat in table.seats)
    has_guests = not all(account_of(seat.person.id) for seat in table.seats if seat.person)
    call = button("Call players", f"call-players:{table.id}")
    invite = button("Invite", f"invite:table:{table.id}")
    join = button("Join", f"join:{table.id}", Style.PRIMARY)
    start = button("Start", f"start:{table.id}", Style.GOOD)
    return Screen(
        [
            box(
                heading,
                text(
                    *seats,
                    f"-# {eye.say(headline(table).more)}",
                    *status.news_lines(eye),
                ),
                row(join, button("Leave", f"leave:{table.id}"), start),
                row(*sides, button("Rules", f"lobby-rules:{table.id}")),
                row(call if has_room else None, invite if has_room or has_guests else None),
                colour=GOLD,
            )
        ]
    )


def lobby_panel(eye: Viewpoint, seat: int) -> list[Part]:
    table, side = eye.table, eye.table.rules.side(seat)
    partners = [eye.names[i] for i in table.rules.partners(seat) if table.seats[i].person]
    parts = [
        text(
            f"You are seated on {_side_name(eye, side)}.",
            f"With you: {words.listed(partners)}" if partners else None,
            "-# Keep this message: your hand will appear here. Only you see it.",
            *status.news_lines(eye),
        )
    ]
    if Offer.RULES not in table.allowed:
        return parts
    empty = [index for index, other in enumerate(table.seats) if other.person is None]
    if empty:
        parts.append(_level_menu(table, empty))
    return [*parts, *rows(controls.buttons(table, Offer.START))]


def _level_menu(table: Projection, empty: list[int]) -> Part:
    options = [option(f"All computers: {level}", f"all {level}", LEVELS[level]) for level in Level]
    for index in empty if len(empty) > 1 else ():
        who = f"{phrases.SIDE_MARKS[table.rules.side(index)]} {computer_name(index)}"
        options += [option(f"{who}: {level}", f"{index} {level}") for level in Level]
    levels = ", ".join(dict.fromkeys(table.seats[index].level for index in empty))
    return menu(f"lobby-level:{table.id}", f"Computers: {levels}", options)
