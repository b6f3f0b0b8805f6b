"""The rules editor's menus as data, for both front ends. They offer only what is allowed."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from msgspec import Struct

from bot.core.refusal import Refusal
from bot.text.words import rules_line, timer_words
from euchre.ai.levels import Level
from euchre.cards import DOUBLE_DECK
from euchre.forms import GAME_TYPES
from euchre.options import OPTIONS, Option, Value
from euchre.rules import Rules

TIMERS = (0, 30, 60, 90, 180, 300)
LEVELS = {
    Level.BEGINNER: "Cautious, and makes mistakes.",
    Level.CLUB: "Plays by the book.",
    Level.EXPERT: "Thinks every move through.",
}


class Field(StrEnum):
    PRESET = "preset"
    FORM = "form"
    LENGTH = "length"
    HOUSE = "house"
    TIMER = "timer"


class Item(Struct, frozen=True):
    label: str
    value: str
    about: str = ""
    chosen: bool = False


class Menu(Struct, frozen=True):
    field: Field
    title: str
    items: list[Item]
    #: Any number may be chosen, and not just one.
    many: bool = False


def _house_rules() -> dict[str, Value]:
    """Each option that a menu shows as a switch, and its value when on."""
    choices = {key: list(o.offered or o.values) for key, o in OPTIONS.items()}
    return {key: values[1] for key, values in choices.items() if len(values) == 2}


def _switch_label(rule: Option, on: Value) -> str:
    return f"{rule.title}: {on}" if type(on) is int else rule.title


def _forms() -> dict[str, dict[str, Value]]:
    forms: dict[str, dict[str, Value]] = {}
    for game in GAME_TYPES:
        for players in OPTIONS["players"].values:
            if Rules.of({"game": game}).allows("players", players):
                forms[f"{game} {players}"] = {"game": game, "players": players}
        if Rules.of({"game": game}).allows("deck", DOUBLE_DECK):
            forms[f"{game} double"] = {"game": game, "players": 4, "deck": DOUBLE_DECK}
    return forms


def _is_form(rules: Rules, form: Mapping[str, Value]) -> bool:
    bare = Rules.of(form)
    return (bare.type, bare.players) == (rules.type, rules.players)


def _switches(rules: Rules) -> dict[str, Value]:
    """The double deck is a game of its own, so it has no switch."""
    return {key: on for key, on in _house_rules().items() if key != "deck" or rules.copies == 1}


def _in_form(rules: Rules, form: Mapping[str, Value]) -> Rules:
    if rules.copies > 1 and "deck" not in form:
        rules = rules.with_options({"deck": len(set(rules.pack))})
    return rules.adapted(form)


def _lengths(rules: Rules) -> list[Item]:
    targets = {*OPTIONS["target"].offered, rules.type.target, rules.target}
    hands = {*OPTIONS["hands"].offered, rules.hands} - {0}
    return [
        Item(f"To {n} points", f"target {n}", chosen=not rules.hands and n == rules.target)
        for n in sorted(targets)
    ] + [
        Item(f"{n} hands", f"hands {n}", OPTIONS["hands"].summary, chosen=n == rules.hands)
        for n in sorted(hands)
        if rules.allows("hands", n)
    ]


def rule_menus(rules: Rules) -> list[Menu]:
    changes = rules.changes()
    forms = [
        Item(
            f"{Rules.of(form).type.title}, {form['players']} players",
            value,
            chosen=_is_form(rules, form),
        )
        for value, form in _forms().items()
    ]
    switches = [
        Item(
            _switch_label(OPTIONS[key], changes.get(key, on)),
            key,
            OPTIONS[key].summary,
            chosen=key in changes,
        )
        for key, on in _switches(rules).items()
        if key in changes or (rules[key] != on and rules.allows(key, on))
    ]
    menus = [Menu(Field.FORM, "Game", forms), Menu(Field.LENGTH, "Length", _lengths(rules))]
    return menus + [Menu(Field.HOUSE, "House rules", switches, many=True)] * bool(switches)


def preset_menu(presets: Mapping[str, Rules]) -> Menu:
    named = [Item(name, name, rules_line(preset)) for name, preset in presets.items()]
    return Menu(Field.PRESET, "Start from a preset", named)


def timers(current: int) -> Menu:
    items = [Item(f"Timer: {timer_words(s)}", str(s), chosen=s == current) for s in TIMERS]
    return Menu(Field.TIMER, "Timer", items)


def find_preset(presets: Mapping[str, Rules], name: str) -> Rules:
    for known, rules in presets.items():
        if known.casefold() == name.strip().casefold():
            return rules
    raise Refusal("There is no preset of that name. Choose one from the list.")


def edited(
    rules: Rules, field: Field, values: Sequence[str], presets: Mapping[str, Rules]
) -> Rules:
    """The rules after a choice in one of the editor's menus."""
    if field is Field.PRESET:
        return find_preset(presets, values[0])
    if field is Field.FORM:
        return _in_form(rules, _forms()[values[0]])
    if field is Field.LENGTH:
        key, number = values[0].split()
        return rules.with_options({"hands": 0, key: int(number)})
    switches, changes = _house_rules(), rules.changes()
    kept = {key: value for key, value in changes.items() if key not in _switches(rules)}
    # A rule that rests on another goes off with it.
    rests_on = {
        key: {other for other, allowed in rules.needs_of(key).items() if allowed == (True,)}
        for key in values
    }
    wanted = [key for key in values if rests_on[key] <= set(values)]
    return Rules.of(kept | {key: changes.get(key, switches[key]) for key in wanted})
