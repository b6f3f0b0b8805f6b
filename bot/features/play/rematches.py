"""The game that follows a finished one: whether there is one, and a seat at it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.core.refusal import Refusal
from bot.tables.commands import Actor, Join, NewTable, Rejoin
from bot.tables.manager import TableManager
from bot.tables.projection import Projection
from bot.tables.refusals import START_ANOTHER
from bot.tables.setup import Person, Status
from db.connection import Reader
from db.results import StoredGame, load_game
from db.settings import guild_settings
from euchre.ai.levels import Level
from euchre.scorebook.results import Participant


def why_no_rematch(
    owner_kind: str | None, dealt: bool, stays: Sequence[Participant], user_id: int | None
) -> str:
    """Empty if there is one for this person or, with None, for anyone."""
    if owner_kind or not dealt:
        return "This game has no rematch."
    if not any(p.user_id and not p.erased and user_id in (None, p.user_id) for p in stays):
        return "A rematch is for those who played this game."
    return ""


def _following(last: StoredGame, user_id: int, seat: int, timer: int) -> NewTable:
    """The same rules, computers and sides. The others' seats are held for them."""
    rules, stays = last.result.game.rules, last.result.participants
    levels = {p.seat: p.level for p in stays if p.level}
    return NewTable(
        rules,
        tuple(levels.get(index, Level.EXPERT) for index in range(rules.players)),
        timer,
        pace=0,
        practice=last.result.practice,
        seat=seat,
        invited=tuple(
            (p.seat, Person(p.user_id, p.name))
            for p in stays
            if p.user_id and p.seat != seat and p.last_hand is None and not (p.left or p.erased)
        ),
        start=all(p.level or p.user_id == user_id for p in stays),
        rematch_of=last.id,
    )


@dataclass(eq=False)
class Rematches:
    db: Reader
    tables: TableManager

    async def ask(self, actor: Actor, game_id: int, timer: int | None) -> Projection | NewTable:
        """The rematch that is waiting, with the actor now seated. Or else the table to open,
        once it is given its channel's pace. A stored game has no `timer`: None is the server's."""
        user_id = actor.person.id
        # Only the first to ask pays for reading the stored game.
        waiting = await self._waiting(game_id, [user_id])
        if waiting and (waiting.seat is not None or waiting.kept_seat is not None):
            return await self._sit(waiting, actor, Join())
        last = await load_game(self.db, actor.guild_id, game_id, sealed_too=True)
        if last is None:
            raise Refusal("That game is no longer stored.", START_ANOTHER)
        stays, kind = last.result.participants, last.owner.kind if last.owner else None
        if why_not := why_no_rematch(kind, True, stays, user_id):
            raise Refusal(why_not, START_ANOTHER)
        seat = next(p.seat for p in stays if p.user_id == user_id)
        if waiting := await self._waiting(game_id, (p.user_id for p in stays if p.user_id)):
            return await self._sit(waiting, actor, Rejoin(seat))
        if timer is None:
            timer = (await guild_settings(self.db, actor.guild_id)).timer
        return _following(last, user_id, seat, timer)

    async def _waiting(self, game_id: int, user_ids: Iterable[int]) -> Projection | None:
        for user_id in user_ids:
            for table in await self.tables.views_of(user_id):
                if table.rematch_of == game_id and table.status is not Status.OVER:
                    return table
        return None

    async def _sit(self, table: Projection, actor: Actor, command: Join | Rejoin) -> Projection:
        there = replace(actor, channel_id=table.channel_id)  # It may have gone into a thread.
        if table.seat_of(actor.person.id) is not None:
            return await self.tables.view(table.id, there)
        return await self.tables.submit(table.id, there, command)
