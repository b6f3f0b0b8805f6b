from bot.base import BaseBot
from bot.chat.outbox import Message
from bot.features.standings.pages import StandingsPages
from bot.features.standings.screens.corrections import announcement
from bot.results.book import News
from bot.web.site import Site
from db.connection import Transaction


def setup(bot: BaseBot) -> None:
    async def tell(tx: Transaction, news: News) -> None:
        named = [person.user_id for person in news.after.participants]
        await bot.outbox.add(tx, Message(news.guild_id, news.channel_id, announcement(news), named))

    bot.results.tell = tell
    if bot.web:
        site = Site(bot.web, StandingsPages.__module__)
        pages = StandingsPages(bot.db, bot.site_map, bot.clock)
        site.get("/leaderboard", bot.clubs.checked(pages.leaderboard))
        site.get("/history", bot.clubs.checked(pages.history))
        bot.site_map.sections.append(pages.sections)
