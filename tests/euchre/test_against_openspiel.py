"""The engine and OpenSpiel's `euchre` play the same random hands, and must agree throughout."""

from random import Random

import pytest

from euchre.deals import shuffle_and_deal
from euchre.game import Game
from euchre.moves import Kind
from euchre.rules import Rules

pyspiel = pytest.importorskip("pyspiel")

PASS, CLUBS, ALONE, WITH_PARTNER = 24, 25, 29, 30


def card_action(card):
    return "9TJQKA".index(card[0]) * 4 + "CDHS".index(card[1])


def action(move):
    if move.kind is Kind.CALL:
        return CLUBS + "CDHS".index(move.suit)
    return PASS if move.kind is Kind.PASS else card_action(move.card)


def dealt(deal, stuck):
    state = pyspiel.load_game("euchre", {"stick_the_dealer": stuck}).new_initial_state()
    state.apply_action(deal.dealer)
    for turn in range(20):
        state.apply_action(card_action(deal.cards[(deal.dealer + turn) % 4][turn // 4]))
    state.apply_action(card_action(deal.kitty[0]))
    return state


@pytest.mark.parametrize("stuck", [False, True])
def test_random_hands_agree(stuck):
    source, rules, verdicts = Random(1), Rules(stick_the_dealer=stuck), set()
    for _ in range(1000):
        game = Game.new(rules).deal(shuffle_and_deal(rules, None, source))
        state = dealt(game.hand.deal, stuck)
        while game.turn is not None:
            # OpenSpiel does not let the dealer discard the up-card.
            legal = [m for m in game.legal() if str(m) != f"discard {game.hand.board.up_card}"]
            assert state.current_player() == game.turn
            assert set(state.legal_actions()) == set(map(action, legal))
            passing = legal[0].kind is Kind.PASS and source.random() < 0.6
            move = legal[0] if passing else source.choice(legal)
            game = game.apply(move)
            state.apply_action(action(move))
            board = game.hand.board
            if move.kind in (Kind.CALL, Kind.DISCARD) and game.legal()[0].kind is Kind.PLAY:
                # It has a dealer who sits out discard, and only then asks about going alone.
                if ALONE not in state.legal_actions():
                    state.apply_action(state.legal_actions()[0])
                state.apply_action(ALONE if board.alone else WITH_PARTNER)
        assert state.is_terminal()
        assert state.returns()[0] == game.score[0] - game.score[1]
        verdicts.add(board.outcome.verdict.value)
    assert verdicts == {"made", "march", "euchred"} | (set() if stuck else {"thrown in"})
