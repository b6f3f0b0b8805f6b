"""The three kinds of night, and the rules that their tables play."""

from enum import StrEnum

from euchre.errors import RulesError
from euchre.options import OPTIONS, Value
from euchre.rules import Rules

FEWEST_ROUNDS, MOST_ROUNDS = 3, 12
HANDS = 8


class Format(StrEnum):
    PROGRESSIVE = "progressive"
    DUPLICATE = "duplicate"
    TEAMS = "teams"


_EVERY_NIGHT: dict[str, Value] = {"game": "euchre", "players": 4, "mercy": 0, "win_by_two": False}
#: A redeal at one table would put it out of step with the others.
_DUPLICATE: dict[str, Value] = {"farmers_hand": False, "ace_no_face": False}


def _required(format: Format) -> dict[str, Value]:
    return _EVERY_NIGHT | _DUPLICATE if format is Format.DUPLICATE else _EVERY_NIGHT


def rules_from_preset(format: Format, preset: Rules) -> Rules:
    """Raises `RulesError` if the preset does not suit. One with fixed hands keeps their number."""
    unfit = [OPTIONS[key].title for key, value in _required(format).items() if preset[key] != value]
    if unfit:
        redeals = ", and without redeals" if format is Format.DUPLICATE else ""
        raise RulesError(
            f"A {format} night cannot use that preset, because of: {', '.join(unfit)}. "
            f"It plays four-player Euchre, without mercy or win by two{redeals}."
        )
    return rules_from_house(format, preset).with_options({"hands": preset.hands or HANDS})


def rules_from_house(format: Format, house: Rules) -> Rules:
    """A round's rules, with as many of the house rules as suit the night."""
    round_: dict[str, Value] = {"hands": HANDS, "stick_the_dealer": True, "target": Rules().target}
    return house.adapted(_required(format) | round_)
