"""Entering, correcting and voiding a result, wherever that starts.

A game and the gathering that counts it change in one transaction, with the word to its players.
Ratings follow by a replay, which a restart finishes.
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from bot.core.refusal import Refusal
from bot.core.tasks import Tasks
from db.connection import Database, Reader, Transaction
from db.corrections import correct_score, record_game, set_voided
from db.replaying import Replayer
from db.results import GameSummary, summary_of
from db.seasons import Season, seasons_of
from euchre.scorebook.results import DAILY, Result


class Amendment(NamedTuple):
    """Another score, by side. Without one, the game is voided or restored."""

    score: tuple[int, ...] | None = None
    voided: bool = False


class News(NamedTuple):
    guild_id: int
    #: Where its players are to hear of it. None if their gathering tells them.
    channel_id: int | None
    before: GameSummary
    after: GameSummary
    #: The name of whoever changed it.
    by: str
    #: A season whose final standings it changes.
    closed: Season | None


class ResultOwner(Protocol):
    """The gatherings of one kind, whose standings rest on their games."""

    async def preview(self, guild_id: int, game: GameSummary, change: Amendment) -> list[str]:
        """What would change, in sentences with no markup. Raises `Refusal` to forbid it."""

    async def amend(self, guild_id: int, game: GameSummary, change: Amendment, by: str) -> bool:
        """Change it, and with it `Results.write`. False if it does not count the game."""

    async def own_form(self, guild_id: int, game: GameSummary) -> str | None:
        """The id of the button that corrects it, if one number a side is not enough."""


class Results:
    def __init__(self, db: Database, replayer: Replayer, tasks: Tasks) -> None:
        self._db, self._replayer, self._tasks = db, replayer, tasks
        self.owners: dict[str, ResultOwner] = {}
        #: Each saves what follows from a change, such as what a channel must be told.
        self.on_change: list[Callable[[Transaction, News], Awaitable[None]]] = []

    async def find(self, guild_id: int, game_id: int) -> GameSummary:
        game = await summary_of(self._db, guild_id, game_id)
        if game is None:
            raise Refusal(
                f"This server has no finished game {game_id}. "
                "A game of a duplicate night appears once every table has played its deals."
            )
        return game

    async def enter(
        self, guild_id: int, channel_id: int, result: Result, now: float, game_id: int | None = None
    ) -> GameSummary:
        """A typed game of no gathering. With an id reserved for it, a second tap adds nothing."""
        added = await record_game(self._db, guild_id, result, now, game_id, channel_id)
        if added is None:
            raise Refusal("That game is already recorded.")
        return await self.find(guild_id, added)

    def _owner(self, game: GameSummary) -> ResultOwner | None:
        return self.owners.get(game.owner.kind) if game.owner else None

    async def own_form(self, guild_id: int, game: GameSummary) -> str | None:
        owner = self._owner(game)
        return await owner.own_form(guild_id, game) if owner else None

    async def preview(self, guild_id: int, game: GameSummary, change: Amendment) -> list[str]:
        """What would change besides the ratings, with no markup. Refuses what cannot be."""
        if change.score is None and change.voided is game.voided:
            raise Refusal(
                f"Game {game.id} {'is already void' if game.voided else 'already counts'}."
            )
        if change.score is not None:
            require_correctable(game)
        season, owner = await _closed_season(self._db, guild_id, game), self._owner(game)
        said = [f"{season.name} is closed. Its final standings will change."] if season else []
        return said + await owner.preview(guild_id, game, change) if owner else said

    async def amend(
        self, guild_id: int, game: GameSummary, change: Amendment, by: str, channel_id: int
    ) -> None:
        """The players are told in `channel_id`, unless their gathering has a channel."""
        await self.preview(guild_id, game, change)
        owner = self._owner(game)
        if not (owner and await owner.amend(guild_id, game, change, by)):
            async with self._db.transaction() as tx:
                if not await self.write(tx, guild_id, game.id, change, by, channel_id):
                    raise Refusal(f"Game {game.id} already has that result.")

    async def write(
        self,
        tx: Transaction,
        guild_id: int,
        game_id: int,
        change: Amendment,
        by: str,
        channel_id: int | None,
    ) -> bool:
        """False if there was nothing to change. With no channel, the caller tells the players."""
        before = await summary_of(tx, guild_id, game_id)
        if change.score is None:
            changed = await set_voided(tx, guild_id, game_id, change.voided)
        else:
            changed = await correct_score(tx, guild_id, game_id, change.score)
        if changed and before and (after := await summary_of(tx, guild_id, game_id)):
            closed = await _closed_season(tx, guild_id, after)
            for follow in self.on_change:
                await follow(tx, News(guild_id, channel_id, before, after, by, closed))
            self._tasks.spawn(self.recompute(guild_id), f"Recomputing after game {game_id}")
        return changed

    async def recompute(self, guild_id: int) -> None:
        """Returns once the ratings agree with the results, which may take seconds."""
        async with self._db.transaction(quick=True):
            pass  # It begins only once the change that is being written has been committed.
        await self._replayer.catch_up(guild_id)


def require_correctable(game: GameSummary) -> None:
    if game.voided:
        raise Refusal(f"Game {game.id} is void. /euchre-admin void can restore it first.")
    if game.owner and game.owner.kind == DAILY:
        raise Refusal("A daily deal is scored hand by hand against the others, so it stays.")
    if game.ranks is None:
        raise Refusal(
            f"Game {game.id} was {game.ending}, so it has no result to correct. "
            "/euchre-admin record adds a game."
        )


async def _closed_season(db: Reader, guild_id: int, game: GameSummary) -> Season | None:
    seasons = await seasons_of(db, guild_id) if game.rated else []
    return next((s for s in seasons if s.number == game.season and s.ended_at), None)
