"""Expert reviews club's decisions, and ranks the kinds of difference by what they cost.

Expert picks its move on one set of deals, and another set says what that move gains. So a
difference that is only sampling luck costs nothing on average.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from tqdm import tqdm

from euchre.ai import club
from euchre.ai.counting import Count
from euchre.ai.evaluation import evaluate
from euchre.ai.levels import Level
from euchre.ai.players import choose
from euchre.cards import beats, power, suit_of
from euchre.deals import shuffle_and_deal
from euchre.game import Game
from euchre.moves import Kind, Move
from euchre.rules import Rules
from euchre.state import Phase
from euchre.views import View, view_of


def decisions(rules: Rules, hands: int, seed: int) -> Iterator[View]:
    random = Random(seed)
    for _ in range(hands):
        game = Game.new(rules).deal(shuffle_and_deal(rules, None, random))
        while game.turn is not None:
            view = view_of(game, game.turn)
            if len(view.legal) > 1:
                yield view
            game = game.apply(club.choose(view))


def situation(view: View) -> str:
    board, seat = view.board, view.board.actor
    if board.phase is not Phase.PLAY:
        return f"{board.phase}, seat {(seat - board.dealer - 1) % board.rules.players + 1}"
    role = "maker" if board.maker == seat else "partner" if board.is_maker(seat) else "defender"
    role += " (lone hand)" * board.alone
    if board.winning_play is None:
        return f"{role} leads {'later' if board.tricks else 'first'}"
    ours = board.allies(board.winning_play.seat, seat)
    last = not Count(view).opponents_to_play
    return f"{role} follows {'partner' if ours else 'an opponent'}{', last' * last}"


def manner(view: View, move: Move) -> str:
    board = view.board
    if move.kind is not Kind.PLAY:
        return move.kind + " alone" * move.alone
    suit, best = suit_of(move.card, board.trump), board.winning_play
    same = [power(card, board.trump) for card in view.cards if suit_of(card, board.trump) == suit]
    height = (
        "only" if len(same) == 1 else "top" if power(move.card, board.trump) == max(same) else "low"
    )
    if Count(view).is_boss(move.card):
        height = "boss"
    takes = " to win" * bool(best and beats(move.card, best.card, board.trump))
    return f"{height} {'trump' if suit == board.trump else 'plain'}{takes}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--rules", type=json.loads, default={"stick_the_dealer": True})
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    views = list(decisions(Rules.of(args.rules), args.hands, args.seed))
    costs = defaultdict(list)
    for number, view in enumerate(tqdm(views, disable=None)):
        made, better = club.choose(view), choose(view, Level.EXPERT, number)
        if made != better:
            points = evaluate(view, -1 - number, 128).points
            kind = f"{situation(view)}: {manner(view, made)}, not {manner(view, better)}"
            costs[kind].append(points[better] - points[made])
    total = sum(map(sum, costs.values())) / args.hands / 2
    print(f"{len(views):,} decisions. A side gives up {total:.3f} points a hand.")
    print("Points in 1,000 hands, times, and kind:")
    for kind, each in sorted(costs.items(), key=lambda item: -sum(item[1]))[:20]:
        print(f"{500 * sum(each) / args.hands:6.1f} {len(each):5}  {kind}")


if __name__ == "__main__":
    main()
