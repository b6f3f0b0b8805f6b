"""The private answer to **Open table** and **Watch**."""

from bot.chat.widgets.parts import Screen, button, link, notice
from bot.tables.projection import Projection


def page_link(table: Projection, url: str) -> Screen:
    seated = table.seat is not None
    return notice(
        "Play this game on a card table in your browser. Your buttons here keep working."
        if seated
        else "Watch this game on a card table in your browser.",
        "-# The link signs you in, so do not share it: for a friend, use Invite in the lobby. "
        "It works once, within ten minutes.",
        buttons=[link("Go to the card table", url), button("Sign out my browsers", "web-sign-out")],
    )
