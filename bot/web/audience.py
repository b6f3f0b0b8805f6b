"""The open pages, and the answer to who is looking at which table."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from bot.tables.commands import Actor
from bot.tables.projection import Projection
from bot.web import limits
from bot.web.frames import Restarting
from bot.web.sign_in import Barred, Visitor
from bot.web.socket_writer import SocketWriter

SIGNED_OUT = Barred("You are signed out").frame


@dataclass(eq=False, slots=True)
class Page:
    """One browser tab."""

    visitor: Visitor
    table_id: int
    writer: SocketWriter
    #: The visitor as their pass names them, once they have been let in.
    actor: Actor | None = None
    #: The server of its pass. Until it has one, it is shown nothing.
    guild_id: int | None = None
    #: The latest that it was shown.
    table: Projection | None = None
    ended: bool = False
    looking: bool = False


class Audience:
    def __init__(self) -> None:
        self._by_table: dict[int, set[Page]] = {}
        self._by_person: dict[int, set[Page]] = {}
        self.count = 0
        #: Told of a table and a person, when they begin or cease to look at it.
        self.on_look: list[Callable[[int, int], None]] = []

    def add(self, page: Page) -> None:
        if len(self._by_person.get(page.visitor.user_id, ())) >= limits.PAGES_A_PERSON:
            advice = f"You have {limits.PAGES_A_PERSON} open already. Close one."
            raise Barred("Too many pages", advice, kind="retry")
        if self.count >= limits.PAGES:
            advice = "Too many people are connected. Trying again…"
            raise Barred("The card room is full", advice, kind="retry")
        self._by_table.setdefault(page.table_id, set()).add(page)
        self._by_person.setdefault(page.visitor.user_id, set()).add(page)
        self.count += 1

    def remove(self, page: Page) -> None:
        for index, key in (self._by_table, page.table_id), (self._by_person, page.visitor.user_id):
            index[key].remove(page)
            if not index[key]:
                del index[key]
        self.count -= 1
        self.set_looking(page, False)

    def at_table(self, table_id: int) -> Collection[Page]:
        return self._by_table.get(table_id, ())

    def of_person(self, user_id: int) -> Collection[Page]:
        return self._by_person.get(user_id, ())

    def set_looking(self, page: Page, looking: bool) -> None:
        if looking != page.looking:
            page.looking = looking
            for listener in self.on_look:
                listener(page.table_id, page.visitor.user_id)

    def is_looking(self, table_id: int, user_id: int) -> bool:
        pages = self._by_person.get(user_id, ())
        return any(page.looking and page.table_id == table_id for page in pages)

    def sign_out(self, user_id: int, digest: bytes | None) -> None:
        for page in self._by_person.get(user_id, ()):
            if digest in (None, page.visitor.hash):
                page.writer.close_with(SIGNED_OUT)

    def close_all(self) -> None:
        for pages in self._by_table.values():
            for page in pages:
                page.writer.close_with(Restarting())
