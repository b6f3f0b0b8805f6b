"""The messages of one table: the public one, the players' panels, and a ping."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.posts import Post
from bot.chat.widgets.faces import Faces
from bot.core.clock import Alarm
from bot.features.play.screens.delivery.obstacles import UNEXPLAINED
from bot.features.play.screens.delivery.panels import Panel
from bot.features.play.screens.delivery.pings import DAWDLING, UNSEEN, TurnPing
from bot.features.play.screens.panel import PanelNote
from bot.features.play.screens.table import scoreboard_screen, table_screen
from bot.tables.projection import Projection, Snapshot
from bot.tables.setup import Status
from bot.web.audience import Audience
from db import tables as stored
from db.connection import Database
from db.preferences import Preferences

#: Messages of chat that may put the table off a phone's screen. Any of them may be a picture:
#: without the Message Content intent, the bot cannot tell.
BURIED_UNDER = 3
#: From this age the table is posted again at a new deal. Discord rations edits after an hour, and a
#: game in play would use them up in mid-hand.
GETTING_OLD = 45 * 60
#: How often a channel that shut the bot out is tried again, while people still click.
RETRY_EVERY = 60
#: The same, when someone presses Refresh, as the panel asks them to once it is mended.
RETRY_ON_REQUEST = 3
#: How soon the manager should ask again about messages that are on their way.
BUSY_SECONDS = 15
#: Seconds into their turn at which the panel of someone on the page is brought up to date.
LINGERING = 8
#: Seconds for which a card of the last trick, which plays itself, waits to be shown with the rest.
LAST_TRICK = 2


def _only_a_move_apart(old: Projection, new: Projection) -> bool:
    """In the middle of a hand, and with no news."""
    return (
        new.revision - old.revision == new.decision - old.decision == 1
        and None not in (old.game.turn, new.game.turn)
        and (len(new.game.boards), new.notices) == (len(old.game.boards), old.notices)
    )


def _is_in_last_trick(table: Projection) -> bool:
    board = table.game.board
    return bool(board.trick) and len(board.tricks) == table.rules.hand_size - 1


@dataclass(slots=True)
class Placement:
    """Where a table's messages are. It outlasts the table's stay in memory."""

    message_id: int | None = None
    ping_id: int | None = None
    ping_decision: int | None = None
    #: How much chat is under the table.
    chat: int = 0

    async def save_message(self, db: Database, table_id: int, message_id: int | None) -> None:
        self.message_id, self.chat = message_id, 0
        await stored.save_message(db, table_id, message_id)

    async def save_ping(
        self, db: Database, table_id: int, decision: int | None, ping_id: int | None
    ) -> None:
        self.ping_id, self.ping_decision = ping_id, decision
        await stored.save_ping(db, table_id, ping_id, decision)


class TableMessages:
    def __init__(
        self,
        snapshot: Snapshot,
        placement: Placement,
        db: Database,
        channels: Channels,
        faces: Faces,
        on_panel_lost: Callable[[], None],
        presence: Audience | None,
    ) -> None:
        self.snapshot, self._placement, self._presence = snapshot, placement, presence
        self._web = presence is not None
        self._catching_up: Alarm | None = None
        #: Everyone is on the page, so the public table gives only the score.
        self._is_scoreboard = False
        self._channels, self._faces, self._on_panel_lost = channels, faces, on_panel_lost
        table = snapshot.public
        save = partial(placement.save_message, db, table.id)
        self.post = Post(channels, f"Game {table.id}", table.channel_id, placement.message_id, save)
        pinged = placement.ping_id, placement.ping_decision
        self.ping = TurnPing(
            table, pinged, db, channels, partial(placement.save_ping, db, table.id)
        )
        self._panels: dict[int, Panel] = {}
        self._retried_at = 0.0
        #: What to tell the players if the table turns out not to be shown.
        self._likely_obstacle = UNEXPLAINED
        #: Called whenever the table has been written, or has failed to be.
        self.on_posted: Callable[[], None] | None = None
        self.post.on_idle = self._posted

    def _posted(self) -> None:
        self._show_obstacle()
        if self.on_posted:
            self.on_posted()

    def _show_obstacle(self) -> None:
        obstacle = self._likely_obstacle if self.post.is_stuck else ""
        for panel in self._panels.values():
            if panel.obstacle != obstacle:
                panel.obstacle = obstacle
                panel.redraw()

    def suspect(self, obstacle: str) -> None:
        self._likely_obstacle = obstacle
        self._show_obstacle()

    def panel(self, user_id: int) -> Panel:
        if user_id not in self._panels:
            clock, tasks = self._channels.clock, self._channels.tasks
            self._panels[user_id] = Panel(
                self.snapshot,
                user_id,
                self._faces,
                clock,
                tasks,
                self._on_panel_lost,
                web=self._web,
            )
        return self._panels[user_id]

    def set_preferences(self, user_id: int, wants: Preferences) -> None:
        if panel := self._panels.get(user_id):
            panel.wants = wants
            panel.redraw()

    def hear(self, speaker_id: int | None, reaction: PanelNote) -> None:
        for user_id, panel in self._panels.items():
            if user_id != speaker_id and not self._is_on_page(user_id):
                panel.hear(reaction)

    def show(self, snapshot: Snapshot) -> None:
        old, table, self.snapshot = self.snapshot.public, snapshot.public, snapshot
        if table.channel_id != self.post.channel_id:
            self.post.move_to(table.channel_id)
            self.ping.post.move_to(table.channel_id)
        ended = table.status is Status.OVER and old.status is not Status.OVER
        fresh_start = ended or len(table.game.boards) > len(old.game.boards)
        if fresh_start:
            getting_old = self.post.age > GETTING_OLD and table.status is Status.PLAYING
            if self._placement.chat >= BURIED_UNDER or getting_old:
                self.post.repost()
        for panel in self._panels.values():
            panel.show(snapshot, redraw=ended)
        if self._catching_up:
            self._catching_up.cancel()
        later, only_a_move = self._channels.clock.call_later, _only_a_move_apart(old, table)
        if only_a_move and _is_in_last_trick(table):
            self._catching_up = later(LAST_TRICK, self._redraw)
        elif not (only_a_move and self._is_scoreboard and self._is_all_on_page()):
            self._redraw()
        # A player who lingers on the page may have picked up Discord on another device.
        awaited = table.awaited
        if awaited and self._is_on_page(awaited.id) and awaited.id in self._panels:
            self._catching_up = later(LINGERING, self._panels[awaited.id].redraw)
        self.plan_ping()

    def _redraw(self) -> None:
        table, self._is_scoreboard = self.snapshot.public, self._is_all_on_page()
        if self._is_scoreboard:
            self.post.show(partial(scoreboard_screen, table, self._faces))
        elif not table.policy.private:
            self.post.show(partial(table_screen, table, self._faces, web=self._web))
        for user_id, panel in self._panels.items():
            if not self._is_on_page(user_id):
                panel.redraw()

    def _is_all_on_page(self) -> bool:
        """And under way, where an onlooker may follow it."""
        table = self.snapshot.public
        stopped = table.status is not Status.PLAYING or table.paused or table.stalled
        if stopped or not (table.may_watch and table.game.boards):
            return False
        here = [s.person.id for s in table.seats if s.person]
        # The seats' lines alone say who is away, and who is next.
        usual = not any(seat.away or seat.next_person for seat in table.seats)
        return bool(here) and usual and all(map(self._is_on_page, {*here, *self._panels}))

    def _is_on_page(self, user_id: int) -> bool:
        return self._presence is not None and self._presence.is_looking(self.snapshot.id, user_id)

    def presence_changed(self, user_id: int) -> None:
        if not self._is_on_page(user_id):
            self._redraw()
        self.plan_ping()

    def plan_ping(self) -> None:
        table = self.snapshot.public
        if table.policy.private:
            return
        panel = self._panels.get(table.awaited.id) if table.awaited else None
        patience: float | None = 0
        if table.awaited and self._is_on_page(table.awaited.id):
            patience = None
        elif panel and panel.reachable:
            patience = UNSEEN if panel.unseen else DAWDLING
        elif panel is None and table.owner:
            patience = DAWDLING  # A gathering has only just pinged its players, with a link.
        self.ping.plan(table, patience)

    @property
    def is_stuck(self) -> bool:
        return self.post.is_stuck or self.ping.post.is_stuck

    def needed_until(self) -> float:
        soon = self._channels.clock.now() + BUSY_SECONDS
        if self.snapshot.public.status is Status.OVER:
            # Its state is final, so the panels can finish by themselves.
            return 0 if self.post.idle and self.ping.post.idle else soon
        panels = self._panels.values()
        settled = self.post.settled and self.ping.settled and all(p.settled for p in panels)
        return max([0 if settled else soon, *(panel.expires for panel in panels)])

    def retry_if_stuck(self, *, permitted: bool, asked: bool) -> None:
        """Someone used the table, and `permitted` is whether the bot may write there now."""
        now, wait = self._channels.clock.now(), RETRY_ON_REQUEST if asked else RETRY_EVERY
        if not permitted:
            self._retried_at = 0
        elif self.is_stuck and now >= self._retried_at + wait:
            self._retried_at = now
            self.post.let_in()
            self.ping.post.let_in()

    def end_back_off(self) -> None:
        self.post.end_back_off()
        self.ping.post.end_back_off()

    def close(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()
        self.ping.cancel()
        self.on_posted = self.post.on_idle = self.ping.post.on_idle = None
