"""Servers' settings and presets, players' preferences, and the bot's own notes."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from zoneinfo import ZoneInfo

from db.connection import Database, Reader, Transaction
from euchre.options import PRESETS
from euchre.rules import Rules

MAX_PRESETS = 19  # With the built-in ones, a full menu of 25.


@dataclass(frozen=True, slots=True)
class GuildSettings:
    rules: Rules = field(default_factory=Rules)
    #: Seconds for a turn, or 0 for no timer.
    timer: int = 90
    #: None follows the host's EUCHRE_PACE.
    pace: float | None = None
    #: The channels and categories where games may run, with all inside them. Empty for anywhere.
    channels: tuple[int, ...] = ()
    #: A role that may run nights, besides Manage Events.
    night_role: int | None = None
    #: An IANA name. Days begin, and typed times are read, in this zone.
    time_zone: str = "UTC"
    #: The preset that `rules` were chosen from, if they were.
    preset: str | None = None
    #: Where each daily deal's winner is posted.
    daily_channel: int | None = None
    #: Somebody has set `time_zone`, even if to UTC.
    zone_chosen: bool = False
    #: The zone whose months the stored games are in. Empty while they are being moved.
    months_zone: str = "UTC"
    #: Hosts may invite people without Discord.
    guests: bool = True

    @property
    def knows_zone(self) -> bool:
        return self.zone_chosen or self.time_zone != "UTC"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def pace_or(self, hosts: float) -> float:
        return hosts if self.pace is None else self.pace

    def allows(self, channel_id: int, *within: int | None) -> bool:
        return not self.channels or any(one in self.channels for one in (channel_id, *within))

    def default_preset(self, presets: Mapping[str, Rules]) -> str | None:
        """The preset that new games follow: the one chosen, or else one with the same rules."""
        alike = [name for name, rules in presets.items() if rules == self.rules]
        if self.preset in alike:
            return self.preset
        own = [name for name in alike if name not in PRESETS and self.rules != Rules()]
        return next(iter(own + alike), None)


async def guild_settings(db: Reader, guild_id: int) -> GuildSettings:
    rows = await db.fetch("SELECT settings FROM guild_settings WHERE guild_id = ?", (guild_id,))
    if not rows:
        return GuildSettings()
    data = json.loads(rows[0][0])
    return GuildSettings(
        **data | {"rules": Rules.of(data["rules"]), "channels": tuple(data["channels"])}
    )


async def zone_of(db: Reader, guild_id: int) -> ZoneInfo:
    return (await guild_settings(db, guild_id)).zone


async def guilds_with_settings(db: Reader) -> list[int]:
    return [guild_id for (guild_id,) in await db.fetch("SELECT guild_id FROM guild_settings")]


async def change_guild_settings(
    db: Database, guild_id: int, change: Callable[[GuildSettings], GuildSettings]
) -> GuildSettings:
    async with db.transaction() as tx:
        new = change(await guild_settings(tx, guild_id))
        await _write_settings(tx, guild_id, new)
    return new


async def _write_settings(tx: Transaction, guild_id: int, new: GuildSettings) -> None:
    data = {key: getattr(new, key) for key in new.__slots__} | {"rules": new.rules.changes()}
    await tx.execute("REPLACE INTO guild_settings VALUES (?, ?)", (guild_id, json.dumps(data)))


async def own_presets(db: Reader, guild_id: int) -> dict[str, Rules]:
    rows = await db.fetch(
        "SELECT name, rules FROM presets WHERE guild_id = ? ORDER BY name", (guild_id,)
    )
    return {name: Rules.of(json.loads(rules)) for name, rules in rows}


async def all_presets(db: Reader, guild_id: int) -> dict[str, Rules]:
    built_in = {name: Rules.of(options) for name, options in PRESETS.items()}
    return built_in | await own_presets(db, guild_id)


async def save_preset(db: Database, guild_id: int, name: str, rules: Rules) -> None:
    """If it is the default, new games follow the change."""
    async with db.transaction() as tx:
        settings = await guild_settings(tx, guild_id)
        if settings.default_preset(await all_presets(tx, guild_id)) == name:
            await _write_settings(tx, guild_id, replace(settings, rules=rules, preset=name))
        await tx.execute(
            "REPLACE INTO presets VALUES (?, ?, ?)", (guild_id, name, json.dumps(rules.changes()))
        )


async def delete_preset(db: Database, guild_id: int, name: str) -> None:
    await db.execute("DELETE FROM presets WHERE guild_id = ? AND name = ?", (guild_id, name))


async def wants_pings(db: Reader, user_id: int) -> bool:
    return not await db.fetch("SELECT 1 FROM pings_off WHERE user_id = ?", (user_id,))


async def set_pings(db: Database, user_id: int, wanted: bool) -> None:
    on, off = "DELETE FROM pings_off WHERE user_id = ?", "REPLACE INTO pings_off VALUES (?)"
    await db.execute(on if wanted else off, (user_id,))


async def read_note(db: Reader, key: str) -> str | None:
    rows = await db.fetch("SELECT value FROM notes WHERE key = ?", (key,))
    return str(rows[0][0]) if rows else None


async def write_note(db: Database, key: str, value: str) -> None:
    await db.execute("REPLACE INTO notes VALUES (?, ?)", (key, value))
