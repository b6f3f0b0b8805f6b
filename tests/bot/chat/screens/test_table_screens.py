"""Every table and panel of random games, under random rules, fits Discord and keeps secrets."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from simcord.components import validate_components

from bot.chat.screens.common import editor
from bot.chat.screens.common.faces import KEYS, Faces, emoji_name
from bot.chat.screens.common.parts import TEXT, Emoji, safe, walk
from bot.chat.screens.table.panel import PanelNote, panel_screen
from bot.chat.screens.table.table import table_screen
from bot.tables import lobby, play
from bot.tables.projection import project
from bot.tables.setup import PRACTICE, Person, Policy, Seat, Setup
from bot.tables.table import Table
from euchre.errors import NotationError
from euchre.moves import parse_move
from tests.support.games import random_positions, random_rules

FACES = Faces()
FACES.use({key: Emoji(emoji_name(key, "v99"), 10**18) for key in KEYS})


def tables(seed):
    source = Random(seed)
    rules = random_rules(source, longest=6)
    seats = tuple(Seat(Person(n + 1, "<" * 32)) for n in range(rules.players))
    table = Table.new(
        Setup(1, 1, rules, seats, host_id=1, policy=Policy() if seed % 3 else PRACTICE)
    )
    yield table
    table = lobby.start(table)
    for game in random_positions(rules, source):
        if game.hand.moves:
            table = play.make_move(table, game.hand.moves[-1], play.PERSON)
        else:
            table = play.deal(table, game.hand.deal)
        yield table


def check(screen):
    """Returns the cards that the screen shows, and the moves that it offers."""
    validate_components(screen.parts, flags=1 << 15)
    parts = list(walk(screen.parts))
    said = "".join(part["content"] for part in parts if part["type"] == TEXT)
    assert len(parts) <= 40 and len(said) < 4000
    offered = set()
    for part in parts:
        custom_id = part.get("custom_id", "")
        if not custom_id.startswith("m:"):
            with pytest.raises(NotationError):
                parse_move(custom_id.split(":")[-1])
        elif not part.get("disabled"):
            offered.add(parse_move(custom_id.split(":")[-1]))
    return set(re.findall(r"euchre_([7-9TJQKA][CDHS]|B)_", said)), offered


@pytest.mark.parametrize("seed", range(24))
def test_screens_fit_offer_the_legal_moves_and_hide_the_rest(seed):
    for table in tables(seed):
        shown, offered = check(table_screen(project(table, None), FACES))
        assert not offered
        game, public = table.game, set()
        for hand in game.hands[-2:]:
            public |= {hand.board.up_card, *(c for _, move in hand.board.log for c in move.cards)}
        assert table.policy.practice or shown <= public
        for seat in {0, game.turn or 0}:
            shown, offered = check(panel_screen(project(table, seat + 1), FACES, PanelNote()))
            offered |= check(
                panel_screen(project(table, seat + 1), FACES, PanelNote(going_under=True))
            )[1]
            if game.turn is not None:
                view = table.view(seat)
                assert table.policy.practice or shown <= public | {*view.cards, view.given}
                plays_itself = len(view.board.tricks) == game.rules.hand_size - 1
                assert offered == (set() if plays_itself else set(view.legal))


@pytest.mark.parametrize("seed", range(30))
def test_whatever_the_editor_offers_is_allowed(seed):
    rules = random_rules(Random(seed))
    assert editor.unpack_rules(editor.pack_rules(rules)) == rules
    menus = [p for p in walk(editor.editor_parts(rules, {}, "x")) if p.get("options")]
    for menu in menus:
        field = editor.Field(menu["custom_id"].split(":")[-1])
        chosen = [option["value"] for option in menu["options"] if option["default"]]
        assert editor.edited(rules, field, chosen, {}) == rules
        for option in menu["options"]:
            values = [option["value"], *(chosen if field is editor.Field.HOUSE else ())]
            assert (editor.edited(rules, field, values, {}) == rules) == option["default"]


@given(st.text("*_`~|<>@#:[]()\\-\n\u202e.aשe1 ", min_size=1, max_size=32))
def test_no_name_is_left_with_live_markup(name):
    rest = re.sub(r"\\.", " ", safe(name))
    assert not re.search(r"[*_`~|<>#\[\]()\\\n\u202e]|[@:][^\u200b]|\w\.\w", rest)
