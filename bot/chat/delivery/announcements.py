"""Public messages that are sent once and never edited."""

from datetime import date

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.posts import nonce_of
from bot.chat.delivery.threads import optional_request
from bot.chat.screens.common.parts import Screen
from bot.chat.screens.daily.standings import winners_screen
from bot.events.daily.results import Placed


async def _announce(channels: Channels, channel_id: int, screen: Screen, what: str) -> None:
    """`what` names this message alone, so Discord drops one that a restart sends again."""
    async with optional_request(channels.budget, f"post {what} in channel {channel_id}"):
        nonce = nonce_of(f"{channel_id} {what}")
        await deliver(channels.by_id(channel_id).send, screen, editing=False, nonce=nonce)


async def announce_winners(
    channels: Channels, channel_id: int, day: date, rows: list[Placed]
) -> None:
    await _announce(channels, channel_id, winners_screen(day, rows), f"the winners of {day}")
