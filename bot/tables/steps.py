"""What a table does by itself: dealing, computers' moves, time-outs, and closing when idle."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.tables import agreements, ending, lobby, notices, play
from bot.tables.ports import DealSource, FixedComputer
from bot.tables.schedule import Action, idle_step
from bot.tables.setup import Happening
from bot.tables.table import Table
from bot.thinking import Thinker
from euchre.conventions import Conventions


def _remind(table: Table) -> Table:
    due = idle_step(table)
    assert due is not None
    return notices.add(replace(table, reminded_at=due.at), Happening.REMINDED, None)


_WHEN_IDLE: dict[Action, Callable[[Table], Table]] = {
    Action.RELEASE_SEATS: lobby.release_seats,
    Action.AGE_PAUSE: lambda table: replace(table, pause_is_old=True),
    Action.REMIND: _remind,
    Action.CLOSE: ending.close_idle,
}


class Steps:
    def __init__(
        self,
        computer: Thinker,
        deals: DealSource,
        conventions_of: Callable[[int], Awaitable[Conventions]],
    ) -> None:
        self._computer, self._deals, self._conventions_of = computer, deals, conventions_of
        #: Set by the feature whose tables have `fixed_replies`.
        self.fixed: FixedComputer | None = None
        #: A computer's move, while it waits out its pause: the revision, and the change.
        self._thought: dict[int, tuple[int, Callable[[Table], Table]]] = {}

    async def plan(self, table: Table, action: Action) -> Callable[[Table], Table]:
        """The change to make, if the table is still the same by then."""
        game = table.game
        if action in _WHEN_IDLE:
            return _WHEN_IDLE[action]
        if action is Action.DEAL:
            agreed = await agreements.for_next_hand(table, self._conventions_of)
            upcoming = table.deals[len(game.hands) :]
            cards = upcoming[0] if upcoming else self._deals(table.rules, game.next_dealer)
            return lambda t: play.deal(agreements.agree(t, agreed), cards)
        if action is Action.LAST_CARD:
            return lambda t: play.make_move(t, game.legal()[0], play.AUTO)
        if (thought := self._thought.get(table.id)) and thought[0] == table.revision:
            return thought[1]
        seat = game.hand.board.actor
        view, level = table.view(seat), table.seats[seat].level
        if table.policy.fixed_replies:
            assert self.fixed and table.owner
            move = await self.fixed.reply(table.owner, view)
        else:
            move, level = await self._computer.choose(view, level)
        if action is Action.TIME_OUT:
            return lambda t: play.time_out(t, move)
        self._thought[table.id] = thought = table.revision, lambda t: play.make_move(t, move, level)
        return thought[1]

    def forget(self, table_id: int) -> None:
        self._thought.pop(table_id, None)
