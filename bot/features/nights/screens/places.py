"""A night's full standings, a page at a time."""

from bot.chat.widgets.parts import Part, Screen, Style, box, button, paging, picture, row, text
from bot.features.nights import views
from bot.features.nights.model import Night
from bot.features.nights.screens import words as say
from bot.gathering.model import Stage
from bot.gathering.screens.bracket import bracket_lines, bracket_picture
from bot.gathering.screens.places import standing_line
from bot.gathering.screens.words import some
from bot.text.words import count

PAGE = 16
#: For `page`: the one that the reader is on.
OWN_PAGE = -1


def standings_button(night: Night) -> Part:
    return button(
        "Bracket" if night.knockout else "Standings", f"night-standings:{night.id}:{OWN_PAGE}"
    )


def manage_button(night: Night, label: str = "Manage", style: Style = Style.PLAIN) -> Part:
    return button(label, f"night-manage:{night.id}", style)


def open_rounds(night: Night) -> list[int]:
    """The duplicate rounds whose deals are no longer secret."""
    return [
        number
        for number, played in enumerate(night.rounds)
        if played.deals
        and played.complete
        and any(s.sheet.lines and s.sheet.counts for s in played.sittings)
    ]


def deals_button(night: Night) -> Part | None:
    rounds = open_rounds(night)
    return button("Compare deals", f"night-deals:{night.id}:{rounds[-1]}:0") if rounds else None


def corrections(night: Night) -> str | None:
    sheets = {
        f"round {number} table {index}": sitting.sheet
        for number, played in enumerate(night.rounds, 1)
        for index, sitting in enumerate(played.sittings, 1)
    }
    corrected = [name for name, sheet in sheets.items() if sheet.corrected and not sheet.void]
    void = [name for name, sheet in sheets.items() if sheet.void]
    said = [f"The organiser corrected {some(corrected)}."] * bool(corrected)
    said += [f"Void, and not counted: {some(void)}."] * bool(void)
    return f"-# {' '.join(said)}" if said else None


def standings_screen(night: Night, user_id: int, page: int = OWN_PAGE) -> Screen:
    if bracket := night.bracket:
        names = say.team_names(night)
        drawn = bracket_picture(say.title(night), bracket, names)
        said = text(*bracket_lines(bracket, names), say.fairness_rule(night), corrections(night))
        return Screen([box(text(f"### {say.title(night)}"), picture(drawn), said)], (drawn,))
    rows, own = views.standings(night), night.ranked_as(night.player(user_id))
    if page == OWN_PAGE:
        page = next((at // PAGE for at, one in enumerate(rows) if one.entrant == own), 0)
    last = max(len(rows) - 1, 0) // PAGE
    page, lines = max(0, min(page, last)), []
    for one in rows[page * PAGE :][:PAGE]:
        lines += [standing_line(one, own), f"-# {' · '.join(one.details)}" * bool(one.details)]
    played = sum(one.complete for one in night.rounds)
    when = "Final" if night.stage is Stage.OVER else f"After {count(played, 'round')}"
    if night.stage is not Stage.OVER and not played:
        when = "So far"
    return Screen(
        [
            box(
                text(
                    f"### {say.title(night)}",
                    f"-# {when}" + f" · page {page + 1} of {last + 1}" * bool(last),
                ),
                text(*([*filter(None, lines)] or ["Nobody has played yet."])),
                text(say.fairness_rule(night), corrections(night)),
                paging(f"night-standings:{night.id}", page, page < last),
                row(deals_button(night)),
            )
        ]
    )
