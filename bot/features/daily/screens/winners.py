"""Posting a day's winners."""

from datetime import date

from bot.chat.delivery.announcements import announce
from bot.chat.delivery.channels import Channels
from bot.features.daily.results import Placed
from bot.features.daily.screens.standings import winners_screen


async def announce_winners(
    channels: Channels, channel_id: int, day: date, rows: list[Placed]
) -> None:
    await announce(channels, channel_id, winners_screen(day, rows), "a day's winners", str(day))
