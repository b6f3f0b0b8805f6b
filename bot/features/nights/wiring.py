from bot.base import BaseBot
from bot.chat.delivery.scheduled_events import ScheduledEvents
from bot.features.nights.guests import InvitingNights
from bot.features.nights.manager import NightManager
from bot.features.nights.pages.player import PlayerPage
from bot.features.nights.rules.timetable import in_zone
from bot.web.site import Site
from euchre.scorebook.results import NIGHT


def setup(bot: BaseBot) -> None:
    listed = ScheduledEvents(lambda: bot.http, bot.get_guild, bot.budget)
    nights = NightManager(
        bot.db, bot.around, bot.results, listed, bot.series, takes_breaks=bot.settings.pace > 0
    )
    bot.series.nights = bot.add_part(nights)
    bot.gatherings.append(nights)
    bot.zones.followers.append((nights, in_zone))
    bot.on_start.append(nights.start)
    bot.on_close.append(nights.close)
    bot.erasure.add("nights", nights, "Your entry in {}", "Euchre night")
    bot.invitations.destinations[NIGHT] = InvitingNights(nights)
    if bot.web:
        site, page = Site(bot.web, f"{__package__}.pages"), PlayerPage(nights)
        site.get("/night/{night:[0-9]{1,15}}", page.show)
        site.post("/night/{night:[0-9]{1,15}}", page.act)
