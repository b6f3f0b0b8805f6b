from functools import partial

from bot.base import BaseBot
from bot.chat.delivery.scheduled_events import ScheduledEvents
from bot.features.nights.manager import NightManager
from bot.features.nights.ports import NightPorts
from bot.features.nights.rules.timetable import in_zone
from bot.features.nights.screens.messages import NightMessages
from bot.features.nights.seeding import strengths


def setup(bot: BaseBot) -> None:
    ports = NightPorts(
        partial(NightMessages, bot.db, bot.channels),
        ScheduledEvents(lambda: bot.http, bot.get_guild, bot.budget),
        partial(strengths, bot.db, bot.series),
    )
    nights = NightManager(
        bot.db, bot.around, bot.results, ports, bot.series, takes_breaks=bot.settings.pace > 0
    )
    bot.series.nights = bot.add_part(nights)
    bot.gatherings.append(nights)
    bot.zones.followers.append((nights, in_zone))
    bot.on_start.append(nights.start)
    bot.on_close.append(nights.close)
    bot.erasure.add("nights", nights, "Your entry in {}", "Euchre night")
