from bot.base import BaseBot
from bot.features.home.pages import FrontPage
from bot.web.site import Site


def setup(bot: BaseBot) -> None:
    if bot.web is None:
        return

    def name_of(guild_id: int) -> str:
        guild = bot.get_guild(guild_id)
        return guild.name if guild and guild.name else "A server"

    site, page = Site(bot.web, FrontPage.__module__), FrontPage(bot.clubs, bot.site_map, name_of)
    site.get("/games", page.show)
    site.post("/games", page.follow_link)
