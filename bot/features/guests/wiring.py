from bot.base import BaseBot
from bot.features.guests.arriving import Arrivals
from bot.features.guests.hosting import GuestHosting
from bot.features.guests.pages.inviting import InvitePanel
from bot.features.guests.pages.joining import JoiningPages
from bot.features.guests.pages.own import OwnPages
from bot.features.guests.personal import SWEEP, GuestRecords
from bot.features.guests.tables import TABLE, InvitingTables
from bot.web.site import Site


def setup(bot: BaseBot) -> None:
    db, invitations, erasure, throttle = bot.db, bot.invitations, bot.erasure, bot.throttle
    invitations.destinations[TABLE] = InvitingTables(bot.tables)
    hosting = bot.add_part(GuestHosting(db, invitations, erasure, bot.replayer, throttle, bot.web))
    records = GuestRecords(db, erasure, bot.sign_ins, bot.clock, bot.scheduler)
    erasure.add("guests", records, "That you invited {}", "guest")
    bot.scheduler.register(SWEEP, records.sweep)
    bot.on_start.append(records.start)
    if bot.web is None:
        return

    own = OwnPages(db, invitations, erasure, bot.sign_ins, hosting, throttle)
    arrivals = Arrivals(db, invitations, bot.sign_ins, bot.clubs, throttle, bot.clock)
    joining = JoiningPages(db, bot.web, invitations, arrivals, own)
    site = Site(bot.web, f"{__package__}.pages")
    site.get("/join/{secret}", joining.show)
    site.post("/join/{secret}", joining.join)
    site.get("/join/{secret}/qr.svg", joining.qr_code)
    site.get("/back/{secret}", joining.ask_back)
    site.post("/back/{secret}", joining.come_back)
    bot.site_map.sections.append(own.sections)
    bot.site_map.game_links.append(own.game_links)
    site.get("/me", own.show)
    site.post("/me/export", own.export)
    site.get("/me/delete", own.ask_to_delete)
    site.post("/me/delete", own.delete)
    site.post("/me/member", own.become_member)
    site.post("/invite/{table:[0-9]{1,15}}", InvitePanel(hosting, bot.sign_ins, bot.clubs).answer)
