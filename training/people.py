"""Hands as ordinary players play them: beginners, and club players from bold to timid."""

from collections.abc import Sequence
from random import Random

import numpy as np
from tqdm import trange

from euchre.ai import beginner, club
from euchre.ai.club import auction, calling
from euchre.ai.kernel import layout as k
from euchre.ai.kernel.encoding import actions_of, opening
from euchre.ai.kernel.playouts import replay
from euchre.deals import shuffle_and_deal
from euchre.game import Game
from euchre.moves import Kind, Move
from euchre.rules import Rules
from euchre.state import Hand, Phase
from euchre.views import View, view_of

BEGINNERS = 0.25
#: The mean and spread of the extra worth that people want for a call, over the tuned club player.
CAUTION = (0.15, 0.25)


def _masks(hand: Hand) -> list[int]:
    """Each seat's cards as dealt. Of twins, whoever plays one first has the first copy."""
    masks, waiting = [0] * len(hand.cards), [list(cards) for cards in hand.deal.cards]
    plays = [(seat, move.card) for seat, move in hand.board.log if move.kind is Kind.PLAY]
    dealt = [(seat, card) for seat, cards in enumerate(hand.deal.cards) for card in cards]
    for seat, card in plays + dealt:
        if card in waiting[seat]:
            waiting[seat].remove(card)
            masks[seat] |= 1 << k.number_of(card, sum(masks))
    return masks


def open_history(hand: Hand) -> tuple[np.ndarray, np.ndarray]:
    """The hand's actions, and the kernel's state before each and after the last, all cards in."""
    rules, deal = hand.board.rules, hand.deal
    actions, _ = actions_of(rules, hand.moves)
    states = np.repeat(opening(rules, deal.dealer, hand.board.up_card), len(actions) + 1)
    states["hands"][0, : rules.players] = _masks(hand)
    states["below"][0] = k.mask_of(deal.kitty[1:4])
    replay(states, actions)
    return actions, states


def _move(view: View, random: Random) -> Move:
    if random.random() < BEGINNERS:
        return beginner.choose(view, random.getrandbits(32))
    if view.board.phase in (Phase.ROUND_ONE, Phase.ROUND_TWO):
        return calling.call_or_pass(view, random.gauss(*CAUTION))
    if view.board.phase is Phase.AUCTION:
        return auction.bid_or_pass(view, random.gauss(*CAUTION))
    return club.choose(view)


def decisions(forms: Sequence[Rules], hands: int, random: Random) -> tuple[np.ndarray, np.ndarray]:
    """States, and the action that was taken in each."""
    all_states, all_actions = [], []
    for _ in trange(hands, disable=None):
        rules, choices = random.choice(forms), []
        game = Game.new(rules).deal(shuffle_and_deal(rules, 0, random))
        while game.turn is not None:
            view = view_of(game, game.turn)
            if len(view.legal) > 1:
                choices.append(len(game.hand.moves))
            game = game.apply(_move(view, random))
        actions, states = open_history(game.hand)
        all_states.append(states[choices].tobytes())
        all_actions.append(actions[choices])
    return np.frombuffer(b"".join(all_states), k.STATE), np.concatenate(all_actions)
