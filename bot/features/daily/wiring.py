from bot.base import BaseBot
from bot.features.daily.manager import DailyDeals
from bot.features.daily.pages import DailyPages
from bot.features.daily.replies import FixedReplies
from bot.web.site import Site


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
    bot.on_start.append(daily.start)
    bot.results.on_change.append(daily.follow_void)
    bot.erasure.add("daily_deals", daily, "Your result in {}", "daily deal")
    if bot.web:
        site, pages = Site(bot.web, DailyPages.__module__), DailyPages(bot.db, daily, bot.site_map)
        site.get("/daily", bot.clubs.checked(pages.standings))
        site.get("/daily/{day:[0-9]{1,15}}", bot.clubs.checked(pages.result))
        bot.site_map.sections.append(pages.sections)
        bot.site_map.game_links.append(pages.game_links)
