"""Looking back on games: finding one that may be opened, and reviewing it in the background."""

import asyncio
import hashlib
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from bot.core.names import one_line
from bot.core.refusal import Refusal
from bot.thinking import Thinker
from db.connection import Reader
from db.daily import has_finished_its_deals
from db.results import StoredGame, games_of, load_game, summary_of
from euchre.coach.judging import Decision, Judgement, decisions_in, examine, samples_for
from euchre.coach.review import Review, add_up
from euchre.coach.subject import Subject
from euchre.errors import RecordError
from euchre.files.opening import open_file, placed

KEPT_REVIEWS = 64
#: Attached files are kept only in memory, up to this many hands in all.
KEPT_HANDS = 1000
REVIEWS_AT_ONCE = 4


class Opened(NamedTuple):
    #: What buttons call it: a game's number, or "f" and a digest for an attached file.
    key: str
    subject: Subject
    #: None for a file.
    stored: StoredGame | None = None


class _Job:
    """A review under way. All who ask for it share the work, so none has to wait on another."""

    def __init__(self, decisions: list[Decision]) -> None:
        self.samples = samples_for(decisions)
        self.open = deque(index for index, decision in enumerate(decisions) if decision.view)
        self.total = len(self.open)
        self.judged: dict[int, Judgement] = {}
        self.workers = 0

    def next(self) -> int | None:
        """A decision goes to the back as it is taken, so one whose taker failed comes round."""
        while self.open:
            index = self.open.popleft()
            if index not in self.judged:
                self.open.append(index)
                return index
        return None


class Coach:
    def __init__(self, db: Reader, thinker: Thinker) -> None:
        self._db, self._thinker = db, thinker
        self._reviews = LRUCache[str, Review](KEPT_REVIEWS)
        self._files = LRUCache[str, Subject](
            KEPT_HANDS, lambda one: 10 + len(one.account.game.hands)
        )
        self._jobs: dict[str, _Job] = {}

    async def open(self, guild_id: int, user_id: int, key: str) -> Opened:
        """The one gate. Every click passes it again, so nothing kept can outlast a deletion."""
        if key.startswith("f"):
            if subject := self._files.get(f"{user_id}:{key}"):
                return Opened(key, subject)
            raise Refusal("I no longer have that file. Attach it to /euchre review again.")
        game_id = int(key) if key.isdecimal() else 0
        seen = await has_finished_its_deals(self._db, user_id, game_id)
        if stored := await load_game(self._db, guild_id, game_id, sealed_too=seen):
            return Opened(str(game_id), Subject.of_result(stored.result), stored)
        if await summary_of(self._db, guild_id, game_id):
            raise Refusal(
                f"Game {game_id} was played in person or imported, so it has no cards to show."
            )
        # The same words for every case, so that they tell nothing about other servers.
        raise Refusal(
            f"Game {game_id} is not a finished game of this server. A duplicate night's games "
            "open when the night releases them, and a daily deal's once you have finished it. "
            "/euchre history lists yours."
        )

    async def last_game(self, guild_id: int, user_id: int) -> str:
        for game in await games_of(self._db, guild_id, user_id, limit=50):
            if game.hands:
                return str(game.id)
        raise Refusal(
            "You have no finished game here yet. Play one with /euchre start, "
            "or attach a record or an EGN file."
        )

    async def take_file(self, user_id: int, data: bytes) -> Opened:
        """A file is never stored or rated. Raises `RecordError`, worded for a person."""
        try:
            account = await asyncio.to_thread(open_file, data)
        except RecordError as error:
            raise RecordError(placed(error)) from None
        if not account.game.hands:
            raise RecordError("It has no hands.")
        subject = Subject.of_file(account._replace(names=tuple(map(one_line, account.names))))
        key = "f" + hashlib.sha256(data).hexdigest()[:24]
        self._files[f"{user_id}:{key}"] = subject
        return Opened(key, subject)

    def kept_review(self, key: str) -> Review | None:
        return self._reviews.get(key)

    async def review(
        self, opened: Opened, progress: Callable[[float], Awaitable[None]], may_refuse: bool = True
    ) -> Review:
        """`progress` gets the share that is done, after each decision."""
        key, decisions = opened.key, await asyncio.to_thread(decisions_in, opened.subject)
        if may_refuse and key not in self._jobs and len(self._jobs) >= REVIEWS_AT_ONCE:
            raise Refusal("The coach is busy with other games. Try again in a few seconds.")
        job = self._jobs.setdefault(key, _Job(decisions))
        job.workers += 1
        try:
            while (index := job.next()) is not None:
                step = partial(examine, decisions[index], *job.samples)
                job.judged[index] = await self._thinker.in_background(step)
                await progress(len(job.judged) / job.total)
        finally:
            job.workers -= 1
            if not job.workers:
                del self._jobs[key]
        review = add_up(opened.subject, decisions, list(map(job.judged.get, range(len(decisions)))))
        self._reviews[key] = review
        return review
