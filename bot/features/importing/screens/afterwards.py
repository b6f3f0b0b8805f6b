"""What has been imported: its news, undoing it, and linking or deleting its names."""

from collections.abc import Iterable, Sequence
from datetime import tzinfo

from bot.chat.widgets import parts
from bot.chat.widgets.parts import (
    GOLD,
    GREY,
    IN_A_MENU,
    Screen,
    Style,
    box,
    button,
    menu,
    notice,
    option,
    picker,
    row,
    safe,
    text,
)
from bot.features.importing.reading.cells import LARGEST_FILE, MOST_GAMES
from bot.features.importing.screens.words import closed_warning, games_words, page_of
from bot.people.accounts import accounts, mentions
from bot.text.words import count, day, listed
from db.imports import Import, Named
from db.seasons import Season

EXAMPLE = """- **Date:** 2024-03-07
- **Winners:** Ann & Bo
- **Losers:** Cy & Di
- **Winning score:** 10
- **Losing score:** 7"""
#: Discord's limit for one message.
MOST_PINGS = 100
_DONE, _UNDONE = ("{} imported", "{} corrected"), ("{} removed", "{} put back")
CANCEL = button("Cancel", "import-home:0")
BACK = button("Back to imports", "import-home:0")


def _span(made: Import) -> str:
    return f"<t:{made.first_at:.0f}:D> to <t:{made.last_at:.0f}:D>"


def home(made: Sequence[Import], guests: Sequence[Named], page: int, zone: tzinfo) -> Screen:
    shown, more = page_of(guests, page)
    names = [option(guest.name, str(guest.user_id)) for guest in shown]
    undoable = [
        option(
            f"{_changes(one, '{}', '{}')}, imported {day(one.imported_at, zone)}",
            str(one.id),
            f"Played {day(one.first_at, zone)} to {day(one.last_at, zone)}",
        )
        for one in made[:IN_A_MENU]
    ]
    how = text(
        "### Import past results",
        "Attach your spreadsheet, as it is, to `/euchre-admin import file:`. "
        "I will show how I read it, and ask where I am not sure. A game needs no more than this:",
        EXAMPLE,
        "-# CSV, xlsx, xls or ods, or the games.csv of an export. "
        f"Up to {MOST_GAMES:,} games and {LARGEST_FILE // 10**6} MB.",
    )
    return Screen(
        [
            box(
                how,
                menu("import-guest", "Link a name to a member", names) if names else None,
                row(button("More names", f"import-home:{page + 1}")) if more else None,
                menu("import-pick", "Undo an import", undoable) if undoable else None,
            )
        ]
    )


def _changes(made: Import, added: str, corrected: str) -> str:
    """Each pattern takes the number of games, or of scores."""
    games = [added.format(games_words(made.games))] * bool(made.games)
    return listed(games + [corrected.format(count(made.corrected, "score"))] * bool(made.corrected))


def imported(made: Import) -> Screen:
    return notice(
        f"✅ {_changes(made, *_DONE)}.",
        "-# `/euchre-admin import` by itself links names to members, and undoes an import.",
        buttons=[button("Undo", f"import-ask:{made.id}")],
    )


def announcement(made: Import, by: str, corrected_for: Iterable[int], *, undone: bool) -> Screen:
    did = "undid the import of" if undone else "added" if made.games else "corrected"
    players = accounts(corrected_for)[:MOST_PINGS]
    news = text(
        f"### {_changes(made, *(_UNDONE if undone else _DONE))}",
        f"{safe(by)} {did} results from {_span(made)}. Ratings change to match.",
        f"{mentions(players)}: a score of yours has changed." if players else None,
    )
    leaderboard = row(button("Leaderboard", "board-open"))
    return Screen([box(news, leaderboard, colour=GREY)], pings=players)


def confirm_undoing(made: Import, seasons: Iterable[Season]) -> Screen:
    asked = text(
        f"### {_changes(made, 'remove {}', 'put back {}').capitalize()}?",
        f"They were played from {_span(made)}, and imported <t:{made.imported_at:.0f}:R>.",
        closed_warning(seasons),
        "-# Ratings will be recomputed, and I will announce it here.",
    )
    label = "Remove them" if made.games else "Put them back"
    undo = button(label, f"import-undo:{made.id}", Style.DANGER)
    return Screen([box(asked, row(undo, CANCEL), colour=GOLD)])


def guest_screen(guest: Named) -> Screen:
    asked = text(f"### Who is {safe(guest.name)}?", "The member will get all of this name's games.")
    pick = picker(parts.USER_MENU, f"import-link-ask:{guest.user_id}", "Choose a member")
    erase = button("Delete this name", f"import-erase-ask:{guest.user_id}")
    return Screen([box(asked, pick, row(erase, CANCEL))])


def confirm_linking(guest: Named, member: Named) -> Screen:
    return notice(
        f"Give the games of **{safe(guest.name)}** to **{safe(member.name)}**? "
        "This cannot be undone.",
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
