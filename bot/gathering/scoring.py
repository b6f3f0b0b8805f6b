"""Keeps a gathering's scores and the stored games one fact: a change to either is a change to the
gathering, and its transaction enters, corrects or voids the game.
"""

from abc import abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core.refusal import Refusal
from bot.gathering.attendance import as_attended
from bot.gathering.games import Scored, typed
from bot.gathering.manager import GatheringGone, GatheringManager
from bot.gathering.model import G
from bot.gathering.surroundings import Surroundings
from bot.results.book import Amendment, Results
from db.connection import Database, Transaction
from db.corrections import correct_score, is_stored, revise, set_loners
from db.gatherings import SavedGathering
from db.guests import any_not_admitted
from db.people import erased_among, new_stand_in
from db.results import GameSummary, save_result, summary_of
from db.settings import read_note, write_note
from euchre.scorebook.results import GameOwner, Result


class ScoredGatherings(GatheringManager[G]):
    def __init__(self, db: Database, around: Surroundings, results: Results) -> None:
        super().__init__(db, around)
        self._results = results
        results.owners[self._kind] = self

    def _typed(self, gathering: G, game_id: int, score: tuple[int, ...], minutes: int) -> Result:
        rules = gathering.rules.with_options({"hands": 0}) if minutes else gathering.rules
        result = typed(rules, self.book.players_of(gathering, game_id), score)
        return replace(result, minutes=minutes)

    @abstractmethod
    async def consequences(self, before: G, after: G) -> list[str]:
        """In sentences with no markup."""

    @abstractmethod
    async def _adopt_erasures(self, gathering: G) -> None:
        """Put right what an earlier release did when it erased someone."""

    async def _write(self, tx: Transaction, old: G | None, new: G, by: str = "") -> None:
        await super()._write(tx, old, new, by)
        known = self.book.scores(old) if old else {}
        for game_id, now in self.book.scores(new).items():
            if now != known.get(game_id):
                await self._write_game(tx, new, game_id, known.get(game_id), now, by)

    async def _write_game(
        self, tx: Transaction, gathering: G, game_id: int, was: Scored | None, now: Scored, by: str
    ) -> None:
        change = None
        if was and was.void != now.void:
            change = Amendment(voided=now.void)
        elif now.score and not await is_stored(tx, game_id):
            owner, at = GameOwner(self._kind, gathering.id), self.around.clock.now()
            named = self._typed(gathering, game_id, now.score, now.minutes)
            result = await _with_strangers(tx, gathering.guild_id, named)
            if await any_not_admitted(tx, [p.user_id for p in named.participants if p.user_id]):
                result = replace(result, rated=False)
            await save_result(tx, game_id, gathering.guild_id, result, ended_at=at, owner=owner)
            if result.participants != named.participants:  # Only a replay rates such a game.
                rating = self._results.recompute(gathering.guild_id)
                self.around.tasks.spawn(rating, f"Rating game {game_id}")
        elif was and now.score and (game := await summary_of(tx, gathering.guild_id, game_id)):
            change = Amendment(_turned_to_match(now.score, was, game))
        if change:
            channel_id = None if change.score and now.by_player else gathering.channel_id
            await self._results.write(tx, gathering.guild_id, game_id, change, by, channel_id)
        if now.loners != (was.loners if was else ()):
            await set_loners(tx, game_id, now.loners)

    async def _gathering_of(self, guild_id: int, game: GameSummary) -> G | None:
        with suppress(GatheringGone):
            return await self.get(game.owner.id if game.owner else 0, guild_id)
        return None

    def _amended(self, gathering: G, game: GameSummary, change: Amendment) -> G:
        scores = self.book.scores(gathering)
        if game.id not in scores:
            raise Refusal(f"The {self._kind} no longer counts game {game.id}.")
        if change.score is not None:
            # The scores alone cannot tell: another correction may have come since `game` was read.
            mirrored = scores[game.id].score == game.score[::-1] != game.score
            score = self._turned(gathering, game, change.score, mirrored)
            return self.book.with_score(gathering, game.id, score)
        if not change.voided:
            self.book.require_met(gathering, game.id)
        void = {game_id for game_id, one in scores.items() if one.void} - {game.id}
        void |= {game.id} if change.voided else set()
        return self.book.with_voids(gathering, void).reopened()

    async def preview(self, guild_id: int, game: GameSummary, change: Amendment) -> list[str]:
        if (gathering := await self._gathering_of(guild_id, game)) is None:
            return []
        if game.id not in self.book.scores(gathering):
            if game.ranks and not change.voided:
                raise Refusal(
                    f"The {self._kind} does not count game {game.id}: its organiser entered "
                    "another score in its place, or it has only just ended."
                )
            return []
        verb = "changes" if change.score else "leaves" if change.voided else "returns to"
        said = await self.consequences(gathering, self._amended(gathering, game, change))
        return [f"It {verb} the standings of {self.book.title(gathering)}.", *said]

    async def amend(self, guild_id: int, game: GameSummary, change: Amendment, by: str) -> bool:
        gathering = await self._gathering_of(guild_id, game)
        if gathering is None or game.id not in self.book.scores(gathering):
            return False
        await self.change(gathering.id, lambda now: self._amended(now, game, change), by)
        return True

    async def own_form(self, guild_id: int, game: GameSummary) -> str | None:
        return None

    async def start(self) -> None:
        await self._once("erased", self._adopt_erasures)
        # In this order, for a corrected score overrules a forfeit.
        await self._once("attended", self._adopt_attendance)
        await self._once("corrected", self._adopt_corrections)
        await super().start()

    async def _once(self, name: str, upgrade: Callable[[G], Awaitable[None]]) -> None:
        note = f"{name} {self._kind}s"
        if not await read_note(self._db, note):
            for gathering_id in await self._rows.ids(self._db):
                if gathering := await self._read(await self._rows.by_id(self._db, gathering_id)):
                    await upgrade(gathering)
            await write_note(self._db, note, "1")

    async def _try_again(self, saved: SavedGathering) -> None:
        """While it was set aside it may have missed the upgrade, and corrections of its games."""
        try:
            gathering = self._codec.decode(saved.state)
        except Exception:
            return await super()._try_again(saved)
        gathering = await self._following_voids(gathering)
        await self._adopt_attendance(gathering)
        await self._adopt_corrections(gathering)
        gathering = await self._read(await self._rows.by_id(self._db, saved.id)) or gathering
        for game_id in self.book.scores(gathering):
            game = await summary_of(self._db, gathering.guild_id, game_id)
            if game and game.first_score and not game.voided:
                score = self._turned(gathering, game, game.score)
                with suppress(Refusal):  # It has that score already.
                    gathering = self.book.with_score(gathering, game_id, score)
        return await super()._try_again(saved._replace(state=self._codec.encode(gathering)))

    def _turned(
        self, gathering: G, game: GameSummary, score: tuple[int, ...], unknown: bool = False
    ) -> tuple[int, ...]:
        """From the gathering's sides to the game's, or back, going by who played. `unknown` says
        whether to turn it when all four have since been replaced or erased."""
        seated = enumerate(self.book.players_of(gathering, game.id))
        sides = {one.user_id: seat % 2 for seat, one in seated if one}
        moved = [sides[p.user_id] != p.seat % 2 for p in game.participants if p.user_id in sides]
        swapped = 2 * sum(moved) > len(moved) if moved else unknown
        return score[::-1] if swapped and not game.hands else score

    async def _adopt_attendance(self, gathering: G) -> None:
        async with self._db.transaction() as tx:
            for game_id in await self._rows.game_ids(tx, gathering.id, gathering.guild_id):
                game = await summary_of(tx, gathering.guild_id, game_id)
                if not (game and game.first_score):
                    forced = game_id in self._forced(gathering)
                    await revise(tx, game_id, partial(as_attended, forced=forced))

    def _forced(self, gathering: G) -> set[int | None]:
        """The games of each round that the organiser had computers finish."""
        return set()

    async def _adopt_corrections(self, gathering: G) -> None:
        """An earlier release kept a correction in the gathering alone."""
        for game_id, now in self.book.scores(gathering).items():
            if now.corrected and now.score:
                async with self._db.transaction() as tx:
                    game = await summary_of(tx, gathering.guild_id, game_id)
                    if game and not game.first_score:
                        score = self._turned(gathering, game, now.score)
                        await correct_score(tx, gathering.guild_id, game_id, score)


async def _with_strangers(tx: Transaction, guild_id: int, result: Result) -> Result:
    """An erased person has no rating left, so their seat is a newcomer's, in a replay too."""
    erased = await erased_among(tx, [p.user_id for p in result.participants if p.user_id])
    people = [
        replace(p, user_id=await new_stand_in(tx, guild_id)) if p.user_id in erased else p
        for p in result.participants
    ]
    return replace(result, participants=tuple(people))


def _turned_to_match(score: tuple[int, ...], held: Scored, game: GameSummary) -> tuple[int, ...]:
    """An earlier release stored a league's typed game with its winners first."""
    return score[::-1] if held.score and not game.hands and held.score != game.score else score
