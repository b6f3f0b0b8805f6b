"""In a browser at 390×844: the panel fits, in each phase of each kind of game, with long names."""

from random import Random

import pytest

from bot.chat.widgets.parts import ROW, walk
from bot.features.play.screens.panel import Page, PanelNote, panel_screen
from bot.features.play.screens.table import table_screen
from bot.tables import ending
from bot.tables.projection import project
from bot.tables.setup import PRACTICE, Vote
from db.preferences import Preferences
from euchre.moves import Kind
from euchre.rules import Rules
from euchre.state import Phase
from tests.support.browser import CHROMIUM, showing
from tests.support.tables import tables_of

#: Of 844 px, which leaves the rest for the phone's bars, Discord's header and its message box.
PANEL = 650
TABLE = 460
NAMES = (
    "Bartholomew Featherstonehaugh II",
    "W" * 32,
    "Wilhelmina von Hohenzollern-Sigm",
    "長" * 32,
    "Bartholomew Featherstonehaugh IV",
    "xX_the_left_bower_of_Michigan_Xx",
)
HINT = "\n".join(
    [
        "💡 **Hint: order up hearts alone**",
        "You hold both bowers and two more trumps, and the ace of spades is likely to win.",
        *["-# `+1.25` order up hearts"] * 4,
        "-# Expected points this hand: your side's, less your opponents'.",
    ]
)
RESCUES = {"going_under": True, "farmers_hand": True, "natural_trump": True}
KINDS = {
    "standard": {},
    "two": {"players": 2},
    "three": {"players": 3},
    "six": {"players": 6},
    "british": {"benny": True, "defend_alone": True},
    "house": {"no_trump": True, "canadian_loner": True, "stick_the_dealer": True, **RESCUES},
    "best": {"partners_best": True, "no_trump": True, "low_no_trump": True},
    "double": {"game": "bid", "deck": 48, "low_no_trump": True, "hands": 2},
    "bid": {"game": "bid", "hands": 3},
    "pepper": {"game": "pepper", "hands": 3},
    "practice": {},
    "words": {},
}


def bulk(screen):
    """Roughly its height, in lines."""
    parts = list(walk(screen.parts))
    lines = [line for part in parts for line in part.get("content", "").splitlines()]
    widths = (len(line) - 32 * line.count("<:") for line in lines)
    return sum(1 + width / 40 for width in widths) + 2 * sum(p["type"] == ROW for p in parts)


def with_news(table):
    """The mover's left-hand opponent has left, and the other offers to call the game off."""
    one, other = (1 + (table.game.turn + step) % 4 for step in (1, 3))
    return ending.vote(ending.leave(table, one), other, Vote.CALL_OFF)


def fullest_screens(faces):
    """For each kind of game and each phase, the fullest panel of whoever is to move."""
    found = {}

    def panel(seen, *how):
        return panel_screen(seen, faces, *how, web=True)

    def consider(key, screen):
        found[key] = max(found.get(key, screen), screen, key=bulk)

    for kind, options in KINDS.items():
        rules, wants = Rules.of(options), Preferences(words_only=kind == "words")
        for seed in range(8 if rules.benny else 2):
            for table in tables_of(rules, Random(seed), NAMES, kind == "practice" and PRACTICE):
                game = table.game
                seen = project(table, 1 + (game.turn or 0 if game.hands else 0))
                phase = "over" if game.over else game.hand.board.phase if game.hands else "lobby"
                if kind == "standard" or phase not in ("over", "lobby"):
                    consider(f"{kind}, {phase}", panel(seen, PanelNote(), wants))
                pages = [Page.UNDER] * any(move.kind is Kind.UNDER for move in seen.legal)
                for page in pages + [Page.MENU, Page.END] * (kind == "standard"):
                    consider(f"{page} page", panel(seen, PanelNote(page=page)))
                if kind in ("standard", "practice") and seen.legal:
                    consider(f"{kind} with a hint", panel(seen, PanelNote(HINT)))
                if kind == "standard" and table.has_stakes and seen.legal:
                    seen = project(with_news(table), seen.viewer_id)
                    consider("with news", panel(seen, PanelNote()))
                if kind in ("standard", "pepper") and phase in (Phase.PLAY, Phase.AUCTION):
                    consider(f"table, {kind}", table_screen(project(table, None), faces, web=True))
    return found


MEASURE = """messages => messages.map(message => ({
    height: message.getBoundingClientRect().height,
    overflows: message.scrollWidth > message.clientWidth,
    rowsOfCards: [...message.querySelectorAll('.component-row:has(.is-icon-only)')]
        .map(row => row.getBoundingClientRect().height),
}))"""


@pytest.mark.skipif(CHROMIUM is None, reason="needs chromium")
async def test_every_panel_fits_a_phone_with_room_to_spare(club):
    await club.env.advance_time(1)
    screens = fullest_screens(club.bot.faces)
    assert {name.split(", ")[-1] for name in screens} >= set(Phase)
    async with showing(club, list(screens.values())) as page:
        measured = await page.locator(".channel-message").evaluate_all(MEASURE)
    sizes = dict(zip(screens, measured, strict=True))
    too_tall = {
        name: size["height"]
        for name, size in sizes.items()
        if size["height"] > (TABLE if name.startswith("table") else PANEL)
    }
    assert not too_tall, too_tall
    assert [name for name, size in sizes.items() if size["overflows"]] == []
    (five_cards,) = sizes["standard, play"]["rowsOfCards"]
    assert five_cards < 40
    assert {row for size in sizes.values() for row in size["rowsOfCards"]} == {five_cards}
