from bot.base import BaseBot
from bot.features.importing.importer import Importer


def setup(bot: BaseBot) -> None:
    importer = bot.add_part(Importer(bot.db, bot.replayer, bot.clock, bot.series))
    bot.erasure.add("imported_names", importer, "{} matched to you in imported results", "name")
