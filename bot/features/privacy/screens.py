"""What the bot stores about someone, and deleting it."""

from collections.abc import Mapping, Sequence

from bot.chat.widgets.parts import GREY, Screen, Style, box, button, notice, row, safe, text
from bot.people.erasure import KEPT_DAYS
from bot.text.words import count, listed
from db.privacy import Footprint

NAMES_SHOWN = 5


def overview(
    guild_id: int,
    found: Sequence[Footprint],
    kept: Mapping[tuple[str, str], int],
    pings: bool,
    signed_in: bool,
) -> Screen:
    """`kept` is how many there are, for each of `Erasure.lines`."""
    games = sum(one.games for one in found)
    here = sum(one.games for one in found if one.guild_id == guild_id)
    names = list(dict.fromkeys(name for one in found for name in one.names))
    shown = [*map(safe, names[:NAMES_SHOWN])]
    shown += [f"{len(names) - NAMES_SHOWN} more"] * (len(names) > NAMES_SHOWN)
    where = "here" if here == games else f"in {count(len(found), 'server')}, {here} here"
    items = [
        games and f"{count(games, 'finished game')} {where}",
        games and "Your cards, moves and their times, and the ratings and statistics from them",
        names and f"The {'names' if names[1:] else 'name'} that you played under: {listed(shown)}",
        *(n and line.format(count(n, noun)) for (line, noun), n in kept.items()),
        not pings and "That you turned pings off",
    ]
    stored = [f"- {item}" for item in items if item]
    about = (
        f"-# I keep no messages. A server's data is erased {KEPT_DAYS} days after I am removed "
        "from it."
    )
    body = ["Under your Discord id:", *stored] if stored else ["Nothing."]
    actions = row(
        button("Export my data", "privacy-export"),
        button("Delete my data", "privacy-ask", Style.DANGER),
        button("Sign out my browsers", "web-sign-out") if signed_in else None,
    )
    heading = "### What I store about you"
    return Screen(
        [box(text(heading, *body), text(about), actions if stored else None, colour=GREY)]
    )


def confirm_deletion() -> Screen:
    return notice(
        "**Delete your data in every server?** This cannot be undone.",
        "Your ratings, statistics and history go. The games stay for the others who played, "
        "with your seat anonymous. Messages already posted in Discord are not changed.",
        "-# I keep one scrambled code, only so that no backup or import can bring your data back.",
        buttons=[
            button("Delete everything", "privacy-delete", Style.DANGER),
            button("Keep it", "privacy"),
        ],
    )
