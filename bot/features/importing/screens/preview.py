"""Importing a spreadsheet: its preview, matching its names, and what can be done afterwards."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.chat.widgets import parts
from bot.chat.widgets.parts import (
    GOLD,
    GREY,
    RED,
    Part,
    Screen,
    Style,
    box,
    button,
    divider,
    menu,
    notice,
    option,
    picker,
    row,
    safe,
    text,
)
from bot.chat.widgets.phrases import score_lines
from bot.features.importing.cells import LARGEST_FILE, MOST_GAMES
from bot.features.importing.games import PastGame
from bot.features.importing.importer import Draft, Preview
from bot.features.importing.people import Person
from bot.text.words import count, day, listed
from db.imports import Import, Named
from db.seasons import Season

IN_A_MENU = 25
NAMES_SHOWN = 8
ODD = "a tie, an odd score, or one against two"
EXAMPLE = """- **Date:** 2024-03-07
- **Winners:** Ann & Bo
- **Losers:** Cy & Di
- **Winning score:** 10
- **Losing score:** 7"""
CANCEL = button("Cancel", "import-home:0")
BACK = button("Back to imports", "import-home:0")


def _games(number: int) -> str:
    return f"{number:,} game" + "s" * (number != 1)


def _few(items: Iterable[str], most: int) -> str:
    distinct = list(dict.fromkeys(items))
    more = [f"{len(distinct) - most:,} more"] * (len(distinct) > most)
    return listed([*(safe(item[:40]) for item in distinct[:most]), *more])


def _span(made: Import) -> str:
    return f"<t:{made.first_at:.0f}:D> to <t:{made.last_at:.0f}:D>"


def _closed(seasons: Iterable[Season | None]) -> str | None:
    names = _few((season.name for season in seasons if season and season.ended_at), 3)
    return f"⚠️ This changes the final standings of {names}." if names else None


def home(made: Sequence[Import], guests: Sequence[Named], page: int) -> Screen:
    pages = -(-len(guests) // IN_A_MENU) or 1
    page %= pages
    shown = guests[page * IN_A_MENU :][:IN_A_MENU]
    names = [option(guest.name, str(guest.user_id)) for guest in shown]
    undoable = [
        option(
            f"{_games(one.games)}, imported {day(one.imported_at)}",
            str(one.id),
            f"Played {day(one.first_at)} to {day(one.last_at)}",
        )
        for one in made[:IN_A_MENU]
    ]
    how = text(
        "### Import past results",
        "Attach a CSV or xlsx file to `/euchre-admin import file:`, with one game a row. "
        "You will see a preview first. The columns, with an example:",
        EXAMPLE,
        "-# Team 1, Team 2, Score 1 and Score 2 work too, and so does the games.csv of an export. "
        f"Up to {MOST_GAMES:,} games and {LARGEST_FILE // 10**6} MB.",
    )
    return Screen(
        [
            box(
                how,
                menu("import-guest", "Link a name to a member", names) if names else None,
                row(button("More names", f"import-home:{page + 1}")) if pages > 1 else None,
                menu("import-pick", "Undo an import", undoable) if undoable else None,
            )
        ]
    )


def unreadable(reason: str) -> Screen:
    lines = [safe(line) for line in reason.split("\n")]
    return Screen([box(text("### Nothing was imported", *lines), colour=RED)])


def _sample(game: PastGame) -> str:
    when = f"-# {safe(game.place)} · {game.day.day} {game.day:%B %Y}"
    return "\n".join([when, *score_lines(game.rules, [p.name for p in game.players], game.score)])


def _left_out(preview: Preview) -> list[str]:
    sheet = preview.draft.sheet
    repeats = len(sheet.games) - len(preview.games)
    said = {
        f"{_games(repeats)} that the server has already": repeats,
        f"{_games(sheet.uncounted)} that did not count": sheet.uncounted,
        f"{_few(sheet.notes, 3)}, taken for notes": sheet.notes,
        f"what is under {_few(sheet.unused_columns, 4)}": sheet.unused_columns,
        f"{_few(sheet.unused_sheets, 3)}, where I found no headings": sheet.unused_sheets,
    }
    return [f"-# Left out: {what}." for what, any_such in said.items() if any_such]


def _matched(person: Person) -> str:
    same = person.match is None or person.match.name == person.name
    return person.name if same or not person.match else f"{person.name} → {person.match.name}"


def preview_screen(preview: Preview) -> Screen:
    games, key, people = preview.games, preview.draft.key, preview.people
    if not games:
        return Screen([box(text("### Nothing new to import", *_left_out(preview)), colour=GREY)])
    kinds = Counter(game.rules.type.title for game in games)
    unlikely = [game.place for game in games if game.unlikely]
    groups = {
        "✅ **Members:**": [p for p in people.values() if p.is_member],
        "📝 **Staying as names:**": [p for p in people.values() if p.settled and not p.is_member],
        "❓ **Not matched:**": (unasked := [p for p in people.values() if not p.settled]),
    }
    ends = {game.place: game for game in (games[0], games[-1])}
    summary = box(
        text(
            f"### Import {_games(len(games))}?",
            "-# " + " · ".join(f"{_games(n)} of {title}" for title, n in kinds.items()),
        ),
        text("**The first and the last**" if games[1:] else None, *map(_sample, ends.values())),
        divider(),
        text(
            *(
                f"{title} {_few(map(_matched, some), NAMES_SHOWN)}"
                for title, some in groups.items()
                if some
            ),
            "-# Anyone not matched stays a name, and can be linked later." if unasked else None,
            f"⛔ {safe(preview.clash)} Change one of them." if preview.clash else None,
            f"⚠️ Check {_few(unlikely, 3)}: {ODD}." if unlikely else None,
            _closed(preview.seasons),
            *_left_out(preview),
            "-# Ratings will be recomputed in date order, and I will announce it here.",
        ),
        colour=GOLD,
    )
    order = list(preview.draft.people)
    first = next((who for who, person in people.items() if not person.settled), None)
    match = button("Check the names", f"import-names:{key}:0")
    if first:
        asking = f"import-who:{key}:{order.index(first)}"
        match = button(f"Match {count(len(unasked), 'name')}", asking, Style.PRIMARY)
    go = button(
        "Import",
        f"import-go:{key}",
        Style.PLAIN if first else Style.GOOD,
        disabled=bool(preview.clash),
    )
    others = [button("All names", f"import-names:{key}:0")] * bool(first)
    actions = row(match, *others), row(go, button("Cancel", f"import-cancel:{key}"))
    return Screen([summary, *filter(None, actions)])


def _standing(person: Person) -> str:
    if person.is_member and person.match:
        return f"is {person.match.name}"
    return "stays a name" if person.settled else "is not matched"


def names_screen(draft: Draft, page: int) -> Screen:
    everyone = sorted(enumerate(draft.people.values()), key=lambda one: one[1].name.casefold())
    pages = -(-len(everyone) // IN_A_MENU) or 1
    page %= pages
    shown = everyone[page * IN_A_MENU :][:IN_A_MENU]
    choices = [
        option(p.name, str(index), f"{_standing(p)} · {_games(p.games)}") for index, p in shown
    ]
    listing = box(
        text(
            "### Names in the file", *(f"**{safe(p.name)}** {safe(_standing(p))}" for _, p in shown)
        ),
        menu(f"import-name:{draft.key}", "Change one", choices) if choices else None,
        row(
            button("More names", f"import-names:{draft.key}:{page + 1}") if pages > 1 else None,
            button("Back", f"import-preview:{draft.key}"),
        ),
    )
    return Screen([listing])


def who_screen(draft: Draft, index: int) -> Screen:
    person, about = [*draft.people.values()][index], f"{draft.key}:{index}"
    waiting = sum(not one.settled for one in draft.people.values())
    likely: list[Part] = [
        button(one.name, f"import-is:{about}:{at}", Style.PRIMARY)
        for at, one in enumerate(person.suggestions)
    ]
    asked = text(
        f"### Who is {safe(person.name)}?",
        f"-# {_games(person.games)} · {count(waiting, 'name')} to go",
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


def imported(made: Import) -> Screen:
    return notice(
        f"✅ Imported {_games(made.games)}.",
        "-# `/euchre-admin import` by itself links names to members, and undoes an import.",
        buttons=[button("Undo", f"import-ask:{made.id}")],
    )


def announcement(made: Import, by: str, *, undone: bool) -> Screen:
    news = text(
        f"### {_games(made.games)} {'removed' if undone else 'imported'}",
        f"{safe(by)} {'undid the import of' if undone else 'added'} results from {_span(made)}. "
        "Ratings have been recomputed.",
    )
    return Screen([box(news, row(button("Leaderboard", "board-open")), colour=GREY)])


def confirm_undoing(made: Import, seasons: Iterable[Season]) -> Screen:
    asked = text(
        f"### Remove {_games(made.games)}?",
        f"They were played from {_span(made)}, and imported <t:{made.imported_at:.0f}:R>.",
        _closed(seasons),
        "-# Ratings will be recomputed without them, and I will announce it here.",
    )
    remove = button("Remove them", f"import-undo:{made.id}", Style.DANGER)
    return Screen([box(asked, row(remove, CANCEL), colour=GOLD)])


def guest_screen(guest: Named) -> Screen:
    asked = text(f"### Who is {safe(guest.name)}?", "The member will get all of this name's games.")
    pick = picker(parts.USER_MENU, f"import-link-ask:{guest.user_id}", "Choose a member")
    erase = button("Delete this name", f"import-erase-ask:{guest.user_id}")
    return Screen([box(asked, pick, row(erase, CANCEL))])


def confirm_linking(guest: Named, member: Named) -> Screen:
    return notice(
        f"Give the games of **{safe(guest.name)}** to **{safe(member.name)}**? "
        "Only undoing the import takes them back.",
        buttons=[
            button("Link them", f"import-link:{guest.user_id}:{member.user_id}", Style.PRIMARY),
            CANCEL,
        ],
    )


def confirm_erasing(guest: Named) -> Screen:
    return notice(
        f"Delete the name **{safe(guest.name)}**? This cannot be undone. "
        "The games stay for the others who played, with that seat anonymous.",
        buttons=[button("Delete it", f"import-erase:{guest.user_id}", Style.DANGER), CANCEL],
    )
