"""One player's ephemeral panel, which only an interaction's token can reach."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import discord

from bot.delivery.payloads import deliver
from bot.delivery.replies import Interaction, clicked_privately
from bot.delivery.writer import Writer, is_passing, patiently
from bot.tables.table import Table
from bot.ui.panel import Aside, panel_screen
from bot.ui.parts import Screen

if TYPE_CHECKING:
    from bot.app import EuchreBot

TOKEN_LIFE = 14 * 60
#: Discord takes no acknowledgement after 3 s, so waiting longer only holds up the redraw.
ACKNOWLEDGEMENT_PATIENCE = 4
#: Seconds for which a refusal stays on the panel, however fast the game moves.
READING_TIME = 6


class Panel:
    def __init__(
        self,
        bot: "EuchreBot",
        user_id: int,
        table: Callable[[], Table],
        on_lost: Callable[[], None],
    ) -> None:
        self._bot, self._user_id, self._table, self._on_lost = bot, user_id, table, on_lost
        self._writer = Writer(self._write, f"A panel of game {table().id}", bot.clock, bot.tasks)
        self._token: Interaction | None = None
        self._expires = 0.0
        self._message_id: int | None = None
        self._shown: Screen | None = None
        self._holds = self._in_flight = self._sent = 0
        self._aside, self._aside_decision, self._aside_until = Aside(), -1, 0.0

    @property
    def reachable(self) -> bool:
        return self._holds > 0 or self._live_token() is not None

    def _live_token(self) -> Interaction | None:
        if self._bot.clock.now() >= self._expires:
            self._token = None
        return self._token

    def redraw(self) -> None:
        if not self._holds and self._live_token():
            self._writer.poke()

    def set_aside(self, aside: Aside, decision: int, *, linger: bool = False) -> None:
        self._aside, self._aside_decision = aside, decision
        self._aside_until = self._bot.clock.now() + READING_TIME if linger else 0

    def _draw(self) -> Screen:
        table = self._table()
        current = (
            self._aside_decision == table.decision or self._bot.clock.now() < self._aside_until
        )
        return panel_screen(
            table, self._user_id, self._bot.faces, self._aside if current else Aside()
        )

    @contextmanager
    def held(self) -> Iterator[None]:
        """While an acknowledgement is on its way to redraw the panel, the writer need not."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            if not self.reachable:
                self._on_lost()
            elif self._shown is None or self._shown != self._draw():
                self.redraw()

    async def acknowledge(self, interaction: Interaction, *, fresh: bool = False) -> None:
        """Answer with the panel: in place if it was clicked, or else as a new message."""
        expires, response = self._bot.clock.now() + TOKEN_LIFE, interaction.response
        async with asyncio.timeout(ACKNOWLEDGEMENT_PATIENCE):
            if interaction.message and clicked_privately(interaction) and not fresh:
                await self._send(response.edit_message, self._draw(), editing=True)
                message_id = interaction.message.id
            else:
                screen = self._draw()
                sent = await self._send(
                    response.send_message, screen, editing=False, ephemeral=True
                )
                message_id = sent.message_id
        if (old := self._live_token()) and self._message_id != message_id:
            self._bot.tasks.spawn(_remove(old), "Removing an old panel")
        self._token, self._expires, self._message_id = interaction, expires, message_id

    async def _send(self, call: Callable[..., Awaitable[Any]], screen: Screen, **how: Any) -> Any:
        alone, self._shown = not self._in_flight, None
        self._in_flight += 1
        self._sent = number = self._sent + 1
        try:
            answer = await deliver(call, screen, **how)
        finally:
            self._in_flight -= 1
        # Requests that overlap may land in either order, so then the writer sends again.
        if alone and self._sent == number:
            self._shown = screen
        return answer

    async def _write(self) -> None:
        token = self._live_token()
        if token is None or self._holds or (screen := self._draw()) == self._shown:
            return
        try:
            await patiently(self._send(token.edit_original_response, screen, editing=True))
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            if self._token is token:
                self._token = None
                self._on_lost()


async def _remove(token: Interaction) -> None:
    # If it stays, its buttons still explain themselves.
    with suppress(discord.HTTPException, OSError):
        await patiently(token.delete_original_response())
