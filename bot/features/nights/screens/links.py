"""Private answers that hold a link to one of a night's pages."""

from functools import partial

from bot.art.qr import qr_png
from bot.chat.widgets import parts
from bot.chat.widgets.parts import Screen, Style, Upload, box, button, link, row, text
from bot.features.nights.links import Role, WallLinks
from bot.features.nights.model import Night
from bot.features.nights.screens.places import manage_button


def wall_screen(night: Night, links: WallLinks) -> Screen:
    draw = partial(qr_png, links.door)
    code = (Upload("check-in.png", "The QR code to check in", draw),) if links.door else ()
    screen = box(
        text(
            "### The wall",
            "Open this on a television or a laptop, and leave it. It shows names and scores only.",
            f"<{links.wall}>",
            f"People without Discord scan the code on it, or open <{links.door}>" if code else None,
        ),
        *map(parts.picture, code),
        row(
            link("Open the wall", links.wall),
            button("Organiser's page", f"night-desk:{night.id}") if night.in_person else None,
        ),
        row(
            button("Withdraw", f"night-wall-off:{night.id}", Style.DANGER),
            manage_button(night, "Back"),
        ),
    )
    return Screen([screen], code)


def withdrawn_screen(night: Night) -> Screen:
    return parts.notice(
        "✅ The wall's link and its QR code no longer work. Whoever is already in stays in.",
        buttons=[button("New link", f"night-wall:{night.id}"), manage_button(night, "Back")],
    )


def pass_screen(role: Role, url: str) -> Screen:
    return parts.notice(
        "Your table, the clock, the score and the standings, in your browser."
        if role is Role.PLAYER
        else "Run the night from your browser: the clock, every score, and the next round.",
        "-# The link acts as you, so do not share it. It works for a day, or until your next.",
        buttons=[link("Go to the page", url)],
    )
