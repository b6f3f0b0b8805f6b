"""Posting a day's winners."""

from datetime import date

from bot.chat.delivery.announcements import announce
from bot.chat.delivery.channels import Channels
from bot.chat.screens.daily.standings import winners_screen
from bot.events.daily.results import Placed


async def announce_winners(
    channels: Channels, channel_id: int, day: date, rows: list[Placed]
) -> None:
    await announce(channels, channel_id, winners_screen(day, rows), "a day's winners", str(day))
