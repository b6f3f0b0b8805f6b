import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageFont, features

from bot.art import lettering
from bot.art.lettering import Words, ink, legible

AWKWARD = [
    "李雷",
    "محمد",
    "สมชาย",
    "नमस्ते",
    "Zoë 🃏",
    "👩🏽‍💻",
    "𐌰𐌱",
    "a\u0e31\u1ab0",
    "한글 Ann",
    "x\U000e0041",
]


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(lettering, "FONT_FOLDERS", ())
    lettering.system_fonts.cache_clear()
    legible.cache_clear()
    yield
    lettering.system_fonts.cache_clear()
    legible.cache_clear()


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("**Ann**_", "**Ann**_"),
        ("Zoë Müller", "Zoe Muller"),
        ("𝓐𝓷𝓷", "Ann"),
        ("🔥 Ann 🔥", "Ann"),
        ("Ann <:ace:12345>", "Ann"),
        ("Ann\n\u202eBob", "Ann Bob"),
        ("Ann 李雷", "Ann"),
        ("**李雷**", "Seat 1"),
        ("Дмитрий", "Seat 1"),
        ("👩🏽‍💻", "Seat 1"),
        ("\u3164", "Seat 1"),
        ("\ud800", "Seat 1"),
        ("", "Seat 1"),
    ],
)
def test_without_system_fonts_a_name_keeps_what_can_be_drawn(no_system_fonts, name, drawn):
    assert legible(name, "Seat 1") == Words(drawn)


def test_a_headline_that_would_lose_a_name_is_replaced(no_system_fonts):
    assert legible("李雷 and Ann win", "Blue wins", whole=True).text == "Blue wins"
    assert legible("🟦 Ann wins 10–4", "Blue wins", whole=True).text == "Ann wins 10-4"


@pytest.mark.skipif(not lettering.system_fonts(), reason="no system fonts")
def test_a_system_font_draws_other_alphabets():
    assert legible("Дмитрий Zoë", "Seat 1").text == "Дмитрий Zoë"


def test_a_tower_of_accents_is_cut_down():
    assert len(legible("x" + "\u0316\u0317" * 15, "Seat 1").text) <= 3


def test_a_script_that_needs_shaping_is_not_drawn_backwards(monkeypatch):
    monkeypatch.setattr(features, "check_feature", lambda _: False)
    assert legible("שלום", "no shaping") == Words("no shaping")


@given(st.one_of(st.sampled_from(AWKWARD), st.text(max_size=32)), st.integers(60, 400))
def test_no_name_has_an_empty_box_or_overflows(name, room):
    words = legible(name, "Seat 1")
    path, basic = words.font, ImageFont.Layout.BASIC
    font = ImageFont.truetype(path, 30, layout_engine=basic) if path else ImageFont.load_default(30)
    empty_box = bytes(font.getmask("\U0010fffe"))
    assert not [
        char for char in words.text.replace(" ", "") if bytes(font.getmask(char)) == empty_box
    ]
    mask = ink(words, 31, True, room)
    assert mask.width <= room
    assert mask.getbbox()


@pytest.mark.parametrize("room", [140, 180, 300])
def test_a_guests_mark_outlasts_their_name(room):
    guest, member = (Words("Grandma Wilhelmina Jr" + mark) for mark in (" (guest)", " (other)"))
    assert ink(guest, 31, True, room).width <= room
    assert ink(guest, 31, True, room).tobytes() != ink(member, 31, True, room).tobytes()
