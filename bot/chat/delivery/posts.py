"""A public message that the bot keeps up to date, and posts again when it has to."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

import discord

from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.writer import Writer, is_passing, patiently
from bot.chat.screens.common.parts import TEXT, Screen, walk

if TYPE_CHECKING:
    from bot.app import EuchreBot

log = logging.getLogger(__name__)

#: Deleted, edited too often when old, or in an archived thread.
POST_AGAIN = {10008, 30046, 50083}
#: The channel is gone, hidden, forbidden or locked.
SHUT_OUT = {10003, 50001, 50013, 160005}
#: Discord limits edits to a message that is over an hour old.
OLDEST_EDIT = 55 * 60


def _says(message: discord.Message, screen: Screen) -> bool:
    def words(parts: list[Any]) -> list[str]:
        return [part["content"].strip() for part in walk(parts) if part["type"] == TEXT]

    return words([part.to_dict() for part in message.components]) == words(screen.parts)


class Post:
    """Call `writer.poke()` whenever `draw` might give something new. None takes the post down.

    `remember` stores the message's id, so that the same message goes on after a restart.
    """

    def __init__(
        self,
        bot: "EuchreBot",
        name: str,
        channel_id: int,
        message_id: int | None,
        draw: Callable[[], Screen | None],
        remember: Callable[[], Awaitable[None]],
    ) -> None:
        self._bot, self._name, self._draw, self._remember = bot, name, draw, remember
        self.channel_id, self.message_id = channel_id, message_id
        self.writer = Writer(self._write, name, bot.clock, bot.tasks)
        #: The bot may not write here. Nothing is tried until `let_in`.
        self.shut_out = False
        self._shown: Screen | None = None
        self._stale = False
        self._replaced = self._remembered = message_id
        self._litter: list[tuple[int, int]] = []

    @property
    def age(self) -> float:
        if self.message_id is None:
            return 0
        return self._bot.clock.now() - discord.utils.snowflake_time(self.message_id).timestamp()

    @property
    def is_stuck(self) -> bool:
        return self.shut_out or self.writer.gave_up

    def repost(self) -> None:
        self._stale = self.message_id is not None
        self.writer.poke()

    def was_deleted(self) -> None:
        self.message_id = self._shown = None
        self.writer.poke()

    def move_to(self, channel_id: int) -> None:
        self.channel_id, self.shut_out = channel_id, False
        self.was_deleted()

    def let_in(self) -> None:
        if self.is_stuck:
            self.shut_out = False
            self.writer.poke()

    def _is_current(self, screen: Screen | None) -> bool:
        if screen is None:
            return self.message_id is None
        return screen == self._shown and not self._stale

    async def _write(self) -> None:
        if self.shut_out:
            return
        try:
            # While something is shown, a poke nearly always brings news: draw once, after the wait.
            if self._shown is not None or not self._is_current(self._draw()):
                await self._bot.budget.spend()
                await patiently(self._publish(self._draw()))
            if self._remembered != (message_id := self.message_id):
                await self._remember()
                self._remembered = message_id
            while self._litter:
                await self._bot.budget.spend()
                await patiently(self._delete(*self._litter[0]))
                del self._litter[0]
        except discord.HTTPException as error:
            if error.code not in SHUT_OUT:
                raise
            log.warning("%s cannot be shown: Discord's error %d", self._name, error.code)
            self.shut_out = True

    async def _publish(self, screen: Screen | None) -> None:
        if self._is_current(screen):
            return
        # Until Discord answers, nobody knows what the message shows.
        self._shown = None
        channel = self._bot.get_partial_messageable(self.channel_id)
        if screen is None:
            self._become(None)
        elif self.message_id is None or self._stale or self.age > OLDEST_EDIT:
            message = await deliver(channel.send, screen, editing=False, nonce=self._nonce())
            if _says(message, screen):
                self._shown = screen
            else:
                # An earlier try had landed, and Discord has answered with that one.
                self.writer.poke()
            self._become(message.id)
        else:
            try:
                edit = channel.get_partial_message(self.message_id).edit
                await deliver(edit, screen, editing=True)
                self._shown = screen
            except discord.HTTPException as error:
                if error.code not in POST_AGAIN:
                    raise
                self.was_deleted() if error.code == 10008 else self.repost()

    def _nonce(self) -> str:
        """The same for each try at one posting, so that Discord drops a duplicate."""
        posting = f"{self._name} {self.channel_id} {self._replaced}"
        return hashlib.sha256(posting.encode()).hexdigest()[:24]

    def _become(self, message_id: int | None) -> None:
        if self.message_id is not None:
            self._litter.append((self.channel_id, self.message_id))
        self.message_id, self._stale = message_id, False
        self._replaced = message_id or self._replaced

    async def _delete(self, channel_id: int, message_id: int) -> None:
        try:
            await self._bot.http.delete_message(channel_id, message_id)
        except discord.HTTPException as error:
            # Shut out, it keeps the old message in mind for when it is let in again.
            if is_passing(error) or (error.code in SHUT_OUT and channel_id == self.channel_id):
                raise
