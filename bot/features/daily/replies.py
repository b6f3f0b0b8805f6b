"""The computers' moves in a daily deal. The same moves always get the same replies.

A seed alone would promise that only until an upgrade changed the expert. So the first reply to
each position is stored, and stands for the day. That also spares most of the thinking.
"""

from bot.core.locks import Locks
from bot.core.refusal import Refusal
from bot.tables.setup import Owner
from bot.thinking import Thinker
from db import daily as stored
from db.connection import Database
from db.daily import Day
from euchre.game import Game
from euchre.moves import Move, parse_move
from euchre.tournaments import daily
from euchre.views import View, view_of


class FixedReplies:
    def __init__(self, db: Database, thinker: Thinker) -> None:
        self._db, self._thinker = db, thinker
        self._thinking = Locks()

    async def reply(self, owner: Owner, view: View) -> Move:
        return await self._reply(owner.id, view)

    async def expert_hands(self, day: Day) -> tuple[daily.Played, ...]:
        """How the expert does in the player's seat, against the same replies."""
        if day.expert:
            return day.expert
        game = Game.new(daily.RULES)
        for deal in day.deals:
            game = game.deal(deal)
            while game.turn is not None:
                game = game.apply(await self._reply(day.id, view_of(game, game.turn)))
        hands = daily.played_hands(game)
        await stored.save_expert(self._db, day.id, hands)
        return hands

    async def _reply(self, day_id: int, view: View) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        position = daily.position_of(view)
        async with self._thinking[hash((day_id, position))]:
            if known := await stored.reply(self._db, day_id, position):
                return parse_move(known)
            day = await stored.day_by_id(self._db, day_id)
            if day is None:
                raise Refusal("That daily deal is no longer stored.")
            move = await self._thinker.choose_patiently(daily.on_its_own(view), day.seed)
            await stored.save_reply(self._db, day_id, position, str(move))
            return move
