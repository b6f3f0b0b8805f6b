"""Makes Discord and the tables what one gathering's saved state wants them to be.

Nothing here remembers how far it got. Each pass looks at what is lacking, supplies it and saves
that, so a failure or a restart at any point needs only another pass.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Generic, Protocol

from bot.chat.delivery.posts import Post
from bot.chat.delivery.threads import ThreadRefused
from bot.core.clock import Alarm
from bot.core.retry import Backoff, Unavailable
from bot.core.updater import Updater
from bot.gathering.games import HostedGame, as_wanted, new_table
from bot.gathering.messages import Messages
from bot.gathering.model import Change, G, Stage
from bot.gathering.rules import Rulebook
from bot.gathering.surroundings import Surroundings
from bot.gathering.wanted import Thread
from bot.tables.manager import MISSED_END_RETRY, SLACK
from bot.tables.projection import Projection, project
from bot.tables.refusals import ChannelBusy, TableGone
from bot.tables.setup import Status
from bot.tables.table import Table

log = logging.getLogger(__name__)

#: For how long a podium is tried again where it cannot be shown.
PODIUM_KEPT = 30 * 86_400
#: Hands finish all the time at sixteen tables, and one channel takes about an edit a second.
PROGRESS_EVERY = 6


class Keeper(Protocol[G]):
    around: Surroundings
    book: Rulebook[G]

    async def change(self, gathering_id: int, change: Change[G]) -> G: ...

    async def save_board(self, gathering_id: int, message_id: int | None) -> None: ...

    async def due(self, gathering: G, now: float) -> Change[G]: ...

    async def keep_in_step(self, gathering: G) -> None: ...


class Reconciler(Updater, Generic[G]):
    def __init__(self, gathering: G, message_id: int | None, keeper: Keeper[G]) -> None:
        self.name = name = f"{gathering.noun.title()} {gathering.id}"
        self._keeper, self._book, self._around = keeper, keeper.book, keeper.around
        super().__init__(name, self._around.clock, self._around.tasks)
        self._change = partial(keeper.change, gathering.id)
        channels, remember = self._around.channels, partial(keeper.save_board, gathering.id)
        board = Post(channels, name, gathering.channel_id, message_id, remember)
        self.messages = Messages[G](channels, name, board, self._change, self._shown)
        self._hold(gathering)
        #: By tag. They are read at the first pass, and kept up to date by `saw`.
        self._tables: dict[str, Table] = {}
        self._found, self._finding = False, asyncio.Lock()
        self._progress: Alarm | None = None
        #: Known to exist and not to be locked, until the gateway says otherwise.
        self._sound_threads: set[int] = set()
        #: Discord's error code, while it refuses to make a thread.
        self._refused: int | None = None
        #: For failures that must not hold back a pass that a change asks for.
        self._setbacks = Backoff(self._clock)

    def _hold(self, gathering: G) -> None:
        self.gathering = gathering
        self._games, self._plan = self._book.games(gathering), self._book.wanted(gathering)

    def adopt(self, gathering: G) -> None:
        """It has changed, and that is committed."""
        old = self._plan
        self._hold(gathering)
        tables = self.tables()
        # The tables' own progress waits for its turn.
        if not tables or old.board(tables, None) != self._plan.board(tables, None):
            self._show()
        self.messages.bring_down(old, self._plan)
        self.try_again()

    def try_again(self) -> None:
        self.messages.try_again()
        self.poke()

    def wake(self) -> None:
        """Anything may have happened unseen."""
        self._sound_threads.clear()
        self.try_again()
        self._show()

    def doubt_thread(self, thread_id: int) -> None:
        if thread_id in self._sound_threads:
            self.wake()

    def stop(self) -> None:
        super().stop()
        self.messages.stop()
        if self._progress:
            self._progress.cancel()

    def tables(self) -> dict[int, Projection]:
        """Those whose progress the board shows, by their game's index."""
        shown = self._games.keys() & self._tables.keys() if self._plan.shows_progress else ()
        return {self._games[tag].index: project(self._tables[tag], None) for tag in shown}

    def saw(self, table: Table) -> None:
        assert table.owner is not None
        self._tables[table.owner.tag], game = table, self._games.get(table.owner.tag)
        if game and game.changed(self.gathering, table) is not self.gathering:
            self.poke()
        if self._plan.shows_progress and self._progress is None and table.game.turn is None:
            self._progress = self._clock.call_later(PROGRESS_EVERY, self._show_progress)

    def _show_progress(self) -> None:
        self._progress = None
        self._show()

    def _show(self) -> None:
        if self._found:
            board = partial(self._plan.board, self.tables(), self._refused)
            self.messages.show(board, self._plan.cards)

    def _shown(self) -> None:
        if self.gathering.stage is Stage.OVER or self._plan.spent:
            self.poke()

    async def _update(self) -> None:
        try:
            await self._follow_clock()
            await self.steer_tables()
            await self._write_off_lost_games()
            await self._provide_threads()
            await self._open_tables()
            await self.steer_tables()
            if (call := self._plan.call) and (call.complete or self._refused is not None):
                await self.messages.send(call)
            await self._keeper.keep_in_step(self.gathering)
            await self._tidy_up()
            if self._refused is None:
                self._setbacks.failures = 0
        except Unavailable:
            raise
        except Exception as error:
            if not self._stopped:
                self._again_in(self._setbacks.failed(log, self.name, error))

    def _again_in(self, delay: float) -> None:
        self._around.scheduler.wake_in(self.gathering.noun, self.gathering.id, delay)

    async def _follow_clock(self) -> None:
        # While the gateway is down nobody could check in, or move. Reconnecting wakes this.
        if not self._around.outages.cuts_off(self.gathering.guild_id):
            now = self._clock.now() + SLACK
            await self._change(await self._keeper.due(self.gathering, now))
            if (at := self._plan.wake_at) is not None and at > now:
                await self._around.scheduler.save(self.gathering.noun, self.gathering.id, at)

    async def steer_tables(self) -> None:
        """Asks nothing of Discord, so the organiser's controls work even while that is failing."""
        manager = self._around.tables
        async with self._finding:
            if not self._found:
                for table in await manager.owned_by(self.gathering.noun, self.gathering.id):
                    assert table.owner is not None
                    # One that moved on while the others were loading has been seen since.
                    self._tables.setdefault(table.owner.tag, table)
                self._found = True
                self._show()
        for tag, table in list(self._tables.items()):
            if tag not in self._games and table.status is Status.OVER:
                self._tables.pop(tag, None)
                continue
            await self._note(tag, partial(self._as_seen, tag))
            try:
                await manager.change(table.id, partial(self._as_wanted, tag))
            except TableGone:
                self._tables.pop(tag, None)

    def _as_seen(self, tag: str, game: HostedGame[G], gathering: G) -> G:
        return game.changed(gathering, self._tables[tag]) if tag in self._tables else gathering

    def _as_wanted(self, tag: str, table: Table) -> Table:
        return as_wanted(self._games.get(tag), table)

    async def _note(self, tag: str, note: Callable[[HostedGame[G], G], G]) -> None:
        """Unless the game's result has come in meanwhile."""
        await self._change(lambda now: note(self._games[tag], now) if tag in self._games else now)

    def _lost(self, game: HostedGame[G], gathering: G) -> G:
        return game.ended(gathering, None, self._clock.now())

    async def _write_off_lost_games(self) -> None:
        """A damaged game, or one that cannot be opened, must not hold the rest up for good."""
        for tag, game in self._games.items():
            if tag not in self._tables and (game.table_id or game.called_off or game.hurried):
                await self._note(tag, self._lost)

    async def _open_tables(self) -> None:
        for tag in self._games:
            await self._open_table(tag)

    async def _open_table(self, tag: str) -> None:
        game = self._games.get(tag)
        if game is None or game.table_id or game.thread_id is None or game.called_off:
            return
        new = new_table(self.gathering, tag, game)
        try:
            # After a crash just here, the table is already open, and is found by its tag.
            table = self._tables.get(tag) or await self._around.tables.open(new)
        except ChannelBusy:
            await self._note(
                tag, lambda g, now: g.displaced(now) if g.displaced else self._lost(g, now)
            )
        else:
            await self._note(tag, lambda g, now: g.opened(now, table.id))

    def _threads(self) -> Iterator[Thread[G]]:
        """Each as it is wanted by the time that its turn comes."""
        for index in self._plan.threads:
            if thread := self._plan.threads.get(index):
                yield thread

    async def _provide_threads(self) -> None:
        for thread in self._threads():
            if thread.in_use and thread.id and not await self._is_usable(thread.id):
                await self._now_has(thread, None)
                await self.steer_tables()
        for thread in self._threads():
            if thread.in_use and thread.id is None and not await self._make(thread):
                break
        else:
            self._set_refused(None)
        for thread in self._threads():
            if thread.id and thread.members != thread.inside:
                for user_id in set(thread.inside) - set(thread.members):
                    await self._around.threads.dismiss(thread.id, user_id)
                if new := [user for user in thread.members if user not in thread.inside]:
                    await self._around.threads.admit(thread.id, *new)
                await self._change(thread.admitted)

    async def _now_has(self, thread: Thread[G], thread_id: int | None) -> None:
        await self._change(lambda now: thread.made(now, thread_id))

    async def _is_usable(self, thread_id: int) -> bool:
        if thread_id in self._sound_threads:
            return True
        # Added first, so that a deletion while Discord is being asked is not missed.
        self._sound_threads.add(thread_id)
        usable = False
        try:
            usable = await self._around.threads.is_usable(self.gathering.guild_id, thread_id)
        finally:
            if not usable:
                self._sound_threads.discard(thread_id)
        return usable

    async def _make(self, thread: Thread[G]) -> bool:
        """False if Discord refuses, which the board then explains."""

        def is_taken(found: int) -> bool:
            # One that another game has would be taken up, and given up, for ever.
            return thread.like.is_taken(found) or bool(self._around.tables.id_in_channel(found))

        try:
            thread_id = await self._around.threads.make(thread.like._replace(is_taken=is_taken))
        except ThreadRefused as refusal:
            self._set_refused(refusal.code)
            self._again_in(self._setbacks.failed(log, self.name, Unavailable()))
            if refusal.channel_gone:
                await self._change(lambda now: self._book.homeless(now, self._clock.now()))
            return False
        self._sound_threads.add(thread_id)
        await self._now_has(thread, thread_id)
        return True

    def _set_refused(self, code: int | None) -> None:
        if code != self._refused:
            if code is not None:
                log.warning("%s cannot make a thread: Discord's error %d", self.name, code)
            self._refused = code
            self._show()

    async def _tidy_up(self) -> None:
        threads = self._around.threads
        for thread in self._threads():
            if thread.id and thread.renamed:
                await threads.rename(thread.id, thread.like.name, thread.like.plain_name)
                await self._change(thread.renamed)
        for thread_id in self._plan.spent:
            archived = self._plan.spent.get(thread_id)
            if archived and not self.messages.is_writing_in(thread_id):
                # After whatever waits to be said in it, which would open it again.
                await self._around.outbox.flush(thread_id)
                await threads.archive(thread_id)
                await self._change(archived)
        if self.gathering.stage is not Stage.OVER or self._plan.spent or self._games:
            return
        if self.messages.is_stuck and self._clock.now() < self._plan.ended_at + PODIUM_KEPT:
            self._again_in(MISSED_END_RETRY)
        else:
            # A change since this pass began has asked for another, and may have left it work.
            await self._change(
                lambda now: replace(now, closed=self.messages.idle and not self._wanted)
            )
