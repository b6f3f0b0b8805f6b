"""A server's settings and presets, for those who manage it."""

from collections.abc import Mapping

from bot.chat.screens.common import editor, parts
from bot.chat.screens.common.parts import (
    Screen,
    Style,
    box,
    button,
    menu,
    option,
    picker,
    row,
    safe,
    text,
)
from bot.text import words
from db.settings import GuildSettings
from euchre.rules import Rules

PACES = {"Instant": 0.0, "Quick": 0.6, "Normal": 1.2, "Relaxed": 2.0}
HOSTS_PACE = "host"


def _preset_menu(custom_id: str, placeholder: str, presets: Mapping[str, Rules]) -> parts.Part:
    options = [option(name, name, words.rules_line(rules)) for name, rules in presets.items()]
    return menu(custom_id, placeholder, options)


def settings_screen(settings: GuildSettings, presets: Mapping[str, Rules]) -> Screen:
    paces = [option("Pace: the bot's own", HOSTS_PACE, chosen=settings.pace is None)] + [
        option(f"Pace: {name.lower()} ({pace:g} s)", str(pace), chosen=pace == settings.pace)
        for name, pace in PACES.items()
    ]
    role = [settings.night_role] if settings.night_role else []
    return Screen(
        [
            box(
                text("### Euchre settings", "-# Each change is saved at once, for new games."),
                text(f"Default rules: **{words.rules_line(settings.rules)}**"),
                _preset_menu("set:rules", "Choose the default rules", presets),
                row(
                    button("Edit rules and presets", f"presets:{editor.pack_rules(settings.rules)}")
                ),
                editor.timer_menu("set:timer", settings.timer),
                menu("set:pace", "Pace", paces),
                text("Games may run in these channels and their threads:"),
                picker(parts.CHANNEL_MENU, "set:channels", "Anywhere", settings.channels, most=25),
                text("Besides Manage Events, this role may run nights:"),
                picker(parts.ROLE_MENU, "set:role", "No role", role),
                text(
                    f"Time zone: **{safe(settings.time_zone)}**",
                    "-# To change it: `/euchre-admin settings time_zone:`",
                ),
            )
        ]
    )


def presets_screen(
    draft: Rules, presets: Mapping[str, Rules], own: Mapping[str, Rules], news: str = ""
) -> Screen:
    packed = editor.pack_rules(draft)
    saved = ", ".join(map(safe, own)) or "none yet"
    return Screen(
        [
            box(
                text("### Presets", f"-# This server's own: {saved}", news),
                *editor.editor_parts(draft, presets, f"preset-edit:{packed}"),
                row(
                    button("Save as…", f"preset-name:{packed}", Style.PRIMARY),
                    button("Make default", f"preset-default:{packed}"),
                ),
                _preset_menu(f"preset-delete:{packed}", "Delete a preset", own) if own else None,
            )
        ]
    )
