"""The panel's other pages: everything but moves, and the question before a game is ended."""

from bot.chat.widgets import table_ids
from bot.chat.widgets.parts import Part, Style, button, divider, menu, option, rows, text
from bot.features.play.screens import controls
from bot.features.play.screens.viewpoint import Viewpoint
from bot.features.play.views.offers import offers
from bot.tables.offers import Offer
from bot.tables.projection import Projection
from bot.tables.setup import Status
from bot.text import words
from db.preferences import Preference, Preferences
from euchre.conventions import EXPLANATIONS

_ENDINGS = (Offer.END, Offer.CONCEDE, Offer.CALL_OFF)
_SWITCHES = {
    Preference.TIPS: "Tips",
    Preference.PINGS: "Pings",
    Preference.WORDS_ONLY: "Words only",
    Preference.REACTIONS: "Reactions",
}


def preference_parts(wants: Preferences, table_id: int = 0) -> list[Part]:
    """Without a table, they are on the help screen."""
    switches = []
    for key, label in _SWITCHES.items():
        on = getattr(wants, key)
        custom_id = f"prefer:{table_id}:{key}:{int(not on)}"
        style = Style.GOOD if on else Style.PLAIN
        switches.append(button(f"{label}: {'on' if on else 'off'}", custom_id, style))
    about = "-# Words only names every card and side in words, for screen readers."
    conventions = [
        option(told.title, name, told.rule, chosen=name in wants.conventions)
        for name, told in EXPLANATIONS.items()
    ]
    return [
        text("**Your preferences**", about),
        *rows(switches, 2),
        text("-# Conventions that a club or expert partner keeps with you, from the next deal:"),
        menu(f"conventions:{table_id}", "No conventions", conventions, many=True),
    ]


def menu_parts(eye: Viewpoint, wants: Preferences) -> list[Part]:
    table = eye.table
    about = f"-# {words.rules_line(table.rules)} · {words.timer_words(table.timer)}"
    learning = [button("Cheat sheet", f"cheat:{table.id}")] if table.view else []
    if table.game.hands_scored:
        learning.append(table_ids.last_hand(table.id))
    offered = offers(table)
    ways_out = controls.buttons(table, Offer.INVITE, Offer.PAUSE, Offer.RESUME, Offer.LEAVE)
    if any(offer in offered for offer in _ENDINGS) and table.status is Status.PLAYING:
        label = "End game…" if Offer.END in offered else "Concede…"
        ways_out.append(table_ids.page(table, label, "end"))
    leave = offered.get(Offer.LEAVE)
    terms = leave.terms if leave else "You can put this down: `/euchre daily` brings it back."
    return [
        text("**This game**", about),
        *rows(learning),
        text(f"-# {terms}"),
        *rows(ways_out),
        divider(),
        *preference_parts(wants, table.id),
    ]


def end_parts(table: Projection) -> list[Part]:
    offered = offers(table)
    ways = [offered[offer] for offer in _ENDINGS if offer in offered]
    if Offer.END in offered:
        said = text(f"**End this game?** {offered[Offer.END].terms}")
    elif ways:
        opening = "This game now counts." if table.has_stakes else "Trump has been made."
        said = text(f"**{opening} End it?**", *(f"**{way.label}:** {way.terms}" for way in ways))
    else:
        said = text("You have no other way to end this game now.")
    return [said, *rows(controls.buttons(table, *_ENDINGS))]
