"""The rules editor in Discord, for a lobby and for a server's presets."""

from collections.abc import Mapping

from bot.chat.widgets.parts import Part, menu, option, text
from bot.text import words
from bot.text.rule_menus import Menu, preset_menu, rule_menus, timers
from euchre.options import OPTIONS
from euchre.rules import Rules


def _drawn(custom_id: str, told: Menu) -> Part:
    options = [option(i.label, i.value, i.about, chosen=i.chosen) for i in told.items[:25]]
    return menu(custom_id, told.title, options, many=told.many)


def editor_parts(rules: Rules, presets: Mapping[str, Rules], prefix: str) -> list[Part]:
    """Each menu's id is `prefix`, a colon, and its `Field`."""
    menus = [_drawn(f"{prefix}:{m.field}", m) for m in (preset_menu(presets), *rule_menus(rules))]
    return [text(f"**{words.rules_line(rules)}**"), *menus]


def timer_menu(custom_id: str, current: int) -> Part:
    return _drawn(custom_id, timers(current))


def pack_rules(rules: Rules) -> str:
    """Rules in few enough characters to ride in a custom_id. New options must come last."""
    return ".".join(str(list(rule.values).index(rules[key])) for key, rule in OPTIONS.items())


def unpack_rules(packed: str) -> Rules:
    places = zip(OPTIONS.items(), map(int, packed.split(".")), strict=False)
    return Rules.of({key: list(rule.values)[place] for (key, rule), place in places})
