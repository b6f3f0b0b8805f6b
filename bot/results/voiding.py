"""Voiding a game, or restoring one: saying what it would change, and then changing it."""

from typing import Protocol

from bot.core.refusal import Refusal
from db.connection import Database
from db.corrections import set_voided
from db.replaying import Replayer
from db.results import GameSummary, summary_of
from db.seasons import Season, seasons_of


class VoidFollower(Protocol):
    """An event whose standings rest on games. It is asked about every game, its own or not.

    `game` is as it was before the change, and `voided` is False when it is being restored.
    """

    async def void_warnings(self, guild_id: int, game: GameSummary, voided: bool) -> list[str]:
        """What would change, in sentences with no markup. Raises `Refusal` to forbid it."""

    async def follow_void(self, guild_id: int, game: GameSummary, voided: bool) -> None:
        """Called once the change is committed. A crash may skip it: read `games.voided` on load."""


class Voiding:
    def __init__(self, db: Database, replayer: Replayer) -> None:
        self._db, self._replayer = db, replayer
        self.followers: list[VoidFollower] = []

    async def find(self, guild_id: int, game_id: int) -> GameSummary:
        game = await summary_of(self._db, guild_id, game_id)
        if game is None:
            raise Refusal(
                f"This server has no finished game {game_id}. "
                "A game of a duplicate night appears once every table has played its deals."
            )
        return game

    async def closed_season(self, guild_id: int, game: GameSummary) -> Season | None:
        """The season whose final standings depend on this game."""
        seasons = await seasons_of(self._db, guild_id) if game.rated else []
        return next((s for s in seasons if s.number == game.season and s.ended_at), None)

    async def warnings(self, guild_id: int, game: GameSummary, voided: bool) -> list[str]:
        """What would change besides the ratings, with no markup."""
        said = []
        if season := await self.closed_season(guild_id, game):
            said.append(f"{season.name} is closed. Its final standings will change.")
        for follower in self.followers:
            said += await follower.void_warnings(guild_id, game, voided)
        return said

    async def change(self, guild_id: int, game: GameSummary, voided: bool) -> None:
        """Commit it. `follow_up` must come next."""
        await self.warnings(guild_id, game, voided)  # An event may have come to forbid it.
        if not await set_voided(self._db, guild_id, game.id, voided):
            raise Refusal(f"Game {game.id} {'is already void' if voided else 'already counts'}.")

    async def follow_up(self, guild_id: int, game: GameSummary, voided: bool) -> None:
        """Returns once events and ratings agree with the change, which may take seconds."""
        try:
            for follower in self.followers:
                await follower.follow_void(guild_id, game, voided)
        finally:
            await self._replayer.catch_up(guild_id)
