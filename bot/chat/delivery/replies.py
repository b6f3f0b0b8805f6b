"""Answering a command or a click."""

from contextlib import suppress
from functools import partial

import aiohttp
import discord

from bot.chat.delivery.interactions import Interaction, clicked_privately
from bot.chat.delivery.payloads import deliver
from bot.chat.private_api import Token
from bot.chat.widgets.parts import Screen, notice
from bot.core.refusal import Refusal
from bot.core.throttle import EXPORTS, PICTURES, Throttle
from bot.core.wording import Label

TOKEN_LIFE = 14 * 60
ANSWERED = "answered"


async def delete_reply(token: Token) -> None:
    # If it stays, its buttons still explain themselves.
    with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
        await token.delete_original_response()


class Replies:
    def __init__(self, throttle: Throttle) -> None:
        self._throttle = throttle

    async def post(self, interaction: Interaction, screen: Screen) -> int | None:
        """Answer in public. Uploads need an earlier answer. Returns the message's id."""
        if interaction.response.is_done():
            followup = partial(interaction.followup.send, wait=True)
            may_attach = self._may_attach(interaction, screen)
            return (await deliver(followup, screen, editing=False, may_attach=may_attach)).id
        return (await deliver(interaction.response.send_message, screen, editing=False)).message_id

    async def send(self, interaction: Interaction, screen: Screen, *, public: bool = False) -> None:
        """Answer with a new message, which only the caller sees unless it is `public`."""
        response, may_attach = interaction.response, self._may_attach(interaction, screen)
        if screen.uploads and may_attach and not response.is_done():
            # Drawing and uploading could outlast Discord's 3 seconds.
            await response.defer(ephemeral=not public, thinking=True)
            await deliver(interaction.edit_original_response, screen, editing=True)
        else:
            call = interaction.followup.send if response.is_done() else response.send_message
            await deliver(call, screen, editing=False, may_attach=may_attach, ephemeral=not public)
        interaction.extras[ANSWERED] = True

    async def update(self, interaction: Interaction, screen: Screen) -> None:
        """Redraw the message that was clicked, or the one that this interaction already sent."""
        response, may_attach = interaction.response, self._may_attach(interaction, screen)
        if screen.uploads and may_attach and not response.is_done():
            await response.defer()
        call = interaction.edit_original_response if response.is_done() else response.edit_message
        await deliver(call, screen, editing=True, may_attach=may_attach)
        interaction.extras[ANSWERED] = True

    async def show(self, interaction: Interaction, screen: Screen) -> None:
        """Redraw a private message in place. From anywhere else, answer with a new private one."""
        await (self.update if clicked_privately(interaction) else self.send)(interaction, screen)

    async def say(self, interaction: Interaction, *lines: str) -> None:
        await self.send(interaction, notice(*lines))

    async def refuse(self, interaction: Interaction, reason: object) -> None:
        # If this cannot be delivered, there is nobody left to tell.
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            thinking = discord.InteractionResponseType.deferred_channel_message
            unfilled = interaction.response.type is thinking and ANSWERED not in interaction.extras
            if unfilled:
                # Or the reason would take the place of "thinking…", and be as public as that is.
                await self.update(interaction, notice("…"))
            await self.say(interaction, str(reason)[:1900])
            if unfilled:
                await interaction.delete_original_response()

    async def begin_export(self, interaction: Interaction) -> None:
        """Answer at once with a message that `update` can put the files in."""
        if not interaction.app_permissions.attach_files:
            raise Refusal(
                "I need the ", Label("Attach Files"), " permission in this channel to send that."
            )
        self._throttle.spend(EXPORTS, interaction.user.id)
        await self.say(interaction, "⏳ Gathering it…")

    def _may_attach(self, interaction: Interaction, screen: Screen) -> bool:
        if screen.uploads:
            self._throttle.spend(PICTURES, interaction.user.id)
        return interaction.app_permissions.attach_files
