from functools import partial

from bot.base import BaseBot
from bot.chat.delivery.memberships import members_like
from bot.chat.delivery.scheduled_events import ScheduledEvents
from bot.features.nights.guests import InvitingNights
from bot.features.nights.links import NightLinks
from bot.features.nights.manager import NightManager
from bot.features.nights.pages.routes import add_pages
from bot.features.nights.room import InPerson
from bot.features.nights.rules.timetable import in_zone
from bot.gathering.screens.access import still_may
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
    ask = partial(still_may, bot.db, bot.memberships)
    links = bot.add_part(NightLinks(bot.db, bot.invitations, bot.clock, bot.web, ask, bot.throttle))

    def signed_out(user_id: int, only_browser: bytes | None) -> None:
        if only_browser is None:
            bot.tasks.spawn(links.end_passes(user_id), "Passes to nights")

    bot.sign_ins.on_end.append(signed_out)
    if bot.web:
        room = InPerson(bot.db, bot.clock, nights)
        add_pages(bot.web, room, links, lambda id_: partial(members_like, bot.get_guild(id_)))
