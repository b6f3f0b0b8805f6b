"""What must hold in every position of every allowed combination of rules."""

import json
from random import Random

import pytest

from euchre import moves
from euchre.cards import SUIT_NAMES
from euchre.deals import Deal
from euchre.errors import IllegalMove
from euchre.files.records import from_record, to_record
from euchre.game import Game
from euchre.state import Phase
from euchre.views import view_of
from tests.support.games import random_positions, random_rules


def positions(seed):
    source = Random(seed)
    return list(random_positions(random_rules(source), source))


@pytest.mark.parametrize("seed", range(60))
def test_games_end_with_cards_conserved_and_replay_alike(seed):
    for game in positions(seed):
        hand, board = game.hand, game.hand.board
        played = [card for trick in board.tricks for _, card in trick.plays]
        cards = [*sum(hand.cards, ()), *hand.kitty, *played, *(card for _, card in board.trick)]
        assert sorted(cards) == sorted(game.rules.pack)
        assert bool(game.legal()) == (game.turn is not None)
        assert (game.turn in board.sitting_out) == (board.phase is Phase.GIVE)
    assert from_record(json.loads(json.dumps(to_record(game)))) == game
    assert game.scores()[-1] == game.score


@pytest.mark.parametrize("seed", range(15))
def test_exactly_the_legal_moves_are_accepted(seed):
    for game in positions(seed)[::3]:
        pack, legal = game.rules.pack, game.legal()
        tried = [moves.PASS, moves.REDEAL, moves.DEFEND_ALONE, moves.under(pack[:3])]
        tried += [*map(moves.play, pack), *map(moves.give, pack)]
        tried += map(moves.bid, ["1", "4", "12", "moon", "big"])
        for alone in (False, True):
            tried += [moves.call(suit, alone) for suit in SUIT_NAMES]
            tried += [moves.discard(card, alone) for card in pack]
        for move in {*tried, *legal}:
            assert moves.parse_move(str(move)) == move
            if move in legal:
                assert game.apply(move).hand.moves[-1] == move
            else:
                with pytest.raises(IllegalMove):
                    game.apply(move)


def with_hidden_cards_swapped(game, seat, source):
    """The same hand with two cards that `seat` cannot see exchanged. None if that is illegal."""
    hand, board = game.hand, game.hand.board
    seen = {board.up_card, *(card for _, move in board.log for card in move.cards)}
    if not (board.phase is Phase.TURNED_BENNY and seat == board.dealer):
        seen |= {*hand.cards[seat], hand.discard if seat == board.dealer else None}
        seen.add(hand.lone_discard if seat == board.maker else None)
        seen.add(hand.given if board.is_maker(seat) else None)
    hidden = [card for card in game.rules.pack if card not in seen]
    if len(set(hidden)) < 2:
        return None
    one, other = source.sample(sorted(set(hidden)), 2)

    def swap(cards):
        return tuple({one: other, other: one}.get(card, card) for card in cards)

    deal = Deal(board.dealer, tuple(map(swap, hand.deal.cards)), swap(hand.deal.kitty))
    twin = Game.new(game.rules).deal(deal)
    try:
        for move in hand.moves:
            twin = twin.apply(move._replace(cards=swap(move.cards)))
    except IllegalMove:
        return None
    return game._replace(hands=twin.hands)


@pytest.mark.parametrize("seed", range(30))
def test_a_view_never_depends_on_cards_that_its_seat_cannot_see(seed):
    source, compared = Random(seed), 0
    for game in positions(seed):
        seat = source.randrange(game.rules.players)
        if twin := with_hidden_cards_swapped(game, seat, source):
            assert twin.hand != game.hand
            assert view_of(twin, seat) == view_of(game, seat)
            assert view_of(twin, None) == view_of(game, None)
            compared += 1
    assert compared
