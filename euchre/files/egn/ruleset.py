"""EGN's `ruleset`, to and from our rules."""

import json
from typing import Any

from euchre.errors import RulesError, quote, saved_as_text
from euchre.files.egn.notation import expect
from euchre.rules import Rules
from euchre.scoring import EUCHRE_POINTS

_SWITCHES = {
    "std": "stick_the_dealer",
    "canadian": "canadian_loner",
    "defend_alone": "defend_alone",
    "farmers": "farmers_hand",
    "go_under": "going_under",
    "joker": "benny",
    "allow_no_trump": "no_trump",
    "partners_best": "partners_best",
}
#: Each with our key, and our value for each of EGN's.
_CHOICES: dict[str, tuple[str, dict[Any, Any]]] = {
    "min_rank": ("deck", {9: 24, 7: 32}),
    "num_players": ("players", {2: 2, 3: 3, 4: 4, 6: 6}),
    "loner_lead": ("loner_lead", {"LEFT_OF_DEALER": "dealer", "LEFT_OF_LONER": "loner"}),
}
#: Options that we lack, with the value that leaves each one off.
_LACKED = {
    "fast_break": False,
    "four_trick_tokens": False,
    "loner_euchred_score": EUCHRE_POINTS,
}
_LIMITS = {"winning_score": "target", "num_deals": "hands", "max_deals": "hands"}
_LONE_MARCH = "loner_march_score"
#: Our options for which EGN has no key.
UNNAMED = (
    "mercy",
    "win_by_two",
    "natural_trump",
    "ace_no_face",
    "alone_must_take_five",
    "super_euchre",
    "low_no_trump",
)


def _lacked(key: str, value: object) -> RulesError:
    if cause := saved_as_text(value):
        return RulesError(f"The EGN option {key} cannot be read.{cause}")
    shown = json.dumps(value) if isinstance(value, bool) else quote(value)
    return RulesError(f"This bot does not play the EGN option {key} = {shown}.")


def read_rules(ruleset: dict[str, Any]) -> Rules:
    """`hands` is EGN's number of deals, which counts those that were thrown in."""
    options: dict[str, Any] = {"stick_the_dealer": True}
    for key, value in ruleset.items():
        if key in _SWITCHES:
            options[_SWITCHES[key]] = expect(value, bool, key)
        elif key in _CHOICES:
            ours, values = _CHOICES[key]
            if type(value) not in (int, str) or value not in values:
                raise _lacked(key, value)
            options[ours] = values[value]
        elif key in _LIMITS:
            if not 0 <= expect(value, int, key) <= 99:
                raise _lacked(key, value)
            options |= {_LIMITS[key]: value} if value else {}
        elif key in _LACKED:
            if value != _LACKED[key]:
                raise _lacked(key, value)
        elif key != _LONE_MARCH:
            raise RulesError(f"Unknown EGN option {quote(key)}.")
    if "target" in options and "hands" in options:
        raise RulesError("A ruleset may have winning_score or num_deals, but not both.")
    if ruleset.get("winning_score") == 0 and "hands" not in options:
        raise RulesError("With winning_score = 0, the ruleset needs num_deals.")
    rules = Rules.of(options)
    if rules.allows_loners and ruleset.get(_LONE_MARCH) not in (None, rules.size.lone_march):
        raise _lacked(_LONE_MARCH, ruleset[_LONE_MARCH])
    return rules


def write_rules(rules: Rules, thrown_in: int) -> dict[str, Any]:
    ruleset: dict[str, Any] = {key: rules[ours] for key, ours in _SWITCHES.items()}
    for key, (ours, values) in _CHOICES.items():
        ruleset[key] = next(theirs for theirs, value in values.items() if value == rules[ours])
    if rules.allows_loners:
        ruleset[_LONE_MARCH] = rules.size.lone_march
    if rules.hands:
        return ruleset | {"num_deals": rules.hands + thrown_in}
    return ruleset | {"winning_score": rules.target}
