"""One player's ephemeral panel, which only an interaction's token can reach."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import discord
from msgspec import msgpack

from bot.chat.delivery.errors import UNKNOWN_MESSAGE, is_passing
from bot.chat.delivery.interactions import Interaction, clicked_privately
from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.replies import TOKEN_LIFE, delete_reply
from bot.chat.delivery.writer import Writer
from bot.chat.private_api import Token
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import Screen
from bot.core.clock import Clock
from bot.core.tasks import Tasks
from bot.features.play.screens.panel import PanelNote, panel_screen
from bot.tables.projection import Snapshot
from bot.tables.setup import Status
from db.preferences import DEFAULTS, Preferences

#: Discord takes no acknowledgement after 3 s, so waiting longer only holds up the redraw.
ACKNOWLEDGEMENT_PATIENCE = 4
#: Seconds for which a refusal stays on the panel, however fast the game moves.
READING_TIME = 6
#: Seconds after which an edit with an older token is given up, in favour of a newer token.
SLOW_EDIT = 2
ALREADY_ACKNOWLEDGED = 40060


class _Drawing(NamedTuple):
    """What is kept of a screen. Thousands of whole ones would keep the garbage collector busy."""

    source: object
    packed: bytes


@dataclass(slots=True)
class _Copy:
    """A message that holds the panel, and the latest interaction that answered with it."""

    interaction_id: int
    #: None if Discord's answer was lost.
    message_id: int | None
    token: Token
    expires: float
    shown: _Drawing | None = None


class Panel(Writer):
    """Of its copies, the one with the highest interaction id stays, and the rest are deleted."""

    def __init__(
        self,
        snapshot: Snapshot,
        user_id: int,
        faces: Faces,
        clock: Clock,
        tasks: Tasks,
        on_lost: Callable[[], None],
        *,
        web: bool = False,
    ) -> None:
        super().__init__(f"A panel of game {snapshot.id}", clock, tasks)
        self._snapshot, self._user_id = snapshot, user_id
        self._faces, self._on_lost, self._web = faces, on_lost, web
        self._copy: _Copy | None = None
        #: Older copies, by message, until no answer is on its way that might make one the newest.
        self._spare: dict[int, _Copy] = {}
        self._deleted = deque[int](maxlen=8)
        self._holds = self._in_flight = self._sent = 0
        #: The writer's edit that is on its way, and since when.
        self._editing: tuple[asyncio.Timeout, float] | None = None
        self._note, self._note_decision, self._note_until = PanelNote(), -1, 0.0
        self._heard: PanelNote | None = None
        #: None until they have been read.
        self.wants: Preferences | None = None
        #: Why the public table cannot be shown.
        self.obstacle = ""
        #: It was last used in the lobby. Discord would not say if it had since been dismissed.
        self.unseen = False

    @property
    def expires(self) -> float:
        return self._copy.expires if self._copy else 0

    @property
    def reachable(self) -> bool:
        return self._holds > 0 or self._live_copy() is not None

    @property
    def settled(self) -> bool:
        return super().settled and not self._holds

    def is_in(self, message_id: int) -> bool:
        return self._copy is not None and self._copy.message_id == message_id

    def _live_copy(self) -> _Copy | None:
        if self._clock.now() >= self.expires:
            self._copy = None
        return self._copy

    def show(self, snapshot: Snapshot, *, redraw: bool = True) -> None:
        self._snapshot = snapshot
        if redraw:
            self.redraw()

    def redraw(self) -> None:
        if not self._holds and self._live_copy():
            self.poke()

    def set_note(self, note: PanelNote, decision: int, *, linger: bool = False) -> None:
        self._note, self._note_decision = note, decision
        self._note_until = self._clock.now() + READING_TIME if linger else 0

    def hear(self, reaction: PanelNote) -> None:
        """It never takes the place of a hint, a refusal or a menu."""
        showing = self._note_at(self._snapshot.public.decision)
        if (self.wants or DEFAULTS).reactions and showing in (PanelNote(), self._heard):
            self._heard = reaction
            self.set_note(reaction, -1, linger=True)
            self.redraw()

    def _note_at(self, decision: int) -> PanelNote:
        current = self._note_decision == decision or self._clock.now() < self._note_until
        return self._note if current or self._note.lasts else PanelNote()

    def _source(self) -> tuple[Snapshot, PanelNote, Preferences, str, bool]:
        note = self._note_at(self._snapshot.seen_by(self._user_id).decision)
        return self._snapshot, note, self.wants or DEFAULTS, self.obstacle, bool(self._faces.emojis)

    def _draw(self) -> tuple[Screen, _Drawing]:
        snapshot, note, wants, obstacle, _ = source = self._source()
        table = snapshot.seen_by(self._user_id)
        screen = panel_screen(table, self._faces, note, wants, obstacle, web=self._web)
        return screen, _Drawing(source, msgpack.encode(screen.parts))

    @contextmanager
    def held(self) -> Iterator[None]:
        """While an acknowledgement is on its way to redraw the panel, the writer need not."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            if not self._holds:
                self._delete_spares()
                if (copy := self._live_copy()) is None:
                    self._on_lost()
                elif copy.shown is None or copy.shown.source != self._source():
                    self.poke()

    async def acknowledge(self, interaction: Interaction, *, fresh: bool = False) -> None:
        """Answer with the panel: in place if it was clicked, or else as a new message."""
        self.unseen = self._snapshot.public.status is Status.LOBBY
        clicked = interaction.message if clicked_privately(interaction) and not fresh else None
        if clicked and clicked.id not in self._deleted:
            try:
                return await self._answer(interaction, clicked.id)
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
        return await self._answer(interaction, None)

    async def _answer(self, interaction: Interaction, message_id: int | None) -> None:
        expires, response = self._clock.now() + TOKEN_LIFE, interaction.response
        copy = _Copy(interaction.id, message_id, Token(interaction), expires)
        if self._copy and self._copy.message_id == message_id:
            self._copy.shown = None
        try:
            async with asyncio.timeout(ACKNOWLEDGEMENT_PATIENCE):
                if message_id:
                    edit = partial(copy.token.edit_clicked, interaction)
                    await self._send(copy, *self._draw(), edit, editing=True)
                else:
                    how: dict[str, Any] = {"editing": False, "ephemeral": True}
                    copy.message_id = (
                        await self._send(copy, *self._draw(), response.send_message, **how)
                    ).message_id
        except Exception as error:
            if isinstance(error, TimeoutError):
                self._confirm_later()
            # It may have landed with only its answer lost. If not, the first edit drops the token.
            doubtful = is_passing(error) or getattr(error, "code", None) == ALREADY_ACKNOWLEDGED
            if doubtful and not self._live_copy():
                self._copy = copy
            raise
        self._keep(copy)

    def _keep(self, new: _Copy) -> None:
        old = self._live_copy()
        if old and old.interaction_id > new.interaction_id:
            old, new = new, old
        self._copy = new
        if old and old.message_id is not None:
            self._spare[old.message_id] = old
        self._spare.pop(new.message_id or 0, None)
        # Discord has just answered, so whatever held the writer up is over.
        self._backoff.not_before = 0
        self.end_back_off()
        if self._editing and self._clock.now() - self._editing[1] > SLOW_EDIT:
            with suppress(RuntimeError):  # It has been given up already.
                self._editing[0].reschedule(0)

    def _delete_spares(self) -> None:
        for message_id, copy in self._spare.items():
            self._deleted.append(message_id)
            self._tasks.spawn(delete_reply(copy.token), "Deleting an old panel")
        self._spare.clear()

    async def _send(
        self,
        copy: _Copy,
        screen: Screen,
        drawing: _Drawing,
        call: Callable[..., Awaitable[Any]],
        **how: Any,
    ) -> Any:
        alone, copy.shown = not self._in_flight, None
        self._in_flight += 1
        self._sent = number = self._sent + 1
        try:
            answer = await deliver(call, screen, **how)
        finally:
            self._in_flight -= 1
        # Requests that overlap may land in either order, so then the writer sends again.
        if alone and self._sent == number:
            copy.shown = drawing
        return answer

    def _forget_shown(self) -> None:
        if self._copy:
            self._copy.shown = None

    async def _write(self) -> None:
        copy = self._live_copy()
        if copy is None or self._holds:
            return
        screen, drawing = self._draw()
        if copy.shown and copy.shown.packed == drawing.packed:
            return
        try:
            async with asyncio.timeout(None) as limit:
                self._editing = limit, self._clock.now()
                await self._send(
                    copy, screen, drawing, copy.token.edit_original_response, editing=True
                )
        except Exception as error:
            if self._copy is not copy:
                # The failure was an older token's, and must not hold the newer one back.
                if isinstance(error, TimeoutError):
                    self._confirm_later()
                self._forget_shown()
                self.poke()
            elif isinstance(error, discord.HTTPException) and not is_passing(error):
                self._copy = None
                self._on_lost()
            else:
                raise
        finally:
            self._editing = None
