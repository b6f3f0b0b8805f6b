"""Saying who the names in a file are."""

from bot.chat.widgets import parts
from bot.chat.widgets.parts import (
    Part,
    Screen,
    Style,
    box,
    button,
    menu,
    option,
    picker,
    row,
    safe,
    text,
)
from bot.features.importing.preview import Draft
from bot.features.importing.screens.words import fitted, games_words, page_of
from bot.people.matching import TypedName
from bot.text.words import count


def _standing(person: TypedName) -> str:
    if person.is_member and person.match:
        return f"is {person.match.name}"
    return "stays a name" if person.settled else "is not matched"


def names_screen(draft: Draft, page: int) -> Screen:
    playing = (one for one in enumerate(draft.people.values()) if one[1].games)
    shown, more = page_of(sorted(playing, key=lambda one: one[1].name.casefold()), page)
    lines = (f"**{safe(p.name)}** {safe(_standing(p))}" for _, p in shown)
    choices = [
        option(p.name, str(index), f"{_standing(p)} · {games_words(p.games)}") for index, p in shown
    ]
    listing = box(
        text("### Names in the file", *fitted(lines, 3500)),
        menu(f"import-name:{draft.key}", "Change one", choices) if choices else None,
        row(
            button("More names", f"import-names:{draft.key}:{page + 1}") if more else None,
            button("Back", f"import-preview:{draft.key}"),
        ),
    )
    return Screen([listing])


def who_screen(draft: Draft, index: int) -> Screen:
    person, about = [*draft.people.values()][index], f"{draft.key}:{index}"
    waiting = sum(not one.settled for one in draft.people.values() if one.games)
    likely: list[Part] = [
        button(one.name, f"import-is:{about}:{at}", Style.PRIMARY)
        for at, one in enumerate(person.suggestions)
    ]
    asked = text(
        f"### Who is {safe(person.name)}?",
        f"-# {games_words(person.games)} · {count(waiting, 'name')} to go",
    )
    return Screen(
        [
            box(
                asked,
                row(*likely),
                picker(parts.USER_MENU, f"import-member:{about}", "Choose a member"),
                row(
                    button("Not on Discord", f"import-is:{about}:-1"),
                    button("Back", f"import-preview:{draft.key}"),
                ),
            )
        ]
    )
