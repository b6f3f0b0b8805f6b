"""Rules that do not go together, in the editor's words rather than a record's."""

from collections.abc import Collection

from euchre.errors import RulesClash
from euchre.forms import GAME_TYPES
from euchre.options import OPTIONS, Value
from euchre.rules import Rules

_NUMBERED = {
    "players": "{} players",
    "deck": "{} cards",
    "target": "a target of {}",
    "hands": "{} fixed hands",
    "mercy": "mercy at {}",
}


def rule_words(key: str, value: Value) -> str:
    if key == "game":
        return GAME_TYPES[str(value)].title
    return _NUMBERED.get(key, OPTIONS[key].title).format(value)


def clash_words(clash: RulesClash) -> str:
    rule, other = rule_words(*clash.rule), rule_words(*clash.other)
    if clash.other[1] is False:
        return f"{rule} needs {other} as well."
    if clash.rule[0] in _NUMBERED:
        rule = f"A game with {rule}"
    return f"{rule} is not allowed with {other}."


def left_out(usual: Rules, chosen: Rules, asked: Collection[str]) -> list[str]:
    """The `usual` rules that had to go, other than those that were `asked` to change."""
    lost = (key for key in usual.changes() if key not in asked and usual[key] != chosen[key])
    return [rule_words(key, usual[key]) for key in lost]
