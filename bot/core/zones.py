"""Time zones, as people type them."""

from functools import cache
from zoneinfo import available_timezones

from bot.core.refusal import Refusal

_REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe")
_OFFERED = ("UTC", "US/", "Canada/", "Indian/", "Pacific/", *(f"{name}/" for name in _REGIONS))


@cache
def _names() -> list[str]:
    """Places only. EST never changes its clocks, and Etc/GMT+5 is five hours behind."""
    return sorted(name for name in available_timezones() if name.startswith(_OFFERED))


def _plain(words: str) -> str:
    return " ".join(words.replace("_", " ").casefold().split())


def matching(typed: str) -> list[str]:
    return [name for name in _names() if _plain(typed) in _plain(name)]


def find(typed: str) -> str:
    """The zone with this name, or this city."""
    found, wanted = matching(typed), _plain(typed)
    exact = [name for name in found if _plain(name) == wanted]
    exact = exact or [name for name in found if _plain(name).endswith(f"/{wanted}")]
    if len(exact) == 1:
        return exact[0]
    if exact:
        raise Refusal(f"That could be {' or '.join(f'`{name}`' for name in exact)}. Choose one.")
    raise Refusal(
        "I do not know that time zone. Type a big city that keeps your time, such as "
        "`Chicago` or `London`, and choose it from the list."
    )
