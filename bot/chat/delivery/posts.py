"""A public message that the bot keeps up to date, and posts again when it has to."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.errors import ARCHIVED, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, is_passing
from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.writer import Writer
from bot.chat.private_api import TOO_MANY_OLD_EDITS, edit_post
from bot.chat.widgets.parts import TEXT, Screen, walk

log = logging.getLogger(__name__)

#: Deleted, edited too often when old, or in an archived thread.
POST_AGAIN = {UNKNOWN_MESSAGE, TOO_MANY_OLD_EDITS, ARCHIVED}
#: The channel is gone, hidden, forbidden or locked.
SHUT_OUT = {10003, 50001, 50013, 160005}


def _says(message: discord.Message, screen: Screen) -> bool:
    def words(parts: list[Any]) -> list[str]:
        return [part["content"].strip() for part in walk(parts) if part["type"] == TEXT]

    return words([part.to_dict() for part in message.components]) == words(screen.parts)


def nonce_of(posting: str) -> str:
    """The same for each try at one posting, so that Discord drops a duplicate."""
    return hashlib.sha256(posting.encode()).hexdigest()[:24]


class Post(Writer):
    """`remember` stores the message's id, so that the same message goes on after a restart."""

    def __init__(
        self,
        channels: Channels,
        name: str,
        channel_id: int,
        message_id: int | None,
        remember: Callable[[int | None], Awaitable[None]],
    ) -> None:
        super().__init__(name, channels.clock, channels.tasks)
        self._channels, self.remember = channels, remember
        self.channel_id, self.message_id = channel_id, message_id
        #: The newest screen, or else how to draw it.
        self._newest: Screen | Callable[[], Screen | None] | None = None
        self._asked = False
        #: Discord's error, if the bot may not write here. Nothing is tried until `let_in`.
        self.shut_out = 0
        self._shown: Screen | None = None
        self._stale = False
        self._replaced = self._remembered = message_id
        #: Old messages that have yet to be deleted: (channel, message).
        self._obsolete: list[tuple[int, int]] = []

    def show(self, draw: Callable[[], Screen | None]) -> None:
        """`draw` is called only if this is still the newest by then. None takes the post down."""
        self._newest, self._asked = draw, True
        self.poke()

    def _draw(self) -> Screen | None:
        if callable(self._newest):
            self._newest = self._newest()
        return self._newest

    @property
    def age(self) -> float:
        if self.message_id is None:
            return 0
        return self._clock.now() - discord.utils.snowflake_time(self.message_id).timestamp()

    @property
    def is_stuck(self) -> bool:
        return bool(self.shut_out) or self.gave_up

    @property
    def channel_is_gone(self) -> bool:
        return self.shut_out == UNKNOWN_CHANNEL

    def repost(self) -> None:
        self._stale = self.message_id is not None
        self.poke()

    def was_deleted(self) -> None:
        self.message_id = self._shown = None
        self.poke()

    def move_to(self, channel_id: int) -> None:
        self.channel_id, self.shut_out = channel_id, 0
        self.was_deleted()

    def let_in(self) -> None:
        if self.is_stuck:
            self.shut_out = 0
            self.poke()

    def _is_current(self, screen: Screen | None) -> bool:
        if screen is None:
            return self.message_id is None
        return screen == self._shown and not self._stale

    def _forget_shown(self) -> None:
        self._shown = None

    async def _write(self) -> None:
        if self.shut_out or not self._asked:
            return
        try:
            if not self._is_current(screen := self._draw()):
                if screen is not None:
                    await self._channels.budget.spend()
                await self._publish(self._draw())
            if self._remembered != (message_id := self.message_id):
                await self.remember(message_id)
                self._remembered = message_id
            while self._obsolete:
                await self._channels.budget.spend()
                await self._delete(*self._obsolete[0])
                del self._obsolete[0]
        except discord.HTTPException as error:
            if error.code not in SHUT_OUT:
                raise
            log.warning("%s cannot be shown: Discord's error %d", self._name, error.code)
            self.shut_out = error.code

    async def _publish(self, screen: Screen | None) -> None:
        if self._is_current(screen):
            return
        # Until Discord answers, nobody knows what the message shows.
        self._shown = None
        channel = self._channels.by_id(self.channel_id)
        if screen is None:
            self._become(None)
        elif self.message_id is None or self._stale:
            nonce = nonce_of(f"{self._name} {self.channel_id} {self._replaced}")
            message = await deliver(channel.send, screen, editing=False, nonce=nonce)
            if _says(message, screen):
                self._shown = screen
            else:
                # An earlier try had landed, and Discord has answered with that one.
                self.poke()
            self._become(message.id)
        else:
            try:
                await deliver(partial(edit_post, channel, self.message_id), screen, editing=True)
                self._shown = screen
            except discord.HTTPException as error:
                if error.code not in POST_AGAIN:
                    raise
                self.was_deleted() if error.code == UNKNOWN_MESSAGE else self.repost()

    def _become(self, message_id: int | None) -> None:
        if self.message_id is not None:
            self._obsolete.append((self.channel_id, self.message_id))
        self.message_id, self._stale = message_id, False
        self._replaced = message_id or self._replaced

    async def _delete(self, channel_id: int, message_id: int) -> None:
        try:
            await self._channels.by_id(channel_id).get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            # Shut out, it keeps the old message in mind for when it is let in again.
            if is_passing(error) or (error.code in SHUT_OUT and channel_id == self.channel_id):
                raise
