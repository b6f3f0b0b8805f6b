from bot.base import BaseBot
from bot.chat.outbox import Message
from bot.features.standings.screens.corrections import announcement
from bot.results.book import News
from db.connection import Transaction


def setup(bot: BaseBot) -> None:
    async def tell(tx: Transaction, news: News) -> None:
        named = [person.user_id for person in news.after.participants]
        await bot.outbox.add(tx, Message(news.guild_id, news.channel_id, announcement(news), named))

    bot.results.tell = tell
