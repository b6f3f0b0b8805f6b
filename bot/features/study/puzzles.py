"""Setting someone a puzzle, and marking their answer."""

from dataclasses import dataclass, field
from random import Random

from bot.core.clock import Clock
from bot.core.locks import Locks
from bot.core.refusal import Refusal
from bot.features.study.insights import Notebook
from bot.features.study.model import PUZZLES, SOLVERS
from bot.features.study.stock import Stock
from bot.features.study.views.position import move_at
from bot.features.study.views.puzzles import PuzzleView, puzzle_view
from db import puzzles as stored
from db.connection import Database, Reader
from euchre.study.solvers import Solver, wait_after
from euchre.study.themes import THEMES, Theme

GONE = "I no longer have that puzzle. /study puzzle sets you another."


async def _solver(db: Reader, user_id: int) -> Solver:
    saved = await stored.solver_of(db, user_id)
    return SOLVERS.decode(saved) if saved else Solver()


@dataclass(eq=False)
class Puzzles:
    db: Database
    stock: Stock
    notebook: Notebook
    clock: Clock
    _setting: Locks = field(default_factory=Locks)

    async def next(self, guild_id: int, user_id: int, theme: Theme | None) -> PuzzleView:
        """One that is left unanswered comes again, so that skipping cannot save a streak."""
        db, now = self.db, self.clock.now()
        async with self._setting[user_id]:
            solver = await _solver(db, user_id)
            while not (tried := await stored.open_try(db, guild_id, user_id, theme)):
                puzzle_id = await stored.due_mistake(db, guild_id, user_id, theme, now)
                if puzzle_id is None:
                    themes, level = [theme] if theme else THEMES, solver.wanted_difficulty(Random())
                    puzzle_id = await self.stock.unseen(user_id, themes, level)
                await stored.begin_try(db, user_id, puzzle_id)
        self.notebook.catch_up_later(user_id)
        return puzzle_view(tried, solver, theme, now)

    async def answer(
        self, guild_id: int, user_id: int, try_id: int, pick: int, theme: Theme | None
    ) -> PuzzleView:
        """Only the first answer counts: any later one is told how that went."""
        now = self.clock.now()
        async with self.db.transaction(quick=True) as tx:
            tried = await stored.try_by_id(tx, guild_id, user_id, try_id)
            if tried is None:
                raise Refusal(GONE)
            solver = await _solver(tx, user_id)
            if tried.pick is None:
                puzzle = PUZZLES.decode(tried.puzzle)
                move = move_at(puzzle.question.view(), pick)
                right, before = puzzle.accepts(move), solver
                solver = solver.after(None if tried.game_id else puzzle.difficulty, right)
                if tried.game_id:
                    misses = tried.misses + (not right)
                    due_at = None if right else now + wait_after(misses).total_seconds()
                    tried = tried._replace(pick=str(move), misses=misses, due_at=due_at)
                else:
                    change = round(solver.rating) - round(before.rating)
                    tried = tried._replace(pick=str(move), rating_change=change)
                await stored.end_try(tx, tried, right)
                await stored.save_solver(tx, user_id, SOLVERS.encode(solver))
        return puzzle_view(tried, solver, theme, now)
