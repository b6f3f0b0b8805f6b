from functools import partial

from aiohttp import web

from bot.base import BaseBot
from bot.chat.allowed_channels import ChannelVenues
from bot.features.play.mentions import save_mentions
from bot.features.play.pages.access import Access
from bot.features.play.pages.links import TableLinks, sections
from bot.features.play.pages.live import LivePages
from bot.features.play.pages.preferences import PreferencesPage
from bot.features.play.pages.requests import Requests
from bot.features.play.reactions import Reactions
from bot.features.play.rematches import Rematches
from bot.features.play.screens.delivery.hosting import Hosting
from bot.features.play.screens.delivery.overflow import Overflow
from bot.features.play.screens.delivery.presenter import Presenter
from bot.web.audience import Audience
from bot.web.server import WebServer
from bot.web.site import Site
from bot.web.sockets import Sockets


def setup(bot: BaseBot) -> None:
    db, tables, replies = bot.db, bot.tables, bot.replies
    rematches = bot.add_part(Rematches(db, tables))
    reactions = bot.add_part(Reactions(bot.throttle))
    audience = bot.add_part(Audience()) if bot.web else None
    presenter = bot.add_part(Presenter(db, tables, bot.channels, bot.faces, bot.passing, audience))
    overflow = Overflow(
        tables, bot.table_threads, presenter, replies, bot.throttle, bot.memberships, bot.outbox
    )
    if bot.web and audience:
        audience.on_look.append(presenter.presence_changed)
        _serve_pages(bot, bot.web, audience, overflow)
        _serve_preferences(bot, bot.web, presenter)
    tables.subscribers.append(presenter)
    reactions.listeners.append(presenter.hear)
    tables.on_save.append(partial(save_mentions, bot.outbox))
    bot.add_part(Hosting(db, presenter, overflow, rematches, replies, bot.settings.pace))
    bot.on_start.append(presenter.start)


def _serve_preferences(bot: BaseBot, server: WebServer, presenter: Presenter) -> None:
    site = Site(server, f"{__package__}.pages")
    page = PreferencesPage(bot.db, bot.throttle, presenter.show_preferences)
    site.get("/preferences", page.show)
    site.post("/preferences", page.save)


def _serve_pages(bot: BaseBot, server: WebServer, audience: Audience, overflow: Overflow) -> None:
    live = LivePages(audience, bot.clock, TableLinks(bot.site_map))
    tables, sign_ins, throttle = bot.tables, bot.sign_ins, bot.throttle
    members = bot.memberships
    access = Access(bot.db, tables, sign_ins, audience, members.can_see, bot.scheduler, throttle)
    venues = ChannelVenues(bot.db, members, bot.table_threads, bot.settings.pace)
    requests = Requests(
        bot.db,
        tables,
        bot.thinker,
        bot.tasks,
        throttle,
        access,
        audience,
        live,
        venues,
        overflow.open_from_page,
        bot.part(Rematches),
        bot.part(Reactions),
    )
    sockets = Sockets(bot.clock, throttle, sign_ins, audience, bot.add_part(requests))

    async def socket(request: web.Request) -> web.StreamResponse:
        table_id = int(request.match_info["table"])
        return await sockets.serve(request, server.cookie(request), table_id)

    server.routes.append(web.get("/socket/{table:[0-9]{1,15}}", socket))
    bot.site_map.sections.append(partial(sections, tables))
    server.on_close.append(audience.close_all)
    tables.subscribers += [access, live]
    bot.part(Reactions).listeners.append(live.hear)
    sign_ins.on_end.append(audience.sign_out)
