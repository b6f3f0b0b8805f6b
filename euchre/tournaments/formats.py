"""The kinds of night, and the rules that their tables play."""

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
    DUPLICATE_PAIRS = "duplicate pairs"
    KNOCKOUT = "knockout"

    @property
    def same_deals(self) -> bool:
        return self in (Format.DUPLICATE, Format.DUPLICATE_PAIRS)

    @property
    def fixed_pairs(self) -> bool:
        return self not in (Format.PROGRESSIVE, Format.DUPLICATE)


_EVERY_NIGHT: dict[str, Value] = {"game": "euchre", "players": 4, "mercy": 0, "win_by_two": False}
_TO_A_TARGET: dict[str, Value] = {"game": "euchre", "players": 4}
#: A redeal at one table would put it out of step with the others.
_DUPLICATE: dict[str, Value] = {"farmers_hand": False, "ace_no_face": False}


def _required(format: Format) -> dict[str, Value]:
    if format is Format.KNOCKOUT:
        return _TO_A_TARGET
    return _EVERY_NIGHT | _DUPLICATE if format.same_deals else _EVERY_NIGHT


def rules_from_preset(format: Format, preset: Rules) -> Rules:
    """Raises `RulesError` if the preset does not suit. One with fixed hands keeps their number."""
    unfit = [OPTIONS[key].title for key, value in _required(format).items() if preset[key] != value]
    if unfit and format is Format.KNOCKOUT:
        raise RulesError("Knockouts and leagues play four-player Euchre, and that preset does not.")
    if unfit:
        redeals = ", and without redeals" if format.same_deals else ""
        raise RulesError(
            f"A {format} night cannot use that preset, because of: {', '.join(unfit)}. "
            f"It plays four-player Euchre, without mercy or win by two{redeals}."
        )
    rules = rules_from_house(format, preset)
    return rules.with_options({"hands": preset.hands or HANDS}) if rules.hands else rules


def rules_from_house(format: Format, house: Rules) -> Rules:
    """A round's rules, with as many of the house rules as suit the night."""
    if format is Format.KNOCKOUT:
        return house.adapted(_required(format) | {"hands": 0})
    round_: dict[str, Value] = {"hands": HANDS, "stick_the_dealer": True, "target": Rules().target}
    return house.adapted(_required(format) | round_)


def overridden(asked: Rules, played: Rules) -> tuple[str, ...]:
    """How the rules that will be played differ from those that were asked for, in words."""

    def length(rules: Rules) -> str:
        return f"{rules.hands} hands" if rules.hands else f"a game to {rules.target}"

    said = [f"{length(played)} instead of {length(asked)}"] * (length(played) != length(asked))
    for key, option in OPTIONS.items():
        if key not in ("hands", "target") and (value := played[key]) != asked[key]:
            state = "on" if value is True else value or "off"
            said.append(f"{option.title.lower()} {state}")
    return tuple(said)
