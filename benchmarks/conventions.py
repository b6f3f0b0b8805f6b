"""What each convention costs or gains a pair that keeps it, against the same pair without it.

Each deal is one in which the convention binds the first seat. It is played with and without the
agreement, by the same level in every seat. So the figures are for each time that it applies.
"""

import argparse
from random import Random
from statistics import fmean, stdev

from euchre.ai import club, conventions
from euchre.ai.kernel.position import prospects
from euchre.ai.levels import Level
from euchre.ai.players import choose
from euchre.conventions import Convention
from euchre.deals import shuffle_and_deal
from euchre.game import Game
from euchre.rules import Rules
from euchre.views import view_of

RULES = Rules(stick_the_dealer=True)
SCORES = {Convention.DONATE: ((9, 6), (9, 7))}


def reached(game: Game, convention: Convention) -> Game | None:
    """The game where the convention first narrows the first seat's choice, if it ever does."""
    while game.turn is not None and not game.hand.board.trick:
        view = view_of(game, game.turn, frozenset([convention]))
        if conventions.allowed(view) != view.legal:
            return game
        game = game.apply(club.choose(view._replace(conventions=frozenset())))
    return None


def result(game: Game, level: Level, agreed: frozenset, seed: int) -> tuple[float, float]:
    """The first seat's side's net points, and its chance of the game after them."""
    before = game.score
    while game.turn is not None:
        view = view_of(game, game.turn, frozenset() if game.turn % 2 else agreed)
        game = game.apply(choose(view, level, seed))
    board = game.hand.board
    ours, theirs = board.outcome.points
    return ours - theirs, prospects(RULES).after(before, 0, 1, board.maker % 2, board.outcome)[0]


def interval(values: list[float], form: str) -> str:
    return f"{fmean(values):+{form}} ± {1.96 * stdev(values) / len(values) ** 0.5:{form}}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--club", type=int, default=3000, help="deals for club")
    parser.add_argument("--expert", type=int, default=1000, help="deals for expert")
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    print("Level, convention, score: hands in which it applies; then points and games won")
    for level, deals in ((Level.CLUB, args.club), (Level.EXPERT, args.expert)):
        for convention in Convention:
            for score in SCORES.get(convention, [(0, 0)]):
                source, gains, dealt = Random(args.seed), [], 0
                while len(gains) < deals:
                    dealt += 1
                    game = Game.new(RULES, score).deal(shuffle_and_deal(RULES, 3, source))
                    # Club bids up to that point at either level, which is far quicker.
                    if game := reached(game, convention):
                        kept, free = (
                            result(game, level, agreed, dealt)
                            for agreed in (frozenset([convention]), frozenset())
                        )
                        gains.append([new - old for new, old in zip(kept, free, strict=True)])
                points, wins = map(list, zip(*gains, strict=True))
                print(
                    f"{level:7}{convention:11}{score[0]}-{score[1]} {deals / dealt:6.1%}  "
                    f"{interval(points, '.3f')}  {interval(wins, '.2%')}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
