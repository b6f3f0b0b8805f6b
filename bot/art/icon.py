"""The application's icon: two bowers, inside the circle that Discord crops it to."""

from PIL import Image

from bot.art import palette
from bot.art.canvas import png
from bot.art.cards import face


def draw_icon() -> bytes:
    image = Image.new("RGBA", (512, 512), palette.RULE)
    for card, angle, middle in (("JD", 12, 196), ("JH", -8, 306)):
        turned = face(card, 200, 280).rotate(angle, Image.Resampling.BICUBIC, expand=True)
        image.alpha_composite(turned, (middle - turned.width // 2, 256 - turned.height // 2))
    return png(image)
