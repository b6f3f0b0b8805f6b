"""The one message that tells a player that their table is waiting for them."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.posts import Post
from bot.core.clock import Alarm
from bot.features.play.screens.mentions import ping_screen
from bot.tables.projection import Projection
from db.connection import Reader
from db.people import account_of
from db.settings import wants_pings

#: A dawdler is pinged at half the timer, or after this many seconds if that is sooner.
DAWDLING = 60
#: The same, if their panel has not been used since the lobby. They may have dismissed it.
UNSEEN = 15


def _turn(table: Projection) -> tuple[int, int] | None:
    account = account_of(table.awaited.id) if table.awaited else None
    return (account, table.decision) if account else None


class TurnPing:
    def __init__(
        self,
        table: Projection,
        saved: tuple[int | None, int | None],
        db: Reader,
        channels: Channels,
        remember: Callable[[int | None, int | None], Awaitable[None]],
    ) -> None:
        """`saved`, and what `remember` gets, are the message and the decision that it was for."""
        self._table, self._db, self._channels, self._remember = table, db, channels, remember
        message_id, decision = saved
        name = f"Game {table.id}, ping from move {table.decision}"
        self.post = Post(channels, name, table.channel_id, message_id, partial(remember, None))
        #: The user and decision of the latest ping, sent or declined.
        self._pinged = _turn(table) if message_id and decision == table.decision else None
        self._is_up = message_id is not None
        self._alarm: Alarm | None = None

    @property
    def settled(self) -> bool:
        return self._alarm is None and self.post.settled

    def plan(self, table: Projection, patience: float | None) -> None:
        """Take the last turn's ping down, and plan this turn's for `patience` seconds into it."""
        self.cancel()
        self._table, turn, clock = table, _turn(table), self._channels.clock
        if self._is_up and (turn is None or turn != self._pinged):
            self._is_up = False
            self.post.show(lambda: None)
        if patience is not None and turn is not None and turn != self._pinged:
            patience = min(table.timer / 2 or patience, patience)
            wait = patience and table.waiting_since + patience - clock.now()
            self._alarm = clock.call_later(
                wait,
                lambda: self._channels.tasks.spawn(self._send(turn), f"Game {table.id}'s ping"),
            )

    def cancel(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    async def _send(self, turn: tuple[int, int]) -> None:
        wanted = await wants_pings(self._db, turn[0])
        if self._alarm and turn == _turn(self._table) and turn != self._pinged:
            self._pinged, self._alarm = turn, None
            if wanted and not self.post.shut_out:
                self._is_up, self.post.remember = True, partial(self._remember, turn[1])
                self.post.show(partial(ping_screen, self._table, turn[0]))
                self.post.repost()  # An edit would notify nobody.
