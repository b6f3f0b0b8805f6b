"""The open pages: the manager's subscriber, and the answer to who is looking at which table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import msgspec

from bot.core.clock import Clock
from bot.tables.projection import Projection, Snapshot
from bot.tables.setup import Status
from bot.web import frames, limits
from bot.web.outbox import Outbox
from bot.web.sign_in import Barred, Visitor

SIGNED_OUT = Barred("You are signed out").frame
SEALED = Barred("This game cannot be watched", "Others have yet to play the same cards.").frame
GONE = Barred("This game is over", "/euchre start in Discord opens a new one.", kind="over").frame
INVITED = {"type": "invited", "words": "A rematch is waiting, and your seat is held."}


@dataclass(eq=False, slots=True)
class Page:
    """One browser tab."""

    visitor: Visitor
    table_id: int
    outbox: Outbox
    #: The server of its pass. Until it has one, it is shown nothing.
    guild_id: int | None = None
    #: The latest that it was shown.
    table: Projection | None = None
    ended: bool = False
    looking: bool = False


class Audience:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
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
            advice = "Too many people are connected. The buttons in Discord still work."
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
                page.outbox.close_with(SIGNED_OUT)

    def close_all(self) -> None:
        for pages in self._by_table.values():
            for page in pages:
                page.outbox.close_with({"type": "restarting"})

    def send(self, page: Page, table: Projection, public: Callable[[], msgspec.Raw]) -> None:
        """Every table that a page gets passes here."""
        now = self._clock.now
        if now() >= page.visitor.expires_at:
            page.outbox.close_with(SIGNED_OUT)
        elif not (table.may_watch or table.seat is not None):
            page.outbox.close_with(SEALED)
        elif page.table is None or table.revision >= page.table.revision:
            page.table, page.ended = table, table.status is Status.OVER
            page.outbox.put_later("table", lambda: frames.table_frame(table, public(), now()))

    # As the manager's subscriber.

    def show(self, snapshot: Snapshot) -> None:
        if not self.count:
            return
        if pages := self._by_table.get(snapshot.id):
            public = cache(partial(frames.public_part, snapshot.public))
            for page in pages:
                if page.guild_id == snapshot.public.guild_id:
                    self.send(page, snapshot.seen_by(page.visitor.user_id), public)
        if len(snapshot.public.game.boards) <= 1:
            self.point_to(snapshot.public)

    def point_to(self, table: Projection) -> None:
        """A page that shows a result hears of its person's next game: a rematch, or a new round."""
        if table.status is Status.OVER:
            return
        for seat in table.seats:
            person = seat.person or seat.kept_for
            for page in self._by_person.get(person.id, ()) if person else ():
                if page.ended and page.guild_id == table.guild_id and page.table_id < table.id:
                    ready = {"type": "next", "table": table.id, "now": False}
                    page.outbox.put(ready if seat.person else INVITED)

    def needed_until(self, table_id: int) -> float:
        """Never: `show` is called again when a table comes back into memory."""
        return 0

    def missed_end(self, table_id: int) -> bool:
        return False

    def forget(self, table_id: int, *, for_good: bool) -> None:
        for page in self._by_table.get(table_id, ()):
            if for_good and page.table and not page.ended:
                page.outbox.close_with(GONE)
