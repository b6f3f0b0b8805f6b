"""OpenSpiel's ISMCTS bot as a program for the arena; `--check` tests how it guesses hidden cards.

euchre-bot arena expert "python -m benchmarks.ismcts" --deals 500
"""

import argparse
import json
import sys
import zlib
from collections import Counter
from random import Random

import pyspiel

from euchre.ai import club
from euchre.deals import shuffle_and_deal
from euchre.files.records import from_record
from euchre.game import Game
from euchre.moves import PASS, Kind, Move, call, discard, play
from euchre.rules import Rules
from euchre.state import Phase
from euchre.views import view_of

CARDS = [rank + suit for rank in "9TJQKA" for suit in "CDHS"]
PASSING, CLUBS, ALONE, WITH_PARTNER = 24, 25, 29, 30
#: Rewards run from -4 to 4.
EXPLORATION = 2.0


def spiel_state(game: Game) -> pyspiel.State:
    """OpenSpiel has a dealer who sits out discard, and only then asks about going alone."""
    deal, board = game.hand.deal, game.hand.board
    options = {"stick_the_dealer": game.rules.stick_the_dealer}
    state = pyspiel.load_game("euchre", options).new_initial_state()
    dealt = [deal.cards[(deal.dealer + turn) % 4][turn // 4] for turn in range(20)]
    for action in (deal.dealer, *map(CARDS.index, (*dealt, deal.kitty[0]))):
        state.apply_action(action)
    for move in game.hand.moves:
        if move.kind is Kind.PASS:
            state.apply_action(PASSING)
        elif move.kind is Kind.CALL:
            state.apply_action(CLUBS + "CDHS".index(move.suit))
        elif move == discard(deal.kitty[0]):  # Not allowed there, so a card still held stands in.
            state.apply_action(CARDS.index(game.hand.cards[deal.dealer][0]))
        else:
            state.apply_action(CARDS.index(move.card))
        if move.kind is Kind.DISCARD or (move.kind is Kind.CALL and not board.picked_up):
            if ALONE not in state.legal_actions():
                state.apply_action(state.legal_actions()[0])
            state.apply_action(ALONE if board.alone else WITH_PARTNER)
    return state


def choose(game: Game, simulations: int, seed: int) -> Move:
    if len(game.legal()) == 1:
        return game.legal()[0]
    state, most_visits = spiel_state(game), pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.ISMCTSBot(seed, rollouts, EXPLORATION, simulations, -1, most_visits, False, True)
    action = bot.step(state)
    if action == PASSING:
        return PASS
    if action < PASSING:
        return (play if game.hand.board.phase is Phase.PLAY else discard)(CARDS[action])
    state.apply_action(action)
    if ALONE not in state.legal_actions():
        own_discard = state.current_player() == game.turn
        state.apply_action(bot.step(state) if own_discard else state.legal_actions()[0])
    return call("CDHS"[action - CLUBS], bot.step(state) == ALONE)


def check(hands: int = 200, draws: int = 20) -> None:
    """A fair guess keeps what the seat knows, and keeps no secret much oftener than chance."""
    random, rules, seen = Random(0), Rules(stick_the_dealer=True), Counter()
    sampler = pyspiel.UniformProbabilitySampler(0, 0.0, 1.0)
    for _ in range(hands):
        game = Game.new(rules).deal(shuffle_and_deal(rules, None, random))
        while (seat := game.turn) is not None:
            state, hand = spiel_state(game), game.hand
            secrets = [
                (CARDS.index(card), other)
                for other in range(4)
                for card in hand.cards[other]
                if other != seat and card != hand.board.up_card
            ]
            for _ in range(draws):
                guess = state.resample_from_infostate(seat, sampler)
                holders = guess.card_holder()
                known = guess.information_state_string(seat) == state.information_state_string(seat)
                found = [("keeps what the seat knows", known)]
                found += [
                    ("has a hidden card in its true hand", holders[c] == s) for c, s in secrets
                ]
                if hand.discard and seat != hand.board.dealer:
                    found.append(
                        ("has the dealer's true discard", guess.discard() == state.discard())
                    )
                seen.update(found)
            game = game.apply(club.choose(view_of(game, seat)))
    for claim in sorted({claim for claim, _ in seen}):
        share = seen[claim, True] / (seen[claim, True] + seen[claim, False])
        print(f"A guess {claim}: {share:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, default=1000)
    parser.add_argument("--check", action="store_true")
    args = parser.parse_args()
    if args.check:
        check()
        return
    for line in sys.stdin:
        move = choose(
            from_record(json.loads(line)), args.simulations, zlib.crc32(line.encode()) // 2
        )
        print(json.dumps({"move": str(move)}), flush=True)


if __name__ == "__main__":
    main()
