"""The kernel states the rules a second time, so it is held to the engine on random hands."""

from collections import Counter
from random import Random

import numba
import numpy as np

from euchre.ai.kernel import layout as k
from euchre.ai.kernel import networks
from euchre.ai.kernel.encoding import action_of, outcomes
from euchre.ai.kernel.position import Position
from euchre.ai.kernel.rules import options
from euchre.ai.kernel.worlds import WORLDS
from euchre.cards import suit_of, without
from euchre.hands import apply_move, legal_moves, start_hand
from euchre.moves import Kind
from euchre.state import Phase
from euchre.views import view_of
from tests.support.games import position, random_positions, random_rules
from training.people import open_history
from training.trainer import untrained


@numba.njit
def kernel_options(states, step, actions):
    s = states[step]
    return options(s, s.hands[s.turn], actions)


def cards_in(mask):
    return [card for number, card in enumerate(k.CARDS) if mask >> number & 1]


def first_copy(action):
    return action - k.TWIN if k.BENNY < action < k.UNSEEN_CARD else action


def test_the_kernel_and_the_engine_agree_on_every_move_and_score():
    source, actions, met = Random(1), np.zeros(k.MOST_OPTIONS, np.int64), set()
    for _ in range(250):
        rules = random_rules(source)
        *_, game = random_positions(rules, source)
        for finished in game.hands:
            _, states = open_history(finished)
            hand = start_hand(rules, finished.deal)
            for step, move in enumerate(finished.moves):
                legal = [m for m in legal_moves(hand) if m.kind not in (Kind.REDEAL, Kind.UNDER)]
                offered = actions[: kernel_options(states, step, actions)]
                assert states["turn"][step] == hand.board.turn
                assert set(map(first_copy, offered)) == {action_of(rules, m) for m in legal}
                held = cards_in(int(states["hands"][step, hand.board.turn]))
                assert sorted(held) == sorted(hand.cards[hand.board.turn])
                met |= {hand.board.phase, move.kind}
                hand = apply_move(hand, move)
            # A playout stops as soon as the score is settled, so it must be right from then on.
            assert states["outcome"][-1] != k.NONE
            for code in set(states["outcome"].tolist()) - {k.NONE}:
                assert outcomes(rules)[code][1] == finished.board.outcome
    assert met == {*Phase, *Kind} - {Phase.DONE}


def sampled_deals(view, batches):
    found = Position(view, 1)
    for _ in range(batches):
        found.simulate(found.actions[:1], 1)
        yield from found._room[0, :WORLDS].copy()


def test_sampled_deals_fit_everything_that_the_seat_has_seen():
    source = Random(2)
    for _ in range(40):
        rules = random_rules(source, longest=3)
        games = [game for game in random_positions(rules, source) if game.turn is not None]
        for game in source.sample(games, min(len(games), 5)):
            view, hand, board = view_of(game, game.turn), game.hand, game.hand.board
            tricks = [*(trick.plays for trick in board.tricks), board.trick]
            seen = [card for _, move in board.log for card in move.cards]
            for world in sampled_deals(view, 1):
                held = [cards_in(mask) for mask in world["hands"][: rules.players].tolist()]
                dealt = sum(held, cards_in(int(world["discards"].sum())))
                assert list(map(len, held)) == list(map(len, hand.cards))
                assert not without(view.cards, held[game.turn])
                assert not without(dealt + seen, rules.pack)
                assert (board.up_card in dealt) == (board.picked_up and board.up_card not in seen)
                for plays in tricks:
                    for seat, card in plays:
                        led = suit_of(plays[0].card, board.trump)
                        if suit_of(card, board.trump) != led:
                            assert led not in {suit_of(c, board.trump) for c in held[seat]}


def holders(game, card):
    deals = list(sampled_deals(view_of(game, game.turn), 30))
    held = Counter(s for d in deals for s in range(4) if card in cards_in(int(d["hands"][s])))
    return [held[seat] / len(deals) for seat in range(4)]


def test_a_loner_is_taken_to_hold_the_right_bower():
    game = position(["9C TC QD KD 9S"], "9D", "pass,pass,pass,pass,pass,call H alone")
    assert holders(game, "JH")[1] > 0.6  # By chance alone it would be 5 in 18.


def test_a_player_who_plays_low_in_last_seat_is_taken_not_to_hold_the_winner():
    hands = ["KC 9D TD QS KS", "9C QD KD AD 9S", "TC JH JD AH KH", "JC QH TH TS AS"]
    game = position(hands, "9H", "pass,pass,call H,discard TS,play KC,play 9C,play TC,play JC")
    assert holders(game, "AC")[3] < 0.08


def test_a_pass_in_an_auction_rules_no_card_out():
    game = position(["", "", "", "AS KS QS TS 9S JC"], moves="pass,pass,pass", game="bid")
    assert max(holders(game, "JS")) < 0.5


def test_a_loner_who_is_given_a_poor_card_takes_partner_to_have_had_no_better():
    hands = ["JH AH KH AS 9C", "", "9D TD QD 9S TS", "TC"]
    moves = "call H alone,discard TC,discard 9C,give QD"
    assert holders(position(hands, "9H", moves, partners_best=True), "JD")[2] < 0.05


def test_remembered_likelihoods_change_no_sample():
    source = Random(3)
    for _ in range(12):
        rules = random_rules(source, longest=3)
        games = [game for game in random_positions(rules, source) if game.turn is not None]
        view = view_of(game := source.choice(games), game.turn)
        remembering, forgetting = Position(view, 1), Position(view, 1)
        for _ in range(3):
            forgetting._memos.fill(0)
            results = [each.simulate(each.actions[:1], 1) for each in (remembering, forgetting)]
            assert all(map(np.array_equal, *results))
        assert remembering.work <= forgetting.work


def test_a_network_survives_being_stored(tmp_path):
    random = np.random.default_rng(0)
    net = untrained(random)
    net["facts"][::50] = random.integers(-127, 128, net["facts"][::50].shape)
    networks.save(tmp_path / "net.npz", net)
    assert networks.load(tmp_path / "net.npz").tobytes() == net.tobytes()
