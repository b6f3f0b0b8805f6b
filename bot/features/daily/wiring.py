from functools import partial

from bot.base import BaseBot
from bot.features.daily.manager import DailyDeals
from bot.features.daily.replies import FixedReplies
from bot.features.daily.screens.winners import announce_winners


def setup(bot: BaseBot) -> None:
    bot.steps.fixed = replies = FixedReplies(bot.db, bot.thinker)
    announce, pace = partial(announce_winners, bot.channels), bot.settings.pace
    daily = DailyDeals(
        bot.db, bot.tables, replies, bot.deals, announce, bot.clock, bot.scheduler, pace
    )
    bot.add_part(daily)
    bot.erasure.add("daily_deals", daily, "Your result in {}", "daily deal")
