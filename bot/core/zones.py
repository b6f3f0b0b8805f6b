"""Time zones, as people type them."""

from functools import cache
from zoneinfo import available_timezones

from bot.core.refusal import Refusal

_REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe")
_OFFERED = ("UTC", "US/", "Canada/", "Indian/", "Pacific/", *(f"{name}/" for name in _REGIONS))
#: How each place's time is named, and the hours from UTC that the name strictly means.
_SPOKEN: dict[str, dict[str, int | None]] = {
    "America/New_York": {"eastern": None, "et": None, "est": -5, "edt": -4},
    "America/Chicago": {"central": None, "ct": None, "cst": -6, "cdt": -5},
    "America/Denver": {"mountain": None, "mt": None, "mst": -7, "mdt": -6},
    "America/Los_Angeles": {"pacific": None, "pt": None, "pst": -8, "pdt": -7},
    "America/Halifax": {"atlantic": None, "ast": -4, "adt": -3},
    "Europe/London": {"uk": None, "gmt": 0, "bst": 1},
    "Europe/Paris": {"cet": 1, "cest": 2},
    "Australia/Sydney": {"aest": 10, "aedt": 11},
    "Pacific/Auckland": {"nzst": 12, "nzdt": 13},
    "UTC": {"utc": None},
}
SPOKEN = {name: (place, hours) for place in _SPOKEN for name, hours in _SPOKEN[place].items()}
#: A menu's worth, with the places where Euchre is played first.
COMMON = {
    "America/New_York": "Eastern: New York, Detroit, Toronto",
    "America/Chicago": "Central: Chicago, Winnipeg",
    "America/Denver": "Mountain: Denver, Calgary",
    "America/Los_Angeles": "Pacific: Los Angeles, Seattle",
    "America/Phoenix": "Arizona",
    "America/Regina": "Saskatchewan",
    "America/Halifax": "Atlantic: Halifax",
    "America/St_Johns": "Newfoundland",
    "America/Anchorage": "Alaska",
    "Pacific/Honolulu": "Hawaii",
    "Europe/London": "Britain and Ireland",
    "Europe/Paris": "Central Europe",
    "Europe/Athens": "Eastern Europe",
    "Africa/Johannesburg": "South Africa",
    "Asia/Kolkata": "India",
    "Asia/Tokyo": "Japan and Korea",
    "Australia/Perth": "Perth, Singapore",
    "Australia/Adelaide": "Adelaide",
    "Australia/Brisbane": "Brisbane",
    "Australia/Sydney": "Sydney, Melbourne",
    "Pacific/Auckland": "New Zealand",
    "UTC": "UTC",
}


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
        raise Refusal(f"That could be {' or '.join(exact)}. Choose one.")
    raise Refusal(
        "I do not know that time zone. Type a big city that keeps your time, such as "
        "Chicago or London, and choose it from the list."
    )
