"""What an organiser types to set a night or a league up: where, by which rules, and when."""

from collections.abc import Mapping

import discord
from discord.app_commands import Choice

from bot.chat.allowed_channels import require_allowed_channel
from bot.chat.delivery.interactions import Interaction, chosen, guild_of, typed_in
from bot.chat.delivery.permissions import missing_for_threads
from bot.chat.widgets.parts import Screen
from bot.core import times
from bot.core.refusal import Refusal
from bot.core.wording import Typed, series
from bot.core.zones import find as find_zone
from bot.gathering.screens import asking
from bot.gathering.zones import ServerZones
from db.connection import Reader
from db.settings import GuildSettings, guild_settings
from euchre.rules import Rules
from euchre.tournaments.formats import Format, overridden, rules_from_house, rules_from_preset
from euchre.tournaments.sheets import MOST_POINTS


def require_threads(interaction: Interaction, what: str, private: bool = False) -> None:
    if missing := missing_for_threads(interaction.app_permissions, private):
        raise Refusal(f"For a {what} I need ", *missing, " in this channel.")


def require_venue(
    interaction: Interaction,
    settings: GuildSettings,
    what: str,
    private: bool = False,
    threads: bool = True,
) -> None:
    if getattr(interaction.channel, "type", None) is not discord.ChannelType.text:
        why = ": its tables are threads there" * threads
        raise Refusal(f"Start a {what} in an ordinary text channel{why}.")
    require_allowed_channel(interaction, settings)
    if threads:
        require_threads(interaction, what, private)


def named_preset(presets: Mapping[str, Rules], wanted: str) -> str:
    for name in presets:
        if name.casefold() == wanted.strip().casefold():
            return name
    known = series([Typed(name) for name in presets])
    raise Refusal("There is no preset called ", Typed(wanted[:40]), ". There are ", *known, ".")


def rules_for(format: Format, house: Rules, preset: Rules | None) -> tuple[Rules, tuple[str, ...]]:
    """And how they differ from what was chosen. The standard rules are nobody's choice."""
    if preset is not None:
        rules = rules_from_preset(format, preset)
        return rules, overridden(preset, rules)
    rules = rules_from_house(format, house)
    return rules, overridden(house, rules) if house != Rules() else ()


async def times_matching(
    db: Reader, interaction: Interaction, typed: str, now: float
) -> list[Choice[str]]:
    """Shows how a time is being read while it is typed."""
    settings = await guild_settings(db, guild_of(interaction))
    if not settings.knows_zone:
        return []  # It would be a guess, and once picked it could not be told from a choice.
    try:
        meant, every = times.meanings(typed, now, settings.zone), times.repeats(typed)
    except Refusal:
        return []
    again = f", {times.REPEATS[every]}" if every else ""
    return [
        Choice(name=times.spelled(at, settings.zone) + again, value=f"<t:{int(at)}>{again}")
        for at in meant
    ]


async def zone_answered(db: Reader, zones: ServerZones, interaction: Interaction) -> str:
    """Take the answer to `asking.which_zone`, and return the time that was typed before it.

    An organiser may give a server its first zone. Changing it takes Manage Server.
    """
    name, _, typed = chosen(interaction)[0].partition(" ")
    if not (await guild_settings(db, guild_of(interaction))).knows_zone:
        await zones.set(guild_of(interaction), find_zone(name))
    return typed


async def time_meant(
    db: Reader,
    interaction: Interaction,
    typed: str,
    now: float,
    answers: tuple[str, str],
    *,
    repeats: bool = False,
    day: float | None = None,
) -> int | Screen:
    """The moment, or else a question. `answers` are the ids that take a zone, and a moment."""
    settings = await guild_settings(db, guild_of(interaction))
    if not settings.knows_zone and (repeats or times.needs_zone(typed)):
        return asking.which_zone(answers[0], typed, now)
    meant = times.meanings(typed, now, settings.zone, day)
    if len(meant) == 1:
        return int(meant[0])
    return asking.which_time(meant, settings.zone, lambda at: f"{answers[1]}:{at}")


def zone_note(settings: GuildSettings) -> str:
    return f"-# Times are read in {settings.time_zone}. `/euchre-admin settings` changes the zone."


def number_in(interaction: Interaction, field: str, what: str, lowest: int, highest: int) -> int:
    typed = typed_in(interaction, field)
    if not (typed.isdecimal() and lowest <= int(typed) <= highest):
        raise Refusal(
            f"{what} must be a whole number from {lowest} to {highest}. Nothing was changed."
        )
    return int(typed)


def score_in(interaction: Interaction, what: str, most: int = MOST_POINTS) -> tuple[int, int]:
    a, b = (number_in(interaction, f"side{n}", what, 0, most) for n in (0, 1))
    return a, b
