"""What each legal move is worth, judged only on what its player can know."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from statistics import fmean, pstdev

from euchre.ai import club
from euchre.deals import Deal
from euchre.hands import apply_move, legal_moves
from euchre.moves import Move
from euchre.state import Hand
from euchre.views import View


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Every move is tried on the same sampled deals, so errors belong to pairs of moves."""

    #: Expert's move. It plays for the game, so this need not have the most points.
    best: Move
    #: For each legal move: what the viewer's side expects to score this hand, less the others.
    points: Mapping[Move, float]
    #: For each legal move: the side's chance of winning the game, from 0 to 1. A tie is a half.
    wins: Mapping[Move, float]
    #: The standard error of the difference between two moves, for every ordered pair.
    point_errors: Mapping[tuple[Move, Move], float]
    win_errors: Mapping[tuple[Move, Move], float]

    def error(self, move: Move, other: Move) -> float:
        """The standard error of `points[move] - points[other]`."""
        return self.point_errors[move, other]

    def win_error(self, move: Move, other: Move) -> float:
        """The standard error of `wins[move] - wins[other]`."""
        return self.win_errors[move, other]

    def plays_to_the_score(self, move: Move, other: Move) -> bool:
        """Whether `move` gives up points to `other`, yet does as much to win the game."""
        gives_up = self.points[other] - self.points[move] > 2 * self.error(move, other)
        return gives_up and self.wins[move] >= self.wins[other] - self.win_error(move, other)


def evaluate(view: View, seed: int, samples: int | None = None) -> Evaluation:
    """Judge the moves of the seat whose turn it is. The same arguments give the same answer."""
    if not view.legal:
        raise ValueError("It is not this seat's turn.")
    source, board = Random(seed), view.board
    rules, seat = board.rules, board.actor
    results: dict[Move, list[float]] = {move: [] for move in view.legal}
    for _ in range(samples or 6):
        played = [(s, m.card) for s, m in board.log if m.kind == "play"]
        seen = {*view.cards, view.discard, board.up_card, *(card for _, card in played)}
        stock = [card for card in rules.pack if card not in seen]
        source.shuffle(stock)
        held = []
        for other in range(rules.players):
            size = rules.hand_size - sum(s == other for s, _ in played)
            own = view.cards if other == seat else ()
            if board.picked_up and other == board.dealer != seat and size:
                own = () if (other, board.up_card) in played else (board.up_card or "",)
            held.append((*own, *(stock.pop() for _ in range(size - len(own)))))
        world = Hand(board, Deal(board.dealer, (), ()), tuple(held), (board.up_card or "", *stock))
        for move, points in results.items():
            hand = apply_move(world, move)
            while (turn := hand.board.turn) is not None:
                legal = tuple(sorted(legal_moves(hand)))
                mover = View(hand.board, turn, view.score, 0, hand.cards[turn], None, legal)
                hand = apply_move(hand, club.choose(mover))
            assert hand.board.outcome is not None
            scored = list(hand.board.outcome.points)
            points.append(scored.pop(rules.side(seat)) - fmean(scored))
    means = {move: fmean(points) for move, points in results.items()}
    errors = {
        (a, b): pstdev(x - y for x, y in zip(results[a], results[b], strict=True))
        / len(results[a]) ** 0.5
        for a in results
        for b in results
    }
    return Evaluation(
        max(means, key=means.__getitem__),
        means,
        {move: 0.5 + points / 30 for move, points in means.items()},
        errors,
        {pair: error / 30 for pair, error in errors.items()},
    )
