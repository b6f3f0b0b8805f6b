"""A night's own messages: its board, its pings, and each round's call to the tables."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.posts import Post, nonce_of
from bot.chat.delivery.threads import optional_request
from bot.chat.outbox import Message
from bot.features.nights.model import Night
from bot.features.nights.screens.board import call_screen, night_screen
from bot.features.nights.screens.sign_up import news
from bot.gathering.model import Stage
from bot.tables.projection import Projection
from db.connection import Database
from db.gatherings import NIGHTS


def pings(old: Night, new: Night) -> Iterator[Message]:
    # A reminder, or a call to check in, is of no use once the hour has come.
    until = new.timetable.starts_at if new.timetable and new.stage is Stage.SIGN_UP else None
    for screen in news(old, new):
        yield Message(new.guild_id, new.channel_id, screen, until=until)


class NightMessages:
    def __init__(
        self,
        db: Database,
        channels: Channels,
        night: Night,
        message_id: int | None,
        on_idle: Callable[[], None],
    ) -> None:
        self._channels = channels
        remember = partial(NIGHTS.save_message, db, night.id)
        self._post = Post(channels, f"Night {night.id}", night.channel_id, message_id, remember)
        self._post.on_idle = on_idle

    @property
    def idle(self) -> bool:
        return self._post.idle

    @property
    def is_stuck(self) -> bool:
        return self._post.is_stuck and not self._post.channel_is_gone

    def show(self, night: Night, tables: Mapping[int, Projection], refused: int | None) -> None:
        self._post.show(partial(night_screen, night, tables, refused))

    def tells_apart(self, old: Night, new: Night, tables: Mapping[int, Projection]) -> bool:
        return night_screen(old, tables) != night_screen(new, tables)

    def try_again(self) -> None:
        self._post.let_in()

    def bring_down(self) -> None:
        self._post.repost()

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        if self._post.message_id in message_ids:
            self._post.was_deleted()

    async def call(self, night: Night, due: Mapping[int, Sequence[int]], first: bool) -> None:
        screen = call_screen(night, due, first)
        # The same call has the same nonce, so Discord drops one that a restart sends again.
        nonce = nonce_of(f"{night.id} {len(night.rounds)} {screen.parts}")
        async with optional_request(self._channels.budget, f"call the players of night {night.id}"):
            send = self._channels.by_id(night.channel_id).send
            await deliver(send, screen, editing=False, nonce=nonce)

    def stop(self) -> None:
        self._post.stop()
