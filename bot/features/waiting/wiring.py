from bot.base import BaseBot
from bot.features.waiting.matchmaker import Matchmaker
from bot.features.waiting.screens.directory import Directory
from bot.features.waiting.waiting_list import WaitingList


def setup(bot: BaseBot) -> None:
    matchmaker = Matchmaker(
        bot.db,
        bot.tables,
        bot.table_threads,
        bot.memberships,
        bot.outbox,
        bot.clock,
        bot.scheduler,
        bot.outages,
        bot.settings.pace,
    )
    waiting = bot.add_part(WaitingList(bot.db, matchmaker, bot.clock))
    bot.add_part(Directory(bot.db, bot.tables))
    bot.on_start.append(matchmaker.start)
    bot.erasure.add("waiting", waiting, "{} to be called to a game", "request")
