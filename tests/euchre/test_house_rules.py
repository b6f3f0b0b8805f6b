"""Call for best, the two rules that change a euchre, low no-trump and the double deck."""

from collections import Counter
from random import Random

import pytest

from euchre.deals import check_deal, shuffle_and_deal
from euchre.errors import DealError, IllegalCall
from euchre.moves import Kind, parse_move
from euchre.rules import Rules
from euchre.scorebook.results import Participant
from euchre.scorebook.tallies import Honour, luck_of, tally_of
from euchre.scoring import one_hand_can_decide, score_hand
from euchre.state import Board, Phase
from euchre.views import view_of
from tests.support.games import position

HANDS = ["JH AH KH AS 9C", "TC QC KC AC JC", "JD 9D TD QD KD", "9S TS QS KS JS"]
DOUBLE = {"game": "bid", "deck": 48}


def legal(game):
    return sorted(map(str, game.legal()))


def best(moves, up="9H", **options):
    return position(HANDS, up, moves, partners_best=True, **options)


def test_call_for_best_comes_after_the_dealers_discard_and_before_the_defenders():
    game, seen = best("call H alone", defend_alone=True), []
    for move in ("discard 9S", "discard 9C", "give JD", "pass", "pass"):
        seen.append((game.hand.board.phase, game.turn))
        game = game.apply(parse_move(move))
    assert seen == [
        (Phase.DISCARD, 3),
        (Phase.MAKE_ROOM, 0),
        (Phase.GIVE, 2),
        (Phase.DEFEND, 1),
        (Phase.DEFEND, 3),
    ]
    assert view_of(game, 0).cards == ("JH", "JD", "AH", "KH", "AS")


def test_only_the_loner_and_their_partner_know_the_card_given():
    game = best("call H alone, discard 9S, discard 9C, give JD")
    views = [view_of(game, seat) for seat in (0, 1, 2, 3, None)]
    assert [view.given for view in views] == ["JD", None, "JD", None, None]
    assert [view.discards for view in views] == [("9C",), (), (), ("9S",), ()]
    assert [str(move) for _, move in game.hand.board.log[1:]] == ["discard", "discard", "give"]


def test_a_lone_dealer_discards_twice():
    game = best("pass, pass, pass, call H alone, discard 9S, discard TS, give JC")
    assert view_of(game, 3).discards == ("9S", "TS")
    turned = best("call H, discard 9S alone", "B", benny=True)
    assert (turned.hand.board.phase, turned.turn) == (Phase.MAKE_ROOM, 3)
    assert not any(move.alone for move in turned.legal())


def test_a_dealer_who_sits_out_may_give_the_up_card_and_nobody_can_count_whether_they_did():
    game = best("pass, call H alone, discard TC")
    assert legal(game) == sorted(f"give {card}" for card in [*HANDS[3].split(), "9H"])
    held = {tuple(map(len, game.apply(move).hand.cards)) for move in game.legal()}
    assert held == {(5, 5, 5, 5)}
    assert "give 9H" not in legal(best("pass," * 5 + "call C alone, discard TC"))


def test_nothing_is_given_to_a_maker_who_keeps_their_partner():
    assert best("call H, discard 9S").hand.board.phase is Phase.PLAY


@pytest.mark.parametrize(
    ("options", "contract", "by_tricks"),
    [
        ({"alone_must_take_five": True}, {"alone": True}, [-2, -2, -2, -2, -2, 4]),
        ({"alone_must_take_five": True}, {}, [-2, -2, -2, 1, 1, 2]),
        ({"alone_must_take_five": True, "players": 6}, {"alone": True}, [-2, -2, -2, -2, -2, 5]),
        (
            {"alone_must_take_five": True, "defend_alone": True},
            {"alone": True, "lone_defender": 1},
            [-4, -4, -4, -4, -4, 4],
        ),
        ({"super_euchre": True}, {}, [-4, -2, -2, 1, 1, 2]),
        ({"super_euchre": True, "players": 3}, {}, [-4, -2, -2, 1, 1, 3]),
        (
            {"super_euchre": True, "alone_must_take_five": True},
            {"alone": True},
            [-4, -2, -2, -2, -2, 4],
        ),
    ],
)
def test_what_each_number_of_tricks_scores(options, contract, by_tricks):
    board = Board(Rules.of(options), 1, None, Phase.PLAY, None, maker=0, **contract)
    points = [score_hand(board, taken).points for taken in range(6)]
    assert [each[0] - each[-1] for each in points] == by_tricks


def test_a_super_euchre_can_decide_a_short_game():
    short = {"players": 2, "target": 4}
    assert one_hand_can_decide(Rules.of(short | {"super_euchre": True}))
    assert not one_hand_can_decide(Rules.of(short))


def test_at_low_no_trump_the_lowest_card_of_the_suit_led_wins():
    hands = ["QC", "AC", "TC", "9S TS QS KS JS"]
    moves = "pass," * 4 + "call L, play QC, play AC, play TC, play 9S"
    assert position(hands, "9H", moves, no_trump=True, low_no_trump=True).turn == 2


@pytest.mark.parametrize(
    ("options", "moves"),
    [({"no_trump": True}, "pass," * 4), ({"game": "bid"}, "bid moon,"), (DOUBLE, "bid moon,")],
)
def test_low_no_trump_needs_its_option(options, moves):
    assert "call L" in legal(position(moves=moves, low_no_trump=True, **options))
    with pytest.raises(IllegalCall, match="Low no-trump is not in this game's rules"):
        position(moves=moves + "call L", **options)


def test_the_double_deck_has_its_own_bids_and_target():
    game = position(**DOUBLE)
    assert [move.bid for move in game.legal()[1:]] == [*map(str, range(3, 13)), "moon"]
    assert (game.rules.target, game.rules.changes()) == (50, DOUBLE)
    moon = game.apply(parse_move("bid moon")).hand.board
    assert [score_hand(moon, taken).points for taken in (12, 11)] == [(24, 0), (-24, 1)]


def test_of_twins_one_is_listed_one_is_played_and_the_first_wins():
    hands = ["JH AS AS", "JH", "9H", "9H"]
    game = position(hands, moves="bid 3, pass, pass, pass, call H", **DOUBLE)
    assert max(Counter(game.legal()).values()) == 1
    assert game.apply(parse_move("play AS")).hand.cards[0].count("AS") == 1
    for card in ("JH", "JH", "9H", "9H"):
        game = game.apply(parse_move(f"play {card}"))
    assert (game.turn, game.legal()[0].kind) == (0, Kind.PLAY)


def test_a_third_copy_is_an_impossible_deal():
    rules = Rules.of(DOUBLE)
    deal = shuffle_and_deal(rules, 0, Random(0))
    with pytest.raises(DealError, match="AS is dealt more than twice"):
        check_deal(rules, deal._replace(cards=(("AS",) * 12, *deal.cards[1:])))


def test_luck_counts_both_copies():
    tally = tally_of(position(["AS AS AH"], **DOUBLE), Participant(0, "Ann"))
    assert luck_of(tally, Honour.ACES)[:2] == (3, 2.0)
