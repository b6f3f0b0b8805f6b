from bot.base import BaseBot
from bot.features.daily.manager import DailyDeals
from bot.features.daily.replies import FixedReplies


def setup(bot: BaseBot) -> None:
    bot.steps.fixed = replies = FixedReplies(bot.db, bot.thinker)
    daily = DailyDeals(
        bot.db,
        bot.tables,
        replies,
        bot.deals,
        bot.outbox,
        bot.clock,
        bot.scheduler,
        bot.outages,
        bot.settings.pace,
    )
    bot.add_part(daily)
    bot.erasure.add("daily_deals", daily, "Your result in {}", "daily deal")
