from bot.base import BaseBot
from bot.features.study.coaching import Coach


def setup(bot: BaseBot) -> None:
    bot.add_part(Coach(bot.db, bot.thinker))
