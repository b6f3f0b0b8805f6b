"""The messages of one table: the public one, the players' panels, and a ping."""

from typing import TYPE_CHECKING

from bot.chat.delivery.panels import Panel
from bot.chat.delivery.posts import Post
from bot.chat.screens.common.parts import Screen
from bot.chat.screens.table.table import ping_screen, table_screen
from bot.core.clock import Alarm
from bot.tables import schedule
from bot.tables.table import Status, Table
from db.settings import wants_pings
from db.tables import save_messages

if TYPE_CHECKING:
    from bot.app import EuchreBot

#: Messages of chat that put the table off a phone's screen.
BURIED_UNDER = 8
#: From this age the table is posted again at a new deal, rather than later in mid-hand.
GETTING_OLD = 45 * 60
#: A dawdler is pinged at half the timer, or after this many seconds if that is sooner.
DAWDLING = 60
#: How often a channel that shut the bot out is tried again, while people still click.
KNOCK_EVERY = 60


class Stage:
    def __init__(
        self, bot: "EuchreBot", table: Table, message_id: int | None, ping_id: int | None
    ) -> None:
        self._bot, self.table = bot, table
        name, channel_id = f"Game {table.id}", table.setup.channel_id
        self.post = Post(bot, name, channel_id, message_id, self._draw_table, self._remember)
        ping_name = f"{name}, ping from move {table.decision}"
        self._ping = Post(bot, ping_name, channel_id, ping_id, self._draw_ping, self._remember)
        self._panels: dict[int, Panel] = {}
        #: How much chat is under the table, and under which posting of it.
        self._chat, self._chat_under = 0, message_id
        #: The user and decision of the latest ping, sent or declined.
        self._pinged: tuple[int, int] | None = None
        self._ping_wanted = False
        self._nudge: Alarm | None = None
        self._next_knock = 0.0

    def panel(self, user_id: int) -> Panel:
        if user_id not in self._panels:
            self._panels[user_id] = Panel(self._bot, user_id, lambda: self.table, self._mind_turn)
        return self._panels[user_id]

    def show(self, table: Table) -> None:
        old, self.table = self.table, table
        if table.setup.channel_id != self.post.channel_id:
            self.post.move_to(table.setup.channel_id)
            self._ping.move_to(table.setup.channel_id)
        fresh_start = len(table.game.hands) > len(old.game.hands) or table.status is Status.OVER
        buried = self._chat >= BURIED_UNDER and self._chat_under == self.post.message_id
        if fresh_start and (buried or self.post.age > GETTING_OLD):
            self.post.repost()
        self.post.writer.poke()
        for panel in self._panels.values():
            panel.redraw()
        self._mind_turn()

    def saw_chat(self, height: int) -> None:
        if self._chat_under != self.post.message_id:
            self._chat, self._chat_under = 0, self.post.message_id
        self._chat += height

    @property
    def is_stuck(self) -> bool:
        return self.post.is_stuck or self._ping.is_stuck

    @property
    def is_idle(self) -> bool:
        return self.post.writer.idle and self._ping.writer.idle

    def knock(self, *, permitted: bool) -> None:
        """Someone used the table, and `permitted` is whether the bot may write there now."""
        now = self._bot.clock.now()
        if not permitted:
            self._next_knock = 0
        elif self.is_stuck and now >= self._next_knock:
            self._next_knock = now + KNOCK_EVERY
            self.post.let_in()
            self._ping.let_in()

    def close(self) -> None:
        if self._nudge:
            self._nudge.cancel()

    def _draw_table(self) -> Screen:
        return table_screen(self.table, self._bot.faces)

    async def _remember(self) -> None:
        await save_messages(
            self._bot.db, self.table.id, self.post.message_id, self._ping.message_id
        )

    def _turn(self) -> tuple[int, int] | None:
        person = schedule.awaited(self.table)
        return person and (person.id, self.table.decision)

    def _draw_ping(self) -> Screen | None:
        turn = self._turn()
        if turn is None or turn != self._pinged or not self._ping_wanted:
            return None
        return ping_screen(self.table, turn[0])

    def _mind_turn(self) -> None:
        """Tidy the last ping away, and plan the one for this turn."""
        self.close()
        table, turn = self.table, self._turn()
        if self._ping_wanted or self._ping.message_id is not None:
            self._ping.writer.poke()
        if turn != self._pinged:
            self._ping_wanted = False
        if turn is None or turn == self._pinged:
            return
        panel = self._panels.get(turn[0])
        # A night has only just pinged its players, with a link to this table.
        just_seated = panel is None and table.setup.night_id is not None
        wait = 0.0
        if just_seated or (panel and panel.reachable):
            patience = min(table.setup.timer / 2 or DAWDLING, DAWDLING)
            wait = table.waiting_since + patience - self._bot.clock.now()
        self._nudge = self._bot.clock.call_later(
            wait, lambda: self._bot.tasks.spawn(self._send_ping(turn), f"Game {table.id}'s ping")
        )

    async def _send_ping(self, turn: tuple[int, int]) -> None:
        wanted = await wants_pings(self._bot.db, turn[0])
        if turn == self._turn() and turn != self._pinged:
            self._pinged, self._ping_wanted = turn, wanted and not self.post.shut_out
            self._ping.repost()  # An edit would notify nobody.
