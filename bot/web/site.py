"""Pages that are not live: a feature's Jinja templates, and the forms that they post."""

import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from aiohttp import hdrs, web
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from yarl import URL

from bot.core.refusal import Refusal
from bot.web import limits
from bot.web.server import COOKIE, WebServer, body_of
from bot.web.sign_in import Barred, Visitor
from db.errors import StorageError
from db.results import LARGEST_ID

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Visit:
    """One request."""

    site: "Site"
    request: web.Request
    #: The browser's secret, which only `SignIns` can read anything from.
    cookie: str
    #: None for a stranger.
    visitor: Visitor | None
    form: Mapping[str, str] = field(default_factory=dict)

    def __getitem__(self, name: str) -> str:
        """A part of the path."""
        return self.request.match_info[name]

    def number(self, name: str, default: int = 0) -> int:
        """A whole number in the form or the query."""
        said = self.form.get(name) or self.request.query.get(name) or str(default)
        if not re.fullmatch(r"-?[0-9]{1,19}", said) or abs(int(said)) > LARGEST_ID:
            raise Refusal(f"The {name} must be a whole number.")
        return int(said)

    @property
    def user_id(self) -> int:
        """Turns a stranger away."""
        if self.visitor is None:
            raise Barred("You are signed out", "Open the link that you were given again.")
        return self.visitor.user_id

    def show(self, template: str, status: int = 200, **values: object) -> web.Response:
        page = self.site.templates.get_template(template).render(values)
        return web.Response(text=page, status=status, content_type="text/html")

    def go(self, path: str) -> web.Response:
        """To a path under the card table's address. A reload there posts nothing again."""
        return web.Response(status=303, headers={hdrs.LOCATION: self.site.server.root + path})


View: TypeAlias = Callable[[Visit], Awaitable[web.StreamResponse]]


class Site:
    """A view may raise `Refusal`, or `Barred` to give it a title, and the visitor reads why."""

    def __init__(self, server: WebServer, package: str) -> None:
        """`package` has the folder `templates`."""
        self.server = server
        self.templates = Environment(
            loader=ChoiceLoader([PackageLoader(package), PackageLoader("bot.web")]),
            autoescape=True,
            undefined=StrictUndefined,
            auto_reload=False,
            trim_blocks=True,
        )
        self.templates.globals["root"] = server.root

    def get(self, path: str, view: View) -> None:
        """It must change nothing: a messaging app fetches a link to make its preview."""
        self.server.routes.append(web.get(path, partial(self._answer, view, 0)))

    def post(self, path: str, view: View, *, largest: int = limits.LARGEST_MESSAGE) -> None:
        """Only our own pages can post it, and no more than `largest` bytes."""
        self.server.routes.append(web.post(path, partial(self._answer, view, largest)))

    async def _answer(self, view: View, largest: int, request: web.Request) -> web.StreamResponse:
        visit = Visit(self, request, request.cookies.get(COOKIE, ""), None)
        try:
            if request.method == hdrs.METH_POST:
                self.server.cookie(request)
                visit.form = await _form(request.clone(client_max_size=largest))
            visitor = await self.server.sign_ins.visitor(visit.cookie)
            visit.visitor = None if visitor and visitor.only_table else visitor
            return await view(visit)
        except Refusal as refusal:
            title = refusal.frame.title if isinstance(refusal, Barred) else "That cannot be done"
            return visit.show("refusal.html", 403, title=title, advice=str(refusal))
        except StorageError as error:
            log.error("A form could not be saved: %s", error)
            return visit.show("refusal.html", 503, title="That was not saved", advice="Try again.")


async def _form(request: web.Request) -> Mapping[str, str]:
    try:
        return URL.build(query_string=await body_of(request), encoded=True).query
    except web.HTTPRequestEntityTooLarge:
        raise Refusal("That is too long. Go back, and shorten it.") from None
