"""Turns a request for a game into a table, under its server's settings."""

from collections.abc import Mapping

import discord

from bot.chat.delivery import replies
from bot.chat.delivery.permissions import missing_permissions
from bot.chat.delivery.replies import Interaction
from bot.chat.routing.cog import channel_of, guild_of, person_of
from bot.chat.screens.common.editor import find_preset
from bot.chat.screens.table import prompts
from bot.core.refusal import Refusal
from bot.tables import lobby
from bot.tables.manager import ChannelBusy
from bot.tables.table import Seat, Setup, Table
from db.settings import all_presets, guild_settings
from euchre.levels import Level
from euchre.options import Value
from euchre.results import Result
from euchre.rules import Rules


async def requested_rules(
    interaction: Interaction, preset: str | None, options: Mapping[str, Value | None]
) -> Rules:
    """A named preset must allow the options. The server's default gives way to them."""
    db, guild_id = interaction.client.db, guild_of(interaction)
    given = {key: value for key, value in options.items() if value is not None}
    if "target" in given:
        given["hands"] = 0
    if preset is not None:
        return find_preset(await all_presets(db, guild_id), preset).with_options(given)
    return (await guild_settings(db, guild_id)).rules.adapted(given)


async def new_table(interaction: Interaction, rules: Rules, level: Level) -> Table:
    """An empty lobby for this channel, with the caller as its host."""
    bot, channel = interaction.client, interaction.channel
    settings = await guild_settings(bot.db, guild_of(interaction))
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    if not settings.allows(channel_of(interaction), parent_id):
        places = " ".join(f"<#{channel_id}>" for channel_id in settings.channels)
        raise Refusal(f"In this server, Euchre is played in {places}.")
    if missing := missing_permissions(interaction):
        raise Refusal(f"I cannot host a game here without {missing}. A moderator can allow that.")
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refusal("This thread is locked, so I cannot host a game in it.")
    pace = bot.settings.pace if settings.pace is None else settings.pace
    return Table.new(
        Setup(
            guild_of(interaction),
            channel_of(interaction),
            rules,
            (Seat(level=level),) * rules.players,
            host_id=interaction.user.id,
            timer=settings.timer,
            pace=pace,
        )
    )


async def open_table(interaction: Interaction, table: Table) -> None:
    presenter = interaction.client.presenter
    try:
        await presenter.open(interaction, table)
    except ChannelBusy as busy:
        url = presenter.link(busy.table)
        await replies.send(interaction, prompts.channel_busy(busy.table, url, interaction.user.id))


async def rematch(interaction: Interaction, last: Result, timer: int) -> None:
    """The same rules, timer, computers and sides. Each person presses for their own seat."""
    bot, person, rules = interaction.client, person_of(interaction.user), last.game.rules
    seat = next((p.seat for p in last.participants if p.user_id == person.id), None)
    if seat is None:
        raise Refusal("A rematch is for those who played. `/euchre start` opens a new game.")
    if waiting := bot.tables.in_channel(channel_of(interaction)):
        await bot.presenter.answer(interaction, waiting, lambda t: lobby.rejoin(t, person, seat))
        return
    table = (await new_table(interaction, rules, Level.EXPERT)).set(timer=timer)
    if last.practice:
        table = lobby.for_practice(table)
    for p in last.participants:
        table = table.set_seat(p.seat, level=p.level) if p.level else table
    table = table.set_seat(seat, person=person)
    alone = all(p.level or p.user_id == person.id for p in last.participants)
    await open_table(interaction, lobby.start(table) if alone else table)
