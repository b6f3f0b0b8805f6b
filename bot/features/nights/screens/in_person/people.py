"""Who is here, as the organiser says: adding, leaving, standing in and pairing."""

from collections.abc import Collection, Sequence
from zlib import crc32

import discord

from bot.chat.widgets import parts
from bot.chat.widgets.forms import text_form
from bot.chat.widgets.parts import Part, Screen, Style, box, button, row, safe, text
from bot.core.names import alphabetical
from bot.features.nights.model import Night
from bot.features.nights.rules.knockout import latecomers
from bot.features.nights.screens.in_person.desk import seat_again_button
from bot.features.nights.screens.places import manage_button
from bot.gathering.model import Stage
from bot.gathering.screens.asking import person_option, who_is
from bot.gathering.screens.words import shown
from bot.people.guests import is_marked
from bot.tables.setup import Person
from bot.text.words import count
from db.people import account_of

IN_A_MENU, MENUS = 25, 4


def _menus(custom_id: str, what: str, people: Sequence[Person], *, many: bool) -> list[Part]:
    """Of the first hundred, in alphabetical order."""
    ordered = sorted(people[: IN_A_MENU * MENUS], key=lambda one: alphabetical(one.name))
    pages = [ordered[at : at + IN_A_MENU] for at in range(0, len(ordered), IN_A_MENU)]
    return [
        parts.menu(
            f"{custom_id}:{number}",
            what + f": {page[0].name} to {page[-1].name}" * (len(pages) > 1),
            [person_option(*one) for one in page],
            many=many,
        )
        for number, page in enumerate(pages)
    ]


def _people(night: Night, players: Sequence[int]) -> list[Person]:
    return [Person(night.entrants[one].user_id, night.entrants[one].name) for one in players]


def people_screen(
    night: Night, regulars: Sequence[Person], picked: Collection[int], done: str | None = None
) -> Screen:
    """`picked` are the names that a phone has picked."""
    here = night.here
    others = [one for one in regulars if night.player(one.id) not in here]
    people = zip(here, _people(night, here), strict=True)
    names = {player: "📱 " * (one.id in picked) + shown(one.name) for player, one in people}
    listed = ", ".join(sorted(names.values(), key=alphabetical))
    if night.in_teams:
        teams = ([names[p] for p in team if p in names] for team in night.teams_now())
        listed = "\n".join(" & ".join(team) for team in teams if team)
    paste = Style.PLAIN if here or others else Style.PRIMARY
    screen = box(
        text(
            f"### {count(len(here), 'player')} here",
            listed,
            "-# 📱 A phone picked this name. **Change one player** can free it." * bool(picked),
            done and f"✅ {done}",
            "-# Changes count from the next round." * bool(night.unfinished),
        ),
        *_menus(f"room-tick:{night.id}", "Tick the regulars", others, many=True),
        parts.picker(parts.USER_MENU, f"room-members:{night.id}", "Add members", most=IN_A_MENU),
        row(
            button("Type or paste names", f"room-paste:{night.id}", paste),
            button("Change one player", f"room-which:{night.id}") if night.entrants else None,
        ),
        row(
            manage_button(night, "Done", Style.PRIMARY if here else Style.PLAIN),
            seat_again_button(night),
        ),
    )
    return Screen([screen])


def names_form(night: Night) -> discord.ui.Modal:
    hint = "One a line. " + "Write a pair as Ann & Bo. " * night.in_teams
    hint += "Nobody needs Discord."
    return text_form("Who is here?", f"room-names:{night.id}", "Names", hint)


def refused_screen(night: Night, why: str, typed: str) -> Screen:
    """With the list, since a form that has been sent cannot be opened again."""
    listed = typed.replace("`", "'").encode("utf-16-le")[:5000].decode("utf-16-le", "ignore")
    again = button("Type or paste names", f"room-paste:{night.id}", Style.PRIMARY)
    said = f"⚠️ {safe(why)[:1200]}", "-# Here is your list, to copy.", f"```\n{listed}\n```"
    return parts.notice(*said, buttons=[again, _back(night)])


def mark_of(*names: str) -> int:
    return crc32("\n".join(names).encode())


def unsure_screen(night: Night, suggestions: Sequence[Person]) -> Screen:
    name, *rest = night.unsure_names
    everyone = f"room-all-new:{night.id}:{mark_of(name, *rest)}"
    others = [
        button(f"All {len(rest) + 1} are new", everyone) if rest else None,
        button("Leave them out", f"room-not:{night.id}:{mark_of(name)}"),
    ]
    return who_is(name, suggestions, f"room-is:{night.id}:{mark_of(name)}", *others)


def _back(night: Night) -> Part:
    return button("Back", f"room-people:{night.id}")


def which_screen(night: Night) -> Screen:
    """Someone who has left may still need a stand-in."""
    gone = [player for player in range(len(night.entrants)) if player not in night.present]
    people = _people(night, [*night.present, *gone * (night.stage is Stage.PLAYING)])
    menus = _menus(f"room-person:{night.id}", "Choose a player", people, many=False)
    why = "needs a stand-in, " if night.rounds else "needs a partner, " * night.in_teams
    asked = text(f"### Who is leaving, {why}or is misspelt?")
    return Screen([box(asked, *menus, row(_back(night)))])


def person_screen(night: Night, player: int, regulars: Sequence[Person], picked: bool) -> Screen:
    entrant, playing = night.entrants[player], night.stage is Stage.PLAYING
    about = f"{night.id}:{entrant.user_id}"
    free = _people(night, latecomers(night))
    free += [one for one in regulars if night.player(one.id) not in night.present]
    others = _people(night, [one for one in night.present if one != player])
    choices: list[Part | None] = []
    if playing:
        choices += _menus(f"room-stand-in:{about}", "A regular stands in", free, many=False)
        choices.append(parts.picker(parts.USER_MENU, f"room-sub:{about}", "A member stands in"))
    elif night.in_teams:
        choices += _menus(f"room-partner:{about}", "Their partner", others, many=False)
    out = button("Gone home" if playing else "Not here", f"room-out:{about}", Style.DANGER)
    screen = box(
        text(
            f"### {shown(entrant.name)}",
            "-# Their scores stay. Only the rounds to come change." * playing,
        ),
        *choices,
        row(
            out if player in night.present else None,
            button("Type a stand-in's name", f"room-sub-ask:{about}") if playing else None,
            button("Free name", f"room-free:{about}") if picked else None,
            None
            if account_of(entrant.user_id) or is_marked(Person(entrant.user_id, entrant.name))
            else button("Correct the name", f"room-rename-ask:{about}"),
            _back(night),
        ),
    )
    return Screen([screen])
