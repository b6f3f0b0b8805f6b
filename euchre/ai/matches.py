"""Duplicate matches: each deal is played with the first player on each side in turn."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple, TypeAlias

from euchre.ai.scores import net_points
from euchre.deals import shuffle_and_deal
from euchre.files.records import MAX_HANDS
from euchre.game import Game
from euchre.moves import Move
from euchre.rules import Rules
from euchre.state import Board, Verdict

#: Given the game and a seed, the move for the seat whose turn it is.
Player: TypeAlias = Callable[[Game, int], Move]


class Interval(NamedTuple):
    mean: float
    #: Half the width of the 95% interval.
    margin: float


@dataclass
class Tally:
    #: For each duplicate, the first player's net points a hand, or its share of the games.
    results: list[float] = field(default_factory=list)
    #: For each of the two players: the hands that its sides played, called, and so on.
    habits: tuple[Counter[str], Counter[str]] = field(
        default_factory=lambda: (Counter(), Counter())
    )

    def add(self, other: "Tally") -> None:
        self.results += other.results
        for mine, theirs in zip(self.habits, other.habits, strict=True):
            mine.update(theirs)

    def interval(self) -> Interval:
        return Interval(fmean(self.results), 1.96 * stdev(self.results) / len(self.results) ** 0.5)

    def rates(self, player: int) -> dict[str, float]:
        """Calls for each hand, and euchres (or sets), loners and marches for each call."""
        habits = self.habits[player]
        of_calls = {
            key: habits[key] / max(habits["calls"], 1) for key in ("euchred", "alone", "march")
        }
        return {"calls": habits["calls"] / habits["hands"], **of_calls}

    def note(self, board: Board, first_side: int) -> None:
        for side in range(board.rules.sides):
            habits = self.habits[side != first_side]
            habits["hands"] += 1
            if board.outcome and board.outcome.scored and board.is_maker(side):
                habits["calls"] += 1
                habits["euchred"] += board.outcome.verdict in (Verdict.EUCHRED, Verdict.SET)
                habits["alone"] += board.alone
                habits["march"] += all(board.is_maker(trick.winner) for trick in board.tricks)


def duplicate(rules: Rules, players: Sequence[Player], seed: str, whole_game: bool) -> Tally:
    """One deal, or one game's run of deals, with the first player on each side in turn."""
    tally, results = Tally(), []
    for side in range(rules.sides):
        deals, seeds, game = Random(f"deals {seed}"), Random(f"moves {seed}"), Game.new(rules)
        while not game.over and len(game.hands) < (MAX_HANDS if whole_game else 1):
            game = game.deal(shuffle_and_deal(rules, game.next_dealer, deals))
            while game.turn is not None:
                player = players[rules.side(game.turn) != side]
                game = game.apply(player(game, seeds.getrandbits(63)))
            tally.note(game.hand.board, side)
        share = 1 / rules.sides if game.winner is None else float(game.winner == side)
        results.append(share if whole_game else net_points(game.score, side))
    tally.results.append(fmean(results))
    return tally
