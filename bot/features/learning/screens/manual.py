"""The manual behind `/euchre rules`."""

from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import Screen, box, menu, option, text
from bot.features.learning.views.manual import SHELVES, manual_page
from euchre.rules import Rules


def manual_screen(topic: str, rules: Rules, faces: Faces, *, at_table: bool) -> Screen:
    page = manual_page(topic, rules, at_table=at_table)
    menus = [
        menu(f"manual-shelf:{number}", name, [option(p.title, key) for key, p in pages.items()])
        for number, (name, pages) in enumerate(SHELVES.items())
    ]
    return Screen([box(text(f"### {page.title}", page.body.format_map(faces))), *menus])
