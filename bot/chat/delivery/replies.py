"""Answering a command or a click."""

from contextlib import suppress
from typing import TYPE_CHECKING, TypeAlias

import aiohttp
import discord

from bot.chat.delivery.payloads import deliver
from bot.chat.screens.common.parts import Screen, notice
from bot.core.throttle import PICTURES

if TYPE_CHECKING:
    from bot.app import EuchreBot

Interaction: TypeAlias = discord.Interaction["EuchreBot"]


def _may_attach(interaction: Interaction, screen: Screen) -> bool:
    if screen.uploads:
        interaction.client.throttle.spend(PICTURES, interaction.user.id)
    return interaction.app_permissions.attach_files


async def send(interaction: Interaction, screen: Screen, *, public: bool = False) -> None:
    """Answer with a new message, which only the caller sees unless it is `public`."""
    done = interaction.response.is_done()
    call = interaction.followup.send if done else interaction.response.send_message
    may_attach = _may_attach(interaction, screen)
    await deliver(call, screen, editing=False, may_attach=may_attach, ephemeral=not public)


async def update(interaction: Interaction, screen: Screen) -> None:
    """Redraw the message that was clicked, or the one that this interaction already sent."""
    done = interaction.response.is_done()
    call = interaction.edit_original_response if done else interaction.response.edit_message
    await deliver(call, screen, editing=True, may_attach=_may_attach(interaction, screen))


def clicked_privately(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


async def show(interaction: Interaction, screen: Screen) -> None:
    """Redraw a private message in place. From anywhere else, answer with a new private one."""
    await (update if clicked_privately(interaction) else send)(interaction, screen)


async def say(interaction: Interaction, *lines: str) -> None:
    await send(interaction, notice(*lines))


async def refuse(interaction: Interaction, reason: object) -> None:
    # If this cannot be delivered, there is nobody left to tell.
    with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
        await say(interaction, str(reason)[:1900])
