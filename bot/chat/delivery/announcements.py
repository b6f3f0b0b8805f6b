"""Public messages that are sent once and never edited."""

from datetime import date

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.posts import nonce_of
from bot.chat.delivery.threads import optional_request
from bot.chat.screens.common.parts import Screen
from bot.chat.screens.daily.standings import winners_screen
from bot.events.daily.results import Placed


async def announce(
    channels: Channels, channel_id: int, screen: Screen, what: str, key: str
) -> None:
    """`what` is for the log. By `key`, Discord drops a copy that a restart sends again."""
    async with optional_request(channels.budget, f"post {what} in channel {channel_id}"):
        nonce = nonce_of(f"{channel_id} {what} {key}")
        await deliver(channels.by_id(channel_id).send, screen, editing=False, nonce=nonce)


async def announce_winners(
    channels: Channels, channel_id: int, day: date, rows: list[Placed]
) -> None:
    await announce(channels, channel_id, winners_screen(day, rows), "a day's winners", str(day))
