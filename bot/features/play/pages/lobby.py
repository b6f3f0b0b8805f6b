"""The lobby on the page: what it shows, and what a choice in its rules editor means."""

from collections.abc import Mapping

from bot.core.refusal import Refusal
from bot.features.play.pages import frames, messages
from bot.tables import commands
from bot.tables.offers import Offer
from bot.tables.projection import Projection
from bot.text import words
from bot.text.rule_menus import LEVELS, Field, Item, Menu, edited, preset_menu, rule_menus, timers
from bot.text.rules import clash_words, rule_words
from euchre.errors import RulesClash
from euchre.options import OPTIONS
from euchre.rules import Rules

_LEVELS = [Item(level.capitalize(), level, about) for level, about in LEVELS.items()]
#: The game's title, its length and its seats already say these.
_EVIDENT = ("game", "players", "target", "hands")


def _menus(table: Projection) -> list[Menu]:
    return [timers(table.timer), *rule_menus(table.rules)]


def lobby_part(table: Projection) -> frames.Lobby:
    rules, hosts = table.rules, Offer.RULES in table.allowed
    in_force = [(words.rules_line(rules).partition(" · ")[0], words.timer_words(table.timer))]
    in_force += [
        (rule_words(key, value), OPTIONS[key].summary)
        for key, value in rules.changes().items()
        if key not in _EVIDENT
    ]
    welcome = table.seat is not None or Offer.JOIN in table.allowed
    chairs = [
        frames.Chair(
            host=seat.person is not None and seat.person.id == table.host_id,
            level=None if seat.person else seat.level,
            may_sit=welcome and not seat.person and (not seat.kept_for or index == table.kept_seat),
        )
        for index, seat in enumerate(table.seats)
    ]
    return frames.Lobby(in_force, chairs, _menus(table) if hosts else [], _LEVELS * hosts)


def edit_command(
    table: Projection, edit: messages.Edit, presets: Mapping[str, Rules]
) -> commands.SetRules | commands.SetTimer:
    menu = next((m for m in (preset_menu(presets), *_menus(table)) if m.field is edit.field), None)
    offered = menu and set(edit.values) <= {item.value for item in menu.items}
    if not (menu and offered and (menu.many or len(edit.values) == 1)):
        raise Refusal("That choice is not offered with these rules.")
    if edit.field is Field.TIMER:
        return commands.SetTimer(int(edit.values[0]))
    try:
        return commands.SetRules(edited(table.rules, edit.field, edit.values, presets))
    except RulesClash as clash:
        raise Refusal(clash_words(clash)) from None
