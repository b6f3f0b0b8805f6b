from bot.base import BaseBot
from bot.features.leagues.manager import LeagueManager
from bot.features.leagues.rules.schedule import in_zone


def setup(bot: BaseBot) -> None:
    leagues = LeagueManager(bot.db, bot.around, bot.results, bot.series)
    bot.series.leagues = bot.add_part(leagues)
    bot.gatherings.append(leagues)
    bot.zones.followers.append((leagues, in_zone))
    bot.on_start.append(leagues.start)
    bot.on_close.append(leagues.close)
    bot.erasure.add("leagues", leagues, "Your entry in {}", "league")
