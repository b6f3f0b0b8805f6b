from bot.base import BaseBot
from bot.features.learning.pages import ManualPages
from bot.web.chips import Chips
from bot.web.site import Site


def setup(bot: BaseBot) -> None:
    if bot.web:
        manual = ManualPages(bot.db, Chips(bot.web.root))
        Site(bot.web, ManualPages.__module__).get("/rules", manual.show)
        bot.site_map.sections.append(manual.sections)
        bot.site_map.game_links.append(manual.game_links)
