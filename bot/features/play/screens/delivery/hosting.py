"""Turns a request for a game into a table, under its server's settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import discord
from discord.app_commands import Choice

from bot.chat.allowed_channels import require_allowed_channel
from bot.chat.delivery.interactions import Interaction, actor_of, guild_of
from bot.chat.delivery.permissions import missing_permissions
from bot.chat.delivery.replies import Replies
from bot.core.refusal import Refusal
from bot.features.play.rematches import Rematches
from bot.features.play.screens.delivery.obstacles import not_a_member
from bot.features.play.screens.delivery.overflow import Overflow
from bot.features.play.screens.delivery.presenter import Presenter
from bot.features.play.screens.elsewhere import where_note
from bot.tables.commands import NewTable
from bot.tables.refusals import ChannelBusy
from bot.text.rule_menus import find_preset
from bot.text.rules import left_out
from bot.text.words import listed
from db.connection import Reader
from db.settings import GuildSettings, all_presets, guild_settings
from euchre.ai.levels import Level
from euchre.options import Value
from euchre.rules import Rules


async def presets_matching(db: Reader, interaction: Interaction, typed: str) -> list[Choice[str]]:
    presets = await all_presets(db, guild_of(interaction))
    matching = [name for name in presets if typed.casefold() in name.casefold()]
    return [Choice(name=name, value=name) for name in matching[:25]]


class Requested(NamedTuple):
    rules: Rules
    #: In words, the server's usual rules that gave way.
    left_out: Sequence[str] = ()


class Hosting:
    def __init__(
        self,
        db: Reader,
        presenter: Presenter,
        overflow: Overflow,
        rematches: Rematches,
        replies: Replies,
        pace: float,
    ) -> None:
        self._db, self._presenter, self._rematches = db, presenter, rematches
        self._overflow, self._replies, self._pace = overflow, replies, pace

    async def requested_rules(
        self, interaction: Interaction, preset: str | None, options: Mapping[str, Value | None]
    ) -> Requested:
        """A named preset must allow the options. The server's default gives way to them."""
        guild_id = guild_of(interaction)
        given = {key: value for key, value in options.items() if value is not None}
        if "target" in given:
            given["hands"] = 0
        if preset is not None:
            named = find_preset(await all_presets(self._db, guild_id), preset)
            return Requested(named.with_options(given))
        usual = (await guild_settings(self._db, guild_id)).rules
        rules = usual.adapted(given)
        return Requested(rules, left_out(usual, rules, given))

    async def settings_here(self, interaction: Interaction) -> GuildSettings:
        """Refuses if this channel may not have a game."""
        channel = interaction.channel
        settings = await guild_settings(self._db, guild_of(interaction))
        require_allowed_channel(interaction, settings)
        if missing := missing_permissions(interaction):
            raise Refusal(
                *not_a_member(interaction)
                or ("I cannot host a game here without ", *missing, ". A moderator can allow that.")
            )
        if isinstance(channel, discord.Thread) and channel.locked:
            raise Refusal("This thread is locked, so I cannot host a game in it.")
        return settings

    async def new_table(self, interaction: Interaction, rules: Rules, level: Level) -> NewTable:
        settings = await self.settings_here(interaction)
        pace = settings.pace_or(self._pace)
        return NewTable(rules, (level,) * rules.players, settings.timer, pace)

    async def open(
        self, interaction: Interaction, wanted: NewTable, without: Sequence[str] = ()
    ) -> None:
        try:
            await self._open_here(interaction, wanted)
        except ChannelBusy as busy:
            if not await self._overflow.open(interaction, wanted, busy.table_id):
                return
        if without:
            said = f"-# To fit what you chose, I left out this server's default: {listed(without)}."
            await self._replies.say(interaction, said)

    async def _open_here(self, interaction: Interaction, wanted: NewTable) -> None:
        await self._presenter.open(interaction, wanted)
        await self._overflow.opened_in_place(interaction)

    async def rematch(self, interaction: Interaction, game_id: int, timer: int) -> None:
        ask = partial(self._rematches.ask, actor_of(interaction), game_id, timer)
        if isinstance(found := await ask(), NewTable):
            usual = await self.new_table(interaction, found.rules, Level.EXPERT)
            wanted = replace(found, pace=usual.pace)
            try:
                return await self._open_here(interaction, wanted)
            except ChannelBusy as busy:  # Perhaps with the rematch: another pressed just before.
                if isinstance(found := await ask(), NewTable):
                    await self._overflow.open(interaction, wanted, busy.table_id)
                    return None
        note = where_note(found, interaction.channel_id, self._presenter.link(found))
        await self._presenter.answer(interaction, found.id, note=note)
        return None
