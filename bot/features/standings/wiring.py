from bot.base import BaseBot
from bot.chat.outbox import Message
from bot.features.standings.pages import StandingsPages
from bot.features.standings.screens.cards import ResultCards
from bot.features.standings.screens.corrections import announcement
from bot.results.book import News
from bot.web.site import Site
from db.connection import Transaction


def setup(bot: BaseBot) -> None:
    cards = ResultCards(bot.db, bot.channels, bot.threads, bot.scheduler)

    async def tell(tx: Transaction, news: News) -> None:
        await cards.changed(tx, news.after.id)
        if news.channel_id:
            screen, named = announcement(news), [one.user_id for one in news.after.participants]
            await bot.outbox.add(tx, Message(news.guild_id, news.channel_id, screen, named))

    bot.results.on_change.insert(0, tell)  # The news comes before what follows from it.
    bot.replayer.on_replayed.append(cards.replayed)
    if bot.web:
        site = Site(bot.web, StandingsPages.__module__)
        pages = StandingsPages(bot.db, bot.site_map, bot.clock)
        site.get("/leaderboard", bot.clubs.checked(pages.leaderboard))
        site.get("/history", bot.clubs.checked(pages.history))
        bot.site_map.sections.append(pages.sections)
