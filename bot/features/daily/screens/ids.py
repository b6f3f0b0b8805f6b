"""The daily deal's buttons. None of them names a card."""

from bot.chat.widgets.parts import Part, Style, button
from bot.features.daily.results import Period


def play(label: str = "Play today's deal") -> Part:
    return button(label, "daily", Style.GOOD)


def standings(period: Period, label: str = "Standings", *, disabled: bool = False) -> Part:
    return button(label, f"daily-standings:{period}", disabled=disabled)
