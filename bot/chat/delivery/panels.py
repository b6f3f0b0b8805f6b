"""One player's ephemeral panel, which only an interaction's token can reach."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import aiohttp
import discord

from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.replies import Interaction, clicked_privately
from bot.chat.delivery.tokens import Token
from bot.chat.delivery.writer import Writer, is_passing, patiently
from bot.chat.screens.common.parts import Screen
from bot.chat.screens.table.panel import Aside, panel_screen
from bot.tables.table import Table

if TYPE_CHECKING:
    from bot.app import EuchreBot

TOKEN_LIFE = 14 * 60
#: Discord takes no acknowledgement after 3 s, so waiting longer only holds up the redraw.
ACKNOWLEDGEMENT_PATIENCE = 4
#: Seconds for which a refusal stays on the panel, however fast the game moves.
READING_TIME = 6
ALREADY_ACKNOWLEDGED = 40060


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
        self._token: Token | None = None
        self._expires = 0.0
        self._message_id: int | None = None
        self._shown: Screen | None = None
        #: The latest drawing, and what it was drawn from.
        self._drawn: tuple[Table, object, Screen] | None = None
        self._holds = self._in_flight = self._sent = 0
        self._aside, self._aside_decision, self._aside_until = Aside(), -1, 0.0

    @property
    def reachable(self) -> bool:
        return self._holds > 0 or self._live_token() is not None

    def _live_token(self) -> Token | None:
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
        aside, faces = self._aside if current else Aside(), self._bot.faces
        rest, drawn = (aside, bool(faces.emojis)), self._drawn
        if drawn is None or drawn[0] is not table or drawn[1] != rest:
            drawn = self._drawn = table, rest, panel_screen(table, self._user_id, faces, aside)
        return drawn[2]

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
        clicked = interaction.message if clicked_privately(interaction) and not fresh else None
        message_id = clicked.id if clicked else None
        try:
            async with asyncio.timeout(ACKNOWLEDGEMENT_PATIENCE):
                if clicked:
                    await self._send(response.edit_message, self._draw(), editing=True)
                else:
                    how = {"editing": False, "ephemeral": True}
                    sent = await self._send(response.send_message, self._draw(), **how)
                    message_id = sent.message_id
        except Exception as error:
            # It may have landed with only its answer lost. If not, the first edit drops the token.
            doubtful = is_passing(error) or getattr(error, "code", None) == ALREADY_ACKNOWLEDGED
            if doubtful and not self._live_token():
                self._keep(interaction, expires, message_id)
            raise
        if (old := self._live_token()) and self._message_id not in (message_id, None):
            self._bot.tasks.spawn(_remove(old), "Removing an old panel")
        self._keep(interaction, expires, message_id)

    def _keep(self, interaction: Interaction, expires: float, message_id: int | None) -> None:
        self._token, self._expires, self._message_id = Token(interaction), expires, message_id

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


async def _remove(token: Token) -> None:
    # If it stays, its buttons still explain themselves.
    with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
        await patiently(token.delete_original_response())
