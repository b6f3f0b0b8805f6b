"""Turns a request for a game into a table, under its server's settings."""

from collections.abc import Mapping
from dataclasses import replace

import discord
from discord.app_commands import Choice

from bot.chat.delivery.interactions import Interaction, channel_of, guild_of
from bot.chat.delivery.permissions import missing_permissions
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.replies import Replies
from bot.chat.screens.common.editor import find_preset
from bot.chat.screens.table import prompts
from bot.core.refusal import Refusal
from bot.tables.commands import NewTable, Rejoin
from bot.tables.manager import TableManager
from bot.tables.refusals import ChannelBusy
from bot.tables.setup import Person
from db.connection import Reader
from db.settings import all_presets, guild_settings
from euchre.levels import Level
from euchre.options import Value
from euchre.results import Result
from euchre.rules import Rules


async def presets_matching(db: Reader, interaction: Interaction, typed: str) -> list[Choice[str]]:
    presets = await all_presets(db, guild_of(interaction))
    matching = [name for name in presets if typed.casefold() in name.casefold()]
    return [Choice(name=name, value=name) for name in matching[:25]]


class Hosting:
    def __init__(
        self, db: Reader, tables: TableManager, presenter: Presenter, replies: Replies, pace: float
    ) -> None:
        self._db, self._tables, self._presenter = db, tables, presenter
        self._replies, self._pace = replies, pace

    async def requested_rules(
        self, interaction: Interaction, preset: str | None, options: Mapping[str, Value | None]
    ) -> Rules:
        """A named preset must allow the options. The server's default gives way to them."""
        guild_id = guild_of(interaction)
        given = {key: value for key, value in options.items() if value is not None}
        if "target" in given:
            given["hands"] = 0
        if preset is not None:
            return find_preset(await all_presets(self._db, guild_id), preset).with_options(given)
        return (await guild_settings(self._db, guild_id)).rules.adapted(given)

    async def new_table(self, interaction: Interaction, rules: Rules, level: Level) -> NewTable:
        """A lobby for this channel, if it may have one."""
        channel = interaction.channel
        settings = await guild_settings(self._db, guild_of(interaction))
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        if not settings.allows(channel_of(interaction), parent_id):
            places = " ".join(f"<#{channel_id}>" for channel_id in settings.channels)
            raise Refusal(f"In this server, Euchre is played in {places}.")
        if missing := missing_permissions(interaction):
            raise Refusal(
                f"I cannot host a game here without {missing}. A moderator can allow that."
            )
        if isinstance(channel, discord.Thread) and channel.locked:
            raise Refusal("This thread is locked, so I cannot host a game in it.")
        pace = self._pace if settings.pace is None else settings.pace
        return NewTable(rules, (level,) * rules.players, settings.timer, pace)

    async def open(self, interaction: Interaction, wanted: NewTable) -> None:
        try:
            await self._presenter.open(interaction, wanted)
        except ChannelBusy as busy:
            table = await self._presenter.table_for(interaction, busy.table_id)
            screen = prompts.channel_busy(table, self._presenter.link(table))
            await self._replies.send(interaction, screen)

    async def rematch(self, interaction: Interaction, last: Result, timer: int) -> None:
        """The same rules, timer, computers and sides. The others' seats are held for them."""
        user_id = interaction.user.id
        seat = next((p.seat for p in last.participants if p.user_id == user_id), None)
        if seat is None:
            raise Refusal("A rematch is for those who played. `/euchre start` opens a new game.")
        if waiting := self._tables.id_in_channel(channel_of(interaction)):
            await self._presenter.answer(interaction, waiting, Rejoin(seat))
            return
        usual = await self.new_table(interaction, last.game.rules, Level.EXPERT)
        levels = dict(enumerate(usual.levels)) | {
            p.seat: p.level for p in last.participants if p.level
        }
        wanted = replace(
            usual,
            levels=tuple(levels.values()),
            timer=timer,
            practice=last.practice,
            seat=seat,
            invited=tuple(
                (p.seat, Person(p.user_id, p.name))
                for p in last.participants
                if p.user_id and p.seat != seat and p.last_hand is None and not p.left
            ),
            start=all(p.level or p.user_id == user_id for p in last.participants),
        )
        await self.open(interaction, wanted)
