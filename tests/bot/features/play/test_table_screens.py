"""Every table and panel of random games, under random rules, fits Discord and keeps secrets."""

import json
import re
import unicodedata
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from simcord.components import validate_components

from bot.chat.widgets import editor
from bot.chat.widgets.faces import IN_WORDS
from bot.chat.widgets.parts import ROW, TEXT, safe, walk
from bot.features.play.screens.panel import Page, PanelNote, panel_screen
from bot.features.play.screens.table import table_screen
from bot.features.play.screens.viewpoint import seat_names
from bot.tables import lobby
from bot.tables.projection import project
from bot.tables.setup import PRACTICE
from bot.text.rule_menus import Field, edited
from db.preferences import Preferences
from euchre.cards import card_name
from euchre.errors import NotationError
from euchre.moves import parse_move
from euchre.rules import Rules
from tests.support.games import position, random_rules
from tests.support.tables import FACES, tables_of


def tables(seed):
    source = Random(seed)
    policy = None if seed % 3 else PRACTICE
    return tables_of(random_rules(source, longest=6), source, ["<" * 32] * 6, policy)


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
    return set(re.findall(r"euchre_([7-9TJQKA][CDHS]|B)_", str(screen.parts))), offered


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
            for swap in (move for move in project(table, seat + 1).legal if move.kind == "under"):
                picked = PanelNote(page=Page.UNDER, picked=swap.cards)
                offered |= check(panel_screen(project(table, seat + 1), FACES, picked))[1]
            if game.turn is not None:
                view = table.view(seat)
                assert table.policy.practice or shown <= public | {*view.cards, view.given}
                plays_itself = len(view.board.tricks) == game.rules.hand_size - 1
                assert offered == (set() if plays_itself else set(view.legal))


@pytest.mark.parametrize("seed", range(8))
def test_each_card_on_the_table_is_beside_its_name_and_no_button_moves(seed):
    source, names = Random(seed), ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]
    places = {}
    for table in tables_of(random_rules(source, longest=3), source, names):
        seen = project(table, 1)
        if not seen.view or seen.view.board.phase != "play":
            places = {}
            continue
        board, screen = seen.view.board, panel_screen(seen, FACES, PanelNote())
        said, called = str(screen.parts), ["You", *names[1:]]
        plays = board.trick or (board.tricks[-1].plays if board.tricks else ())
        at = [said.index(f"{FACES[card]} **{called[seat]}**") for seat, card in plays]
        assert at == sorted(at)
        for seat, card in board.tricks[-1].plays if board.trick and board.tricks else ():
            assert f"{FACES[card]} {called[seat]}" in said
        # Counted from the foot, which is the end that Discord keeps still.
        now = {}
        for up, row in enumerate(reversed(screen.parts)):
            for across, part in enumerate(row["components"] if row["type"] == ROW else ()):
                now.setdefault(part.get("emoji", {}).get("name"), set()).add((up, across))
        for card in seen.view.cards if 0 not in board.sitting_out else ():
            name = FACES.emojis[card].name
            assert now[name] <= places.setdefault(name, now[name])


@pytest.mark.parametrize("seed", range(8))
def test_words_only_leaves_no_emoji_or_sign(seed):
    for table in tables(seed):
        seen = project(table, 1)
        screen = panel_screen(seen, FACES, PanelNote(), Preferences(words_only=True))
        said = json.dumps([screen.parts, table_screen(seen, IN_WORDS).parts], ensure_ascii=False)
        assert "euchre_" not in said
        assert [char for char in said if unicodedata.category(char) == "So"] == []
        if seen.view and not table.game.over:
            assert all(card_name(card) in said.lower() for card in seen.view.cards)


@pytest.mark.parametrize(
    ("options", "hand", "moves", "seat", "expected"),
    [
        ({"players": 3}, "", "call H, discard 9H", 1, "You and Cat defend against Ann"),
        ({"players": 3}, "", "call H, discard 9H", 0, "Bob and Cat defend against you"),
        ({"players": 3}, "", "call H, discard 9H", 2, "Maker 0 · Defenders 0"),
        ({}, "", "call H, discard 9H", 1, "Score **Us 9 · Them 3**"),
        ({}, "", "call H, discard 9H", 0, "Game point: Them"),
        ({}, "", "call H, discard 9H", 2, "**Ann** (partner, maker)"),
        ({"natural_trump": True}, "JD 9C TC QC KC", "", 0, "cannot call hearts"),
        ({"canadian_loner": True}, "", "pass", 1, "Canadian loner"),
        ({"stick_the_dealer": True}, "", "pass," * 7, 3, "Stick the dealer"),
        ({"game": "bid"}, "", "pass," * 3, 3, "the dealer must"),
        ({"game": "bid"}, "", "", 0, "Moon: 6 tricks alone, ±12"),
        ({"game": "pepper"}, "", "", 0, "Little pepper: 6 tricks, ±6"),
        ({"game": "pepper"}, "", "bid 2", 1, "how many tricks will your side take?"),
    ],
)
def test_the_panel_says(options, hand, moves, seat, expected):
    up, score = "9H" * ("game" not in options), (3, 9, 0)[: Rules.of(options).sides]
    game = position([hand], up, moves, score=score, **options)
    lobby_table = next(tables_of(game.rules, None, ["Ann", "Bob", "Cat", "Dan"]))
    table = replace(lobby.start(lobby_table), game=game)
    parts = panel_screen(project(table, seat + 1), FACES, PanelNote()).parts
    assert expected in json.dumps(parts, ensure_ascii=False).replace("\xa0", " ")


def test_names_that_read_alike_are_told_apart():
    names = ("Bartholomew Senior", "Bartholomew Junior", "you", "Dan")
    assert len({name.casefold() for name in seat_names(names, 3)}) == 4


@pytest.mark.parametrize("seed", range(30))
def test_whatever_the_editor_offers_is_allowed(seed):
    rules = random_rules(Random(seed))
    assert editor.unpack_rules(editor.pack_rules(rules)) == rules
    menus = [p for p in walk(editor.editor_parts(rules, {}, "x")) if p.get("options")]
    for menu in menus:
        field = Field(menu["custom_id"].split(":")[-1])
        chosen = [option["value"] for option in menu["options"] if option["default"]]
        assert edited(rules, field, chosen, {}) == rules
        for option in menu["options"]:
            values = [option["value"], *(chosen if field is Field.HOUSE else ())]
            assert (edited(rules, field, values, {}) == rules) == option["default"]


@given(st.text("*_`~|<>@#:[]()\\-\n\u202e.aשe1 ", min_size=1, max_size=32))
def test_no_name_is_left_with_live_markup(name):
    rest = re.sub(r"\\.", " ", safe(name))
    assert not re.search(r"[*_`~|<>#\[\]()\\\n\u202e]|[@:][^\u200b]|\w\.\w", rest)
