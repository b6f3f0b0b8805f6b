"""A server's settings and presets, for those who manage it."""

import zlib
from collections.abc import Mapping, Sequence

from bot.chat.widgets import editor, parts
from bot.chat.widgets.parts import (
    GOLD,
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
STRANDED = "⚠️ **No game can start:** every channel that was allowed has been deleted."


def _preset_menu(custom_id: str, placeholder: str, presets: Mapping[str, Rules]) -> parts.Part:
    options = [option(name, name, words.rules_line(rules)) for name, rules in presets.items()]
    return menu(custom_id, placeholder, options)


def settings_screen(
    settings: GuildSettings,
    presets: Mapping[str, Rules],
    channels: Sequence[int],
    role: int | None,
    daily: int | None,
) -> Screen:
    """`channels`, `role` and `daily` are those of the settings that still exist."""
    paces = [option("Computers' pace: the usual", HOSTS_PACE, chosen=settings.pace is None)] + [
        option(
            f"Computers' pace: {name.lower()} ({pace:g} s)", str(pace), chosen=pace == settings.pace
        )
        for name, pace in PACES.items()
    ]
    preset, stranded = settings.default_preset(presets), settings.channels and not channels
    may, switch = ("may", "off") if settings.guests else ("may not", "on")
    named = f" ({safe(preset)})" if preset else ""
    return Screen(
        [
            box(
                text("### Euchre settings", "-# Each change is saved at once, for new games."),
                text(f"Default rules: **{words.rules_line(settings.rules)}**{named}"),
                _preset_menu("set:rules", "Choose the default rules", presets),
                row(
                    button("Edit rules and presets", f"presets:{editor.pack_rules(settings.rules)}")
                ),
                editor.timer_menu("set:timer", settings.timer),
                menu("set:pace", "Pace", paces),
                text(STRANDED if stranded else "Games may run in these channels or categories:"),
                picker(
                    parts.CHANNEL_MENU,
                    "set:channels",
                    "Choose channels" if stranded else "Anywhere",
                    channels,
                    most=25,
                ),
                row(button("Allow games anywhere", "set:anywhere")) if settings.channels else None,
                text("Besides Manage Events, this role may run nights and leagues:"),
                picker(parts.ROLE_MENU, "set:role", "No role", [role] if role else []),
                text(f"Hosts **{may}** invite people without Discord."),
                row(
                    button(f"Switch guests {switch}", f"set:guests-{switch}"),
                    button("Admit guests", "guests:0"),
                ),
                text("The daily deal's winner is posted here:"),
                picker(
                    parts.CHANNEL_MENU,
                    "set:daily",
                    "Nowhere",
                    [daily] if daily else [],
                    text_only=True,
                ),
                text(
                    f"Time zone: **{safe(settings.time_zone)}**",
                    "-# To change it: `/euchre-admin settings time_zone:`. Repeating nights and "
                    "leagues then keep their hour on the new clock. A single night stays put.",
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
                text(
                    "### Presets",
                    "Choose rules, then save them under a name or make them the default.",
                    f"-# This server's own: {saved}",
                    news,
                ),
                *editor.editor_parts(draft, presets, f"preset-edit:{packed}"),
                row(
                    button("Save as…", f"preset-name:{packed}", Style.PRIMARY),
                    button("Make default", f"preset-default:{packed}"),
                ),
                _preset_menu(f"preset-delete:{packed}", "Delete a preset", own) if own else None,
                row(button("Back to settings", "set:back")),
            )
        ]
    )


def preset_key(name: str) -> str:
    """Stands for the name in a custom_id, which has no room for it and none for a colon."""
    return f"{zlib.crc32(name.encode()):08x}"


def _confirm(lines: Sequence[str | None], verb: str, custom_id: str, draft: str) -> Screen:
    answers = row(button(verb, custom_id, Style.DANGER), button("Cancel", f"presets:{draft}"))
    return Screen([box(text(*lines), answers, colour=GOLD)])


def confirm_replacing(name: str, old: Rules, draft: str, is_default: bool) -> Screen:
    lines = (
        f"### Replace {safe(name)}?",
        f"Now: {words.rules_line(old)}",
        f"New: **{words.rules_line(editor.unpack_rules(draft))}**",
        "It is the default, so new games will follow the change." if is_default else None,
    )
    return _confirm(lines, "Replace it", f"preset-replace:{draft}:{preset_key(name)}", draft)


def confirm_deleting(name: str, rules: Rules, draft: str, is_default: bool) -> Screen:
    kept = "It is the default. New games keep these rules until you choose others."
    lines = f"### Delete {safe(name)}?", words.rules_line(rules), kept if is_default else None
    return _confirm(lines, "Delete it", f"preset-drop:{draft}:{preset_key(name)}", draft)
