from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from bot.art.qr import qr_png, qr_svg

LINKS = ["a.io", "https://cards.example/join/" + "Zx9_" * 40 + "?a=1&b=<2>"]


@pytest.mark.parametrize("link", LINKS)
def test_the_picture_is_a_full_code_in_a_white_margin(link):
    picture = Image.open(BytesIO(qr_png(link))).convert("L")
    modules = int(ElementTree.fromstring(qr_svg(link)).get("viewBox").split()[-1])
    assert 600 < picture.width <= 720
    small = picture.resize((modules, modules), Image.Resampling.NEAREST)
    for x, y in ((4, 4), (modules - 11, 4), (4, modules - 11)):
        across_a_corner_square = [small.getpixel((x + step, y + 3)) for step in range(-1, 8)]
        assert across_a_corner_square == [255, 0, 255, 0, 0, 0, 255, 0, 255]


def test_the_drawing_scales_and_stays_light_on_a_dark_page():
    svg = ElementTree.fromstring(qr_svg(LINKS[1]))
    assert svg.get("width") is None
    assert "#fff" in [path.get("fill") for path in svg.findall("{*}path")]
