"""A puzzle on the felt, before and after its answer."""

from dataclasses import dataclass

from aiohttp import web

from bot.features.study.pages import felt
from bot.features.study.puzzles import Puzzles
from bot.features.study.views.puzzles import PuzzleView, standing
from bot.web.clubs import Caller
from bot.web.site import Visit
from euchre.study.themes import THEMES, Theme


def _theme(visit: Visit) -> Theme | None:
    return next((one for one in Theme if one == visit.request.query.get("theme")), None)


def _show(visit: Visit, caller: Caller, puzzle: PuzzleView) -> web.Response:
    return visit.show(
        "puzzle.html",
        puzzle=puzzle,
        standing=standing(puzzle),
        felt=felt.asked(puzzle.position, may_choose=puzzle.verdict is None),
        picks=felt.picks(puzzle.position),
        themes=THEMES,
        to=caller.to,
    )


@dataclass(eq=False)
class PuzzlePages:
    puzzles: Puzzles

    async def next(self, visit: Visit, caller: Caller) -> web.Response:
        puzzle = await self.puzzles.next(caller.guild_id, caller.user_id, _theme(visit))
        return _show(visit, caller, puzzle)

    async def answer(self, visit: Visit, caller: Caller) -> web.Response:
        answer = visit.number("try"), visit.number("pick", -1), _theme(visit)
        puzzle = await self.puzzles.answer(caller.guild_id, caller.user_id, *answer)
        return _show(visit, caller, puzzle)
