"""Keeps the open pages up with their tables."""

from bot.core.clock import Clock
from bot.features.play.pages import frames
from bot.features.play.pages.links import TableLinks
from bot.features.play.pages.table import public_part, table_frame
from bot.tables.projection import Projection, Snapshot, once
from bot.tables.setup import Happening, Status
from bot.web.audience import SIGNED_OUT, Audience, Page
from bot.web.frames import Frame, Next
from bot.web.sign_in import Barred
from db.people import account_of

SEALED = Barred("This game cannot be watched", "Others have yet to play the same cards.").frame
GONE = Barred("This game is over", "Its table has been cleared away.", kind="over").frame
INVITED = frames.Invited("A rematch is waiting, and your seat is held.")

_shared_part = once(public_part)


class LivePages:
    def __init__(self, audience: Audience, clock: Clock, links: TableLinks) -> None:
        self._audience, self._clock, self.links = audience, clock, links

    def send(self, page: Page, table: Projection, shared: Projection | None = None) -> None:
        """Every table that a page gets passes here. `shared` is an onlooker's, if all see that."""
        if self._clock.now() >= page.visitor.expires_at:
            page.writer.close_with(SIGNED_OUT)
        elif not (table.may_watch or table.seat is not None):
            page.writer.close_with(SEALED)
        elif page.table is None or table.revision >= page.table.revision:
            page.table, page.ended = table, table.status is Status.OVER
            page.writer.put_later(frames.State, lambda: self._frame(table, shared))

    def _frame(self, table: Projection, shared: Projection | None) -> frames.State:
        links = self.links.of_table(table)
        public = _shared_part(shared) if shared else public_part(table, links)
        return table_frame(table, public, self._clock.now(), links)

    # As the manager's subscriber.

    def show(self, snapshot: Snapshot) -> None:
        if not self._audience.count:
            return
        public = snapshot.public
        shared = public if public.may_watch and not public.closing else None
        for page in self._audience.at_table(snapshot.id):
            if page.guild_id == public.guild_id:
                self.send(page, snapshot.seen_by(page.visitor.user_id), shared)
        if len(public.game.boards) <= 1:
            self.point_to(public)

    def point_to(self, table: Projection) -> None:
        """A page that shows a result hears of its person's next game: a rematch, or a new round."""
        invited = (n.person for n in table.notices if n.what is Happening.INVITED)
        news: dict[int, Frame] = {person.id: frames.Invited("") for person in invited if person}
        for seat in table.seats if table.status is not Status.OVER else ():
            if person := seat.person or seat.kept_for:
                # No ping calls a guest to a new round.
                now = table.owner is not None and not account_of(person.id)
                news[person.id] = Next(table.id, now) if seat.person else INVITED
        for user_id, frame in news.items():
            for page in self._audience.of_person(user_id):
                if page.ended and page.guild_id == table.guild_id and page.table_id < table.id:
                    page.writer.put(frame)

    def hear(self, table: Projection, seat: int, reaction: str) -> None:
        for page in self._audience.at_table(table.id):
            if page.table:
                page.writer.put(frames.Heard(seat, reaction))

    def needed_until(self, table_id: int) -> float:
        """Never: `show` is called again when a table comes back into memory."""
        return 0

    def missed_end(self, table_id: int) -> bool:
        return False

    def forget(self, table_id: int, *, for_good: bool) -> None:
        for page in self._audience.at_table(table_id):
            if for_good and page.table and not page.ended:
                page.writer.close_with(GONE)
