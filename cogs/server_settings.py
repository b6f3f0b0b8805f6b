"""A server's settings and presets."""

from dataclasses import dataclass, replace
from typing import Any

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.allowed_channels import existing_channels
from bot.chat.delivery.interactions import (
    Interaction,
    chosen,
    guild_of,
    require_manage_server,
    typed_in,
)
from bot.chat.delivery.permissions import missing_to_post
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets import editor, forms
from bot.chat.widgets.parts import safe
from bot.core import zones
from bot.core.names import one_line
from bot.core.refusal import Refusal
from bot.core.wording import Channel, Typed
from bot.features.server.screens import settings as server
from bot.gathering.zones import ServerZones
from bot.text.rule_menus import Field, edited, find_preset
from db import settings as stored
from db.connection import Database
from euchre.options import PRESETS
from euchre.rules import Rules

LONGEST_NAME = 32


async def _suggest_zones(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=name) for name in zones.matching(typed)[:25]]


@dataclass(eq=False)
class ServerSettings(Cog):
    group = "euchre-admin"

    db: Database
    zones: ServerZones
    replies: Replies

    @Cog.listener()
    async def on_ready(self) -> None:
        await self.zones.catch_up()

    @app_commands.command(description="Default rules, timer, pace, time zone, and where to play")
    @app_commands.describe(time_zone="Set the server's time zone: type its nearest big city")
    @app_commands.autocomplete(time_zone=_suggest_zones)
    async def settings(self, interaction: Interaction, time_zone: str | None = None) -> None:
        if time_zone is not None:
            await self.zones.set(guild_of(interaction), zones.find(time_zone))
        await self._show_settings(interaction)

    async def _show_settings(self, interaction: Interaction) -> None:
        guild_id = guild_of(interaction)
        current = await stored.guild_settings(self.db, guild_id)
        presets = await stored.all_presets(self.db, guild_id)
        role = interaction.guild and interaction.guild.get_role(current.night_role or 0)
        channels = existing_channels(interaction, current)
        daily = interaction.guild and interaction.guild.get_channel(current.daily_channel or 0)
        screen = server.settings_screen(
            current, presets, channels, role.id if role else None, daily.id if daily else None
        )
        await self.replies.show(interaction, screen)

    async def _save(self, interaction: Interaction, **changes: Any) -> None:
        await stored.change_guild_settings(
            self.db, guild_of(interaction), lambda current: replace(current, **changes)
        )

    @on_click("set")
    async def change(self, interaction: Interaction, what: str) -> None:
        require_manage_server(interaction)
        values = chosen(interaction)
        match what:
            case "rules":
                presets = await stored.all_presets(self.db, guild_of(interaction))
                rules = find_preset(presets, values[0])
                await self._save(interaction, rules=rules, preset=values[0])
            case "timer":
                await self._save(interaction, timer=int(values[0]))
            case "pace":
                own = values[0] != server.HOSTS_PACE
                await self._save(interaction, pace=float(values[0]) if own else None)
            case "channels" | "anywhere":
                await self._save(interaction, channels=tuple(map(int, values)))
            case "daily":
                channel_id = int(values[0]) if values else None
                if channel_id and (missing := missing_to_post(interaction, channel_id)):
                    raise Refusal(
                        "I cannot post in ", Channel(channel_id), " without ", *missing, "."
                    )
                await self._save(interaction, daily_channel=channel_id)
            case "guests-on" | "guests-off":
                await self._save(interaction, guests=what == "guests-on")
            case "role":
                await self._save(interaction, night_role=int(values[0]) if values else None)
        await self._show_settings(interaction)

    @app_commands.command(description="Save this server's own house rules under a name")
    async def presets(self, interaction: Interaction) -> None:
        current = await stored.guild_settings(self.db, guild_of(interaction))
        await self._show_presets(interaction, editor.pack_rules(current.rules))

    @on_click("presets")
    async def open_presets(self, interaction: Interaction, draft: str) -> None:
        require_manage_server(interaction)
        await self._show_presets(interaction, draft)

    async def _show_presets(self, interaction: Interaction, draft: str, news: str = "") -> None:
        guild_id = guild_of(interaction)
        presets = await stored.all_presets(self.db, guild_id)
        own = {name: rules for name, rules in presets.items() if name not in PRESETS}
        screen = server.presets_screen(editor.unpack_rules(draft), presets, own, news)
        await self.replies.show(interaction, screen)

    @on_click("preset-edit")
    async def edit(self, interaction: Interaction, draft: str, field: Field) -> None:
        require_manage_server(interaction)
        presets = await stored.all_presets(self.db, guild_of(interaction))
        rules = edited(editor.unpack_rules(draft), field, chosen(interaction), presets)
        await self._show_presets(interaction, editor.pack_rules(rules))

    @on_click("preset-default")
    async def make_default(self, interaction: Interaction, draft: str) -> None:
        require_manage_server(interaction)
        await self._save(interaction, rules=editor.unpack_rules(draft))
        await self._show_presets(interaction, draft, "✅ New games start with these rules.")

    @on_click("preset-name")
    async def ask_name(self, interaction: Interaction, draft: str) -> None:
        require_manage_server(interaction)
        fields = {"name": ("Name", None)}
        form = forms.form("Save these rules", f"preset-save:{draft}", fields, LONGEST_NAME)
        await interaction.response.send_modal(form)

    @on_click("preset-save")
    async def save(self, interaction: Interaction, draft: str) -> None:
        require_manage_server(interaction)
        typed, guild_id = typed_in(interaction, "name"), guild_of(interaction)
        if not typed:
            raise Refusal("A preset needs a name.")
        name = one_line(typed)[:LONGEST_NAME]
        if name.casefold() in map(str.casefold, PRESETS):
            raise Refusal(Typed(name), " is a built-in preset. Choose another name.")
        own = await stored.own_presets(self.db, guild_id)
        old = next((one for one in own if one.casefold() == name.casefold()), None)
        if old is None and len(own) >= stored.MAX_PRESETS:
            raise Refusal(f"A server can keep {stored.MAX_PRESETS} presets. Delete one first.")
        if old is None or own[old] == editor.unpack_rules(draft):
            await self._store(interaction, draft, old or name)
        else:
            is_default = await self._is_default(interaction, old)
            asked = server.confirm_replacing(old, own[old], draft, is_default)
            await self.replies.show(interaction, asked)

    @on_click("preset-replace")
    async def save_over(self, interaction: Interaction, draft: str, key: str) -> None:
        name, _ = await self._own(interaction, key)
        await self._store(interaction, draft, name)

    async def _store(self, interaction: Interaction, draft: str, name: str) -> None:
        await stored.save_preset(self.db, guild_of(interaction), name, editor.unpack_rules(draft))
        follow = " New games follow it." * await self._is_default(interaction, name)
        await self._show_presets(interaction, draft, f"✅ Saved as **{safe(name)}**.{follow}")

    @on_click("preset-delete")
    async def ask_to_delete(self, interaction: Interaction, draft: str) -> None:
        name, rules = await self._own(interaction, server.preset_key(*chosen(interaction)))
        is_default = await self._is_default(interaction, name)
        asked = server.confirm_deleting(name, rules, draft, is_default)
        await self.replies.show(interaction, asked)

    @on_click("preset-drop")
    async def delete(self, interaction: Interaction, draft: str, key: str) -> None:
        name, _ = await self._own(interaction, key)
        await stored.delete_preset(self.db, guild_of(interaction), name)
        await self._show_presets(interaction, draft, f"Deleted **{safe(name)}**.")

    async def _own(self, interaction: Interaction, key: str) -> tuple[str, Rules]:
        require_manage_server(interaction)
        for name, rules in (await stored.own_presets(self.db, guild_of(interaction))).items():
            if server.preset_key(name) == key:
                return name, rules
        raise Refusal("That preset has been deleted.")

    async def _is_default(self, interaction: Interaction, name: str) -> bool:
        guild_id = guild_of(interaction)
        settings = await stored.guild_settings(self.db, guild_id)
        return settings.default_preset(await stored.all_presets(self.db, guild_id)) == name


async def setup(bot: EuchreBot) -> None:
    await bot.install(ServerSettings(bot.db, bot.zones, bot.replies))
