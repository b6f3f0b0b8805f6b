"""A gathering's board, and the card in each of its threads."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from functools import partial
from typing import Generic

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.posts import Post, nonce_of
from bot.chat.delivery.threads import optional_request
from bot.chat.widgets.parts import Screen
from bot.gathering.model import Change, G
from bot.gathering.wanted import Call, Card, Wanted


class Messages(Generic[G]):
    """Only `send` waits."""

    def __init__(
        self,
        channels: Channels,
        name: str,
        board: Post,
        change: Callable[[Change[G]], Awaitable[G]],
        on_idle: Callable[[], None],
    ) -> None:
        self._channels, self._name, self._board, self._change = channels, name, board, change
        self._on_idle = board.on_idle = on_idle
        #: By thread.
        self._cards: dict[int, Post] = {}

    @property
    def _posts(self) -> list[Post]:
        return [self._board, *self._cards.values()]

    @property
    def idle(self) -> bool:
        return all(post.idle for post in self._posts)

    @property
    def is_stuck(self) -> bool:
        """The board cannot be shown for now, and is tried no more until `try_again`."""
        return self._board.is_stuck and not self._board.channel_is_gone

    def is_writing_in(self, thread_id: int) -> bool:
        return thread_id in self._cards and not self._cards[thread_id].idle

    def show(self, board: Callable[[], Screen], cards: Mapping[int, Card[G]]) -> None:
        self._board.show(board)
        for thread_id in self._cards.keys() - cards.keys():
            self._cards.pop(thread_id).stop()
        for thread_id, card in cards.items():
            if thread_id not in self._cards:
                remember = partial(self._remember, card)
                post = Post(self._channels, self._name, thread_id, card.message_id, remember)
                self._cards[thread_id], post.on_idle = post, self._on_idle
            self._cards[thread_id].show(card.draw)

    async def _remember(self, card: Card[G], message_id: int | None) -> None:
        await self._change(lambda now: card.posted(now, message_id))

    def bring_down(self, old: Wanted[G], new: Wanted[G]) -> None:
        if old.edition != new.edition:
            self._board.repost()
        for thread_id in self._cards.keys() & old.cards.keys() & new.cards.keys():
            if old.cards[thread_id].edition != new.cards[thread_id].edition:
                self._cards[thread_id].repost()

    async def send(self, call: Call[G]) -> None:
        screen, send = call.draw(), self._channels.by_id(self._board.channel_id).send
        # The same call has the same nonce, so Discord drops one that a restart sends again.
        nonce = nonce_of(f"{call.key} {screen.parts}")
        async with optional_request(self._channels.budget, f"call the players of {self._name}"):
            await deliver(send, screen, editing=False, nonce=nonce)
        await self._change(call.sent)

    def try_again(self) -> None:
        for post in self._posts:
            post.let_in()

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        for post in self._posts:
            if post.message_id in message_ids:
                post.was_deleted()

    def stop(self) -> None:
        for post in self._posts:
            post.stop()
