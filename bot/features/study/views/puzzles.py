"""A puzzle. Until it is answered, nothing here tells one move from another."""

from math import ceil

from msgspec import Struct

from bot.features.study.model import PUZZLES
from bot.features.study.views.position import Option, Position, position_of
from bot.text.words import count, signed
from db.puzzles import Try
from euchre.study.solvers import Solver
from euchre.study.themes import Theme

DAY = 86_400
POINTS = "Expected points this hand: your side's, less your opponents'."
WINS = "The chance of winning the game, which at this score matters more than points."


class Worth(Struct, frozen=True):
    option: Option
    #: Such as "+0.42" or "61.5%".
    figure: str
    good: bool
    picked: bool


class Verdict(Struct, frozen=True):
    right: bool
    headline: str
    picked: Option
    best: Option
    reason: str
    #: The best first, and what their figures mean.
    worths: tuple[Worth, ...]
    legend: str
    #: The puzzle's theme, and its difficulty or when it comes back.
    note: str


class PuzzleView(Struct, frozen=True):
    try_id: int
    #: What was asked for, and so what Next asks for. A puzzle's own theme would be a clue.
    theme: Theme | None
    title: str
    position: Position
    rating: int
    #: None unless this answer was rated.
    rating_change: int | None
    streak: int
    best_streak: int
    verdict: Verdict | None


def standing(puzzle: PuzzleView) -> str:
    change = "" if puzzle.rating_change is None else f" ({signed(puzzle.rating_change, 0)})"
    best = f", best {puzzle.best_streak}" * (puzzle.best_streak > puzzle.streak)
    return f"Rating {puzzle.rating}{change} · streak {puzzle.streak}{best}"


def _verdict(tried: Try, pick: str, position: Position, now: float) -> Verdict:
    puzzle = PUZZLES.decode(tried.puzzle)
    right, for_the_score = pick in puzzle.good, puzzle.theme is Theme.SCORE
    worths = (
        Worth(
            position.option(move),
            f"{worth.wins:.1%}" if for_the_score else signed(worth.points),
            good=move in puzzle.good,
            picked=move == pick,
        )
        for move, worth in puzzle.worths.items()
    )
    if not tried.game_id:
        note = f"difficulty {puzzle.difficulty}"
    elif tried.due_at is None:
        note = "solved, so it will not come back"
    else:
        note = f"it comes back in {count(max(ceil((tried.due_at - now) / DAY - 0.01), 0), 'day')}"
    return Verdict(
        right,
        "Correct" + ": as good as the best" * (pick != puzzle.good[0]) if right else "Not quite",
        position.option(pick),
        position.option(puzzle.good[0]),
        puzzle.reason,
        tuple(worths),
        WINS if for_the_score else POINTS,
        f"{puzzle.theme.capitalize()}: {note}.",
    )


def puzzle_view(tried: Try, solver: Solver, theme: Theme | None, now: float) -> PuzzleView:
    position = position_of(PUZZLES.decode(tried.puzzle).question.view())
    title = f"Puzzle: {theme}" if theme else "Puzzle"
    if tried.game_id:
        title = f"From your game {tried.game_id}, hand {(tried.hand or 0) + 1}"
    return PuzzleView(
        tried.id,
        theme,
        title,
        position,
        round(solver.rating),
        tried.rating_change,
        solver.streak,
        solver.best_streak,
        _verdict(tried, tried.pick, position, now) if tried.pick else None,
    )
