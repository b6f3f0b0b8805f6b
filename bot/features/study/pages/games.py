"""Looking back on a game: its review, each mistake, a second go at it, and the replay."""

from dataclasses import dataclass

from aiohttp import web

from bot.core.refusal import Refusal
from bot.core.throttle import REVIEWS, Throttle
from bot.features.study.coaching import Coach, Opened
from bot.features.study.hands import Hands
from bot.features.study.insights import Notebook
from bot.features.study.pages import felt
from bot.features.study.pages.waits import Progress, Waits
from bot.features.study.views.replay import hands_listed, step_view
from bot.features.study.views.review import mistake_view, review_view, title_of
from bot.text.cards import CardText
from bot.text.words import SIDE_NAMES, score_words
from bot.web.clubs import NOT_YOURS, Caller
from bot.web.sign_in import Barred
from bot.web.site import Visit
from euchre.coach.review import Review

_ONLY_OWN = NOT_YOURS, "You can open the finished games that you played in."


@dataclass(eq=False)
class GamePages:
    coach: Coach
    hands: Hands
    notebook: Notebook
    waits: Waits
    throttle: Throttle

    async def _open(self, visit: Visit, caller: Caller) -> Opened:
        """Outside the club, every game but their own is refused in the same words."""
        try:
            opened = await self.coach.open(caller.guild_id, caller.user_id, visit["game"])
        except Refusal:
            if caller.in_club:
                raise
            raise Barred(*_ONLY_OWN) from None
        if not caller.in_club and all(p.user_id != caller.user_id for p in opened.subject.players):
            raise Barred(*_ONLY_OWN)
        if not opened.subject.account.game.hands:
            raise Refusal("No hand was dealt in that game.")
        return opened

    async def replay(self, visit: Visit, caller: Caller) -> web.Response:
        opened = await self._open(visit, caller)
        step = step_view(opened, visit.number("hand"), visit.number("step"), CardText())
        players, seats = opened.subject.players, range(len(step.names))
        sitting = [players[opened.subject.occupant(seat, step.hand)] for seat in seats]
        seat = next((one.seat for one in sitting if one.user_id == caller.user_id), None)
        return visit.show(
            "replay.html",
            step=step,
            felt=felt.replayed(step, seat, [one.seat for one in sitting if one.level]),
            hands=hands_listed(opened),
            key=opened.key,
            to=caller.to,
        )

    async def review(self, visit: Visit, caller: Caller) -> web.Response:
        opened, user_id = await self._open(visit, caller), caller.user_id

        async def work(progress: Progress) -> None:
            if (review := self.coach.kept_review(opened.key)) is None:
                self.throttle.spend(REVIEWS, user_id)
                review = await self.coach.review(opened, progress)
            await self.notebook.take_in(user_id, opened, review)

        waiting = await self.waits.meanwhile(visit, title_of(opened), work)
        if (review := self.coach.kept_review(opened.key)) is None:
            return waiting or visit.go(caller.to(f"review/{opened.key}"))
        if review.has(player := visit.number("player", -1), page := visit.number("page")):
            return await self._mistake(visit, caller, opened, review, player, page)
        told = review_view(opened, review, user_id)
        return visit.show(
            "review.html",
            told=told,
            score=score_words(told.score),
            sides=SIDE_NAMES,
            key=opened.key,
            to=caller.to,
        )

    async def _mistake(
        self, visit: Visit, caller: Caller, opened: Opened, review: Review, player: int, page: int
    ) -> web.Response:
        """With `again` it is asked afresh, and `pick` is the second go."""
        query, mistake = visit.request.query, review.at(player, page)
        told, retried = mistake_view(opened, review, player, page), None
        if "pick" in query:
            retried = await self.hands.retry(caller.user_id, mistake, visit.number("pick"))
        asking = "again" in query and retried is None
        return visit.show(
            "retry.html" if asking else "mistake.html",
            told=told,
            felt=felt.asked(told.position, may_choose=asking),
            picks=felt.picks(told.position),
            retried=retried,
            hand=mistake.hand,
            player=player,
            page=page,
            more=review.has(player, page + 1),
            key=opened.key,
            who=caller,
            to=caller.to,
        )
