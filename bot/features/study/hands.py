"""Any hand analysed, and shared with a vote."""

from dataclasses import dataclass, field
from functools import partial

from cachetools import LRUCache

from bot.core.refusal import Refusal
from bot.core.throttle import Limit, Throttle
from bot.core.wording import Typed
from bot.features.study.fairness import Fairness
from bot.features.study.model import QUESTIONS
from bot.features.study.views.hands import HandView, SharedView, hand_view, shared_view
from bot.features.study.views.position import move_at
from bot.features.study.views.retries import RetryView, retry_view
from bot.thinking import Thinker
from db import study as stored
from db.connection import Database
from db.settings import guild_settings
from euchre.coach.judging import Mistake
from euchre.errors import EuchreError
from euchre.study.analysis import Analysis, analyse
from euchre.study.building import position_from
from euchre.study.questions import Question
from euchre.study.reading import read_cards, read_moves, read_score
from euchre.views import View

ANALYSES = Limit("hands to analyse", burst=10, every=5)
SHARED_HANDS = Limit("shares", burst=3, every=120)
KEPT_ANALYSES = 256
GONE = "I no longer have that hand. /study hand asks about it again."


@dataclass(frozen=True, slots=True)
class Described:
    """A position, as someone typed or tapped it."""

    cards: str
    #: From 0 at the dealer's left. -1 is the dealer's, however many play.
    seat: int
    up_card: str = ""
    score: str = ""
    so_far: str = ""
    hands_played: int = 0


@dataclass(eq=False)
class Hands:
    db: Database
    thinker: Thinker
    fairness: Fairness
    throttle: Throttle
    _analyses: LRUCache[str, Analysis] = field(default_factory=lambda: LRUCache(KEPT_ANALYSES))

    async def read(self, guild_id: int, user_id: int, said: Described) -> View:
        """Under the server's rules. It is quick, and gives every refusal that `ask` could."""
        await self.fairness.require_free(user_id)
        rules = (await guild_settings(self.db, guild_id)).rules
        try:
            up_card, *more = read_cards(said.up_card) or [None]
            if more:
                raise Refusal(f"Only one card is turned up, and you gave {1 + len(more)}.")
            view = position_from(
                rules,
                read_cards(said.cards),
                up_card,
                rules.players - 1 if said.seat == -1 else said.seat,
                read_score(said.score) if said.score else (),
                read_moves(said.so_far, up_card),
                said.hands_played,
            )
        except EuchreError as error:
            raise Refusal(Typed(str(error))) from None  # It may quote them.
        self.throttle.spend(ANALYSES, user_id)
        return view

    async def ask(self, guild_id: int, user_id: int, view: View) -> HandView:
        """`view` is from `read`."""
        analysis, question = await self._analyse(view), QUESTIONS.encode(Question.of(view))
        question_id = await stored.add_question(self.db, guild_id, user_id, question)
        return hand_view(question_id, view, analysis)

    async def share(self, guild_id: int, user_id: int, question_id: int) -> SharedView:
        """Opens it to the whole server. The caller posts it."""
        asked = await stored.question_by_id(self.db, guild_id, question_id)
        if asked is None or asked.user_id != user_id:
            raise Refusal(GONE)
        view = QUESTIONS.decode(asked.question).view()
        await self.fairness.require_free(user_id)
        await self.fairness.require_unsealed(user_id, view)
        self.throttle.spend(SHARED_HANDS, user_id)
        await stored.mark_shared(self.db, question_id)
        return await self.shared(guild_id, question_id)

    async def shared(self, guild_id: int, question_id: int) -> SharedView:
        asker_id, view = await self._open(guild_id, question_id)
        votes = await stored.votes_on(self.db, question_id)
        return shared_view(question_id, asker_id, view, [*votes.values()])

    async def vote(self, guild_id: int, user_id: int, question_id: int, pick: int) -> SharedView:
        """It replaces any earlier vote of theirs."""
        _, view = await self._open(guild_id, question_id)
        await stored.save_vote(self.db, question_id, user_id, str(move_at(view, pick)))
        return await self.shared(guild_id, question_id)

    async def reveal(self, guild_id: int, user_id: int, question_id: int) -> HandView:
        _, view = await self._open(guild_id, question_id)
        await self.fairness.require_free(user_id)
        votes = await stored.votes_on(self.db, question_id)
        return hand_view(None, view, await self._analyse(view), votes.get(user_id))

    async def retry(self, user_id: int, mistake: Mistake, pick: int) -> RetryView:
        """A second go at a review's mistake. The review has priced only two of its moves."""
        move = move_at(mistake.view, pick)
        if move in (mistake.better, mistake.played):
            return retry_view(mistake, move, None)
        self.throttle.spend(ANALYSES, user_id)
        return retry_view(mistake, move, await self._analyse(mistake.view))

    async def _open(self, guild_id: int, question_id: int) -> tuple[int, View]:
        asked = await stored.question_by_id(self.db, guild_id, question_id)
        if asked is None or not asked.shared:
            raise Refusal("That hand has been deleted.")
        return asked.user_id, QUESTIONS.decode(asked.question).view()

    async def _analyse(self, view: View) -> Analysis:
        key = QUESTIONS.encode(Question.of(view))
        found = self._analyses.get(key) or await self.thinker.in_background(partial(analyse, view))
        self._analyses[key] = found
        return found
