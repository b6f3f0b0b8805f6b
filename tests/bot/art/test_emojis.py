from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageColor, ImageDraw

from bot.art import palette
from bot.art.emojis import draw_emoji
from bot.art.score_cards import lay_out
from bot.art.shapes import SIDE_SHAPES
from bot.chat.widgets.faces import KEYS
from bot.chat.widgets.phrases import SIDE_MARKS
from euchre.cards import SUITS


def opened(key):
    return Image.open(BytesIO(draw_emoji(key)))


def test_every_emoji_is_its_own_picture_within_discords_limits():
    pictures = {draw_emoji(key) for key in KEYS}
    assert len(pictures) == len(KEYS)
    assert max(map(len, pictures)) < 256 * 1024
    assert {Image.open(BytesIO(picture)).size for picture in pictures} == {(128, 128)}


def test_suits_differ_in_shape_at_inline_size():
    inked = [
        opened(f"A{suit}").resize((22, 22)).convert("L").point(lambda grey: 255 * (grey < 190))
        for suit in SUITS
    ]
    for at, one in enumerate(inked):
        for other in inked[:at]:
            assert ImageChops.difference(one, other).histogram()[255] >= 10


@pytest.mark.parametrize("points", range(11))
def test_the_score_cards_show_as_many_whole_pips_as_the_score(points):
    red = ImageColor.getrgb(palette.INKS["H"])
    cards = lay_out(points).reduce(2).getchannel("G")
    seen = lay_out(points).reduce(2).getchannel("A").point(lambda alpha: 255 * (alpha == 255))
    pips = ImageChops.darker(seen, cards.point(lambda green: 255 * (abs(green - red[1]) < 20)))
    areas = []
    while (first := pips.tobytes().find(255)) >= 0:
        before = pips.histogram()[255]
        ImageDraw.floodfill(pips, (first % pips.width, first // pips.width), 0)
        areas.append(before - pips.histogram()[255])
    assert len(areas) == points
    assert all(area > 0.9 * max(areas) for area in areas)


def test_sides_look_as_they_do_in_messages():
    looks = {"🟦": ("square", 2), "🟠": ("disc", 0), "🟩": ("square", 1)}
    for mark, shape, colour in zip(SIDE_MARKS, SIDE_SHAPES, palette.SIDES, strict=True):
        channels = ImageColor.getrgb(colour)
        assert (shape, channels.index(max(channels))) == looks[mark]
