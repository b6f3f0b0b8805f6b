"""Positions of the kinds that people complain about. Each kind is dealt many ways."""

from random import Random

import pytest

from euchre.ai import club
from euchre.ai.evaluation import evaluate
from euchre.ai.levels import Level
from euchre.ai.players import choose
from euchre.cards import SAME_COLOUR, SUITS, suit_of
from euchre.deals import shuffle_and_deal
from euchre.game import Game
from euchre.moves import PASS, call, parse_move
from euchre.rules import Rules
from euchre.views import view_of
from tests.support.games import position

SKILLED = [Level.CLUB, Level.EXPERT]
MONSTER = "JH JD AH KH AS"


def moves(level, game, seeds=3):
    return {str(choose(view_of(game, game.turn), level, seed)) for seed in range(seeds)}


def others(source, taken, number, ranks="9TJQKA", suits="CDHS"):
    cards = [r + s for s in suits for r in ranks if r + s not in taken.split()]
    return " ".join(source.sample(cards, number))


def passes(number):
    return ",".join(["pass"] * number)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("ours", [8, 9])
@pytest.mark.parametrize("seat", range(4))
def test_no_loner_when_a_march_wins_the_game(level, ours, seat):
    for theirs in (0, 5, 9):
        score = (theirs, ours) if seat % 2 else (ours, theirs)
        game = position([""] * seat + [MONSTER], "QC", passes(4 + seat), score=score)
        assert moves(level, game) == {"call H"}


@pytest.mark.parametrize("level", SKILLED)
@pytest.mark.parametrize(
    "setting",
    [{}, {"score": (7, 7)}, {"score": (8, 9), "win_by_two": True}],
)
def test_a_loner_when_four_points_are_of_use(level, setting):
    assert moves(level, position([MONSTER], "9H", **setting)) == {"call H alone"}


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("seat", [0, 2])
def test_no_loner_into_the_right_bower(level, seat):
    source = Random(seat)
    for suit in SUITS:
        trumps = f"J{SAME_COLOUR[suit]} A{suit} K{suit} Q{suit}"
        hand = f"{trumps} {others(source, f'{trumps} J{suit}', 1, 'A')}"
        game = position([""] * seat + [hand], f"J{suit}", passes(seat))
        assert moves(level, game) <= {f"call {suit}", "pass"}


@pytest.mark.parametrize("level", Level)
def test_right_ace_king_orders_up_partner(level):
    source = Random(3)
    for _ in range(12):
        hand = f"JH AH KH {others(source, '', 2, suits='CS')}"
        assert "pass" not in moves(level, position(["", hand], source.choice("9TQ") + "H", "pass"))


@pytest.mark.parametrize("level", Level)
def test_both_bowers_and_a_third_trump_are_a_call(level):
    for seat in (1, 2, 3):
        game = position([""] * seat + ["JH JD 9H 9C 9S"], "TH", passes(seat))
        assert "pass" not in moves(level, game)


@pytest.mark.parametrize("level", Level)
def test_two_low_trumps_are_not_an_order(level):
    for seat in (0, 2):
        game = position([""] * seat + ["9H TH QC 9S TD"], "AH", passes(seat))
        assert moves(level, game) == {"pass"}


@pytest.mark.parametrize("level", Level)
def test_the_left_bower_keeps_its_guard(level):
    source = Random(4)
    for _ in range(10):
        hand = f"JC {source.choice('9Q')}S {others(source, '', 3, '9TQK', 'D')}"
        game = position(["AH", hand, "", "9H"], "TS", "pass,pass,pass,call S,discard 9H,play AH")
        assert "play JC" not in moves(level, game)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("players", [3, 4])
def test_an_allys_winning_ace_is_not_trumped(level, players):
    source, rules, found = Random(5), Rules(players=players), 0
    while found < 40:
        game = Game.new(rules).deal(shuffle_and_deal(rules, None, source))
        while game.turn is not None and not game.hand.board.tricks:
            view, board = view_of(game, game.turn), game.hand.board
            best = board.winning_play
            if best and best.card[0] == "A" and board.allies(best.seat, game.turn):
                ruffs = {m for m in view.legal if suit_of(m.card, board.trump) == board.trump}
                if best.card[1] != board.trump and ruffs and len(ruffs) < len(view.legal):
                    found += 1
                    assert choose(view, level, found) not in ruffs
            game = game.apply(club.choose(view))


@pytest.mark.parametrize("level", SKILLED)
def test_a_maker_with_strong_trump_leads_it_from_the_top(level):
    game = position(["JH JD KH AS 9C"], "9D", passes(4) + ",call H")
    assert moves(level, game) == {"play JH"}


@pytest.mark.parametrize("level", SKILLED)
def test_a_defender_leads_the_ace_of_ace_king_and_not_low_trump(level):
    game = position(["AC KC 9H 9S TS"], "9D", passes(5) + ",call H")
    assert moves(level, game) == {"play AC"}


def test_of_equal_cards_expert_follows_with_the_lowest():
    game = position(["AC 9S TS QS KS", "9C TC AD KD QD"], "9D", passes(4) + ",call H,play AC")
    assert moves(Level.EXPERT, game, 10) == {"play 9C"}


def test_expert_blocks_a_loner_at_nine_six_but_not_at_love_all():
    def first_seat(score):
        return position(["9C TC QD 9D TS"], "JH", score=score)

    assert moves(Level.EXPERT, first_seat((9, 6))) == {"call H"}
    assert moves(Level.EXPERT, first_seat((0, 0))) == {"pass"}
    judged = evaluate(view_of(first_seat((9, 6)), 0), 1, 4000)
    assert judged.plays_to_the_score(call("H"), PASS)


def test_expert_does_not_block_when_it_holds_a_sure_trick():
    assert moves(Level.EXPERT, position(["JH TC QD 9D TS"], "AH", score=(9, 6))) == {"pass"}


@pytest.mark.parametrize("level", SKILLED)
@pytest.mark.parametrize("game_type, top", [("bid", "bid moon"), ("pepper", "bid big")])
def test_an_auction_is_judged(level, game_type, top):
    certain = position(["JH JD AH KH QH TH"], game=game_type)
    assert moves(level, certain) == {top}
    assert moves(level, certain.apply(parse_move(top))) == {"call H"}
    assert moves(level, position(["", "9C TC 9D TD 9S QH"], moves="bid 4", game=game_type)) == {
        "pass"
    }


@pytest.mark.parametrize("level", SKILLED)
def test_the_benny_counts_as_the_best_trump(level):
    game = position(["B JH AH 9C 9S"], "9D", passes(4), benny=True)
    assert moves(level, game) <= {"call H", "call H alone"}


@pytest.mark.parametrize("level", SKILLED)
def test_a_hopeless_hand_is_rescued(level):
    poor = ["9C TC 9D TD 9S"]
    assert moves(level, position(poor, "JH", farmers_hand=True)) == {"redeal"}
    assert all(m.startswith("under") for m in moves(level, position(poor, "JH", going_under=True)))


def in_every_suit(*texts):
    """The same position four times, with the suits changed and their colours kept in pairs."""
    for suits in ("CDHS", "SHDC", "DCSH", "HSCD"):
        changed = str.maketrans("CDHS", suits)
        yield [text.translate(changed) for text in texts]


@pytest.mark.parametrize("level", SKILLED)
@pytest.mark.parametrize(
    ("hand", "options"),
    [
        ("AS KS QS TS 9S JC", {}),
        ("AS KS QS TS AH JC", {}),
        ("JC JC AS AS KS KS QS QS TS TS 9S 9S", {"deck": 48}),
    ],
)
def test_three_passes_do_not_put_the_missing_bower_in_partners_hand(level, hand, options):
    for (cards,) in in_every_suit(hand):
        game = position(["", "", "", cards], moves=passes(3), game="bid", **options)
        assert "bid moon" not in moves(level, game)


@pytest.mark.parametrize("level", SKILLED)
@pytest.mark.parametrize(
    ("hand", "call_made", "risky"),
    [
        ("JS JC AS KS TS", "call S alone", "TS"),
        ("JS JC AS KS 9S", "call S alone", "9S"),
        ("JS JC AS KS 9S", "call S", "9S"),
        ("JS JC AS 9S AH", "call S alone", "9S"),
    ],
)
def test_a_sure_march_is_not_risked_on_a_low_ruff(level, hand, call_made, risky):
    for cards, up, made, card, led in in_every_suit(hand, "9C", call_made, risky, "AC"):
        game = position([led, cards], up, f"{passes(5)},{made},play {led}")
        assert f"play {card}" not in moves(level, game)


@pytest.mark.parametrize("level", SKILLED)
def test_the_guard_is_kept_when_the_left_bower_would_be_the_euchre(level):
    hands = ["AH AD 9S QC KC", "TH TD TS AC 9C", "QD 9D JS TC 9H", "KH JD JC KD QS"]
    played = "AH TH 9H KH AD TD 9D JD 9S TS".replace(" ", ",play ")
    for *held, up, made, loser in in_every_suit(*hands, "QH", f"call C,play {played}", "QD"):
        assert moves(level, position(held, up, f"{passes(7)},{made}")) == {f"play {loser}"}


@pytest.mark.parametrize("level", SKILLED)
def test_a_trick_that_must_be_won_is_not_left_to_a_partner_who_cannot_win_it(level):
    hands = ["JC AC KC 9S TH", "TC QC 9D TS QS", "JD JH KS QH AS", "JS AD TD KD 9H"]
    played = "JC TC JD 9C AC QC JH JS TD 9S 9D KS KD".replace(" ", ",play ")
    game = position(hands, "9C", f"call C,discard 9H,play {played}")
    assert moves(level, game) == {"play KC"}


@pytest.mark.parametrize("level", SKILLED)
def test_a_defender_with_the_top_trump_draws_the_makers_last_before_cashing(level):
    hands = ["QH KS JS KH KC", "AH 9S JC AS TD", "9C QS JD QD KD", "9D AD JH TH 9H"]
    played = "QH AH 9C 9H 9S QS TS KS".replace(" ", ",play ")
    game = position(hands, "TS", f"pass,call S,discard 9D,play {played}")
    assert moves(level, game) == {"play JS"}


@pytest.mark.parametrize("level", Level)
def test_a_loner_throws_the_loser_and_is_given_the_bower(level):
    hands = ["JH AH KH AS 9C", "", "JD 9D QH AC TS"]
    game = position(hands, "QD", passes(4) + ",call H alone", partners_best=True)
    assert moves(level, game) == {"discard 9C"}
    assert moves(level, game.apply(parse_move("discard 9C"))) == {"give JD"}


@pytest.mark.parametrize("level", SKILLED)
def test_a_loner_that_must_take_five_needs_more(level):
    hand = ["JH JD AH 9C TS"]
    assert moves(level, position(hand, "9D", passes(4), alone_must_take_five=True)) == {"call H"}
    assert moves(level, position(hand, "9D", passes(4), partners_best=True)) == {"call H alone"}


@pytest.mark.parametrize("level", SKILLED)
def test_nines_and_tens_are_called_low(level):
    game = position(
        ["9C TC 9D TD 9S 9H"], moves="bid 4,pass,pass,pass", game="bid", low_no_trump=True
    )
    assert moves(level, game) == {"call L"}


@pytest.mark.parametrize("level", SKILLED)
@pytest.mark.parametrize("rest", ["9H AS TC", "9H AC 9S", "QH AS TC"])
def test_a_maker_with_the_left_bower_and_ace_does_not_lead_the_small_trump(level, rest):
    for cards, gone, up, made in in_every_suit(f"JD AH {rest}", "9D", "TH", "call H"):
        game = position([cards, "", "", gone], up, f"{made},discard {gone}")
        assert f"play {cards.split()[2]}" not in moves(level, game, 8)


@pytest.mark.parametrize("level", SKILLED)
def test_a_maker_with_nothing_to_cash_keeps_the_right_bower(level):
    game = position(["JH QH TC 9C QS"], "QD", passes(4) + ",call H")
    assert moves(level, game) <= {"play TC", "play 9C", "play QS"}


@pytest.mark.parametrize("level", SKILLED)
def test_the_makers_partner_cashes_an_ace_and_keeps_a_small_trump_to_ruff(level):
    hands = ["TD", "AD AH AS QS 9S", "9D", "KD"]
    game = position(hands, "QD", passes(7) + ",call H,play TD,play AD,play 9D,play KD")
    assert moves(level, game) == {"play AS"}


@pytest.mark.parametrize("level", SKILLED)
def test_a_guarded_left_bower_leaves_a_low_lead_to_partner(level):
    hands = ["AC 9D JD KH TD", "9C QD QS KS AS", "TC KD 9S TS JS", "JC TH QC AH QH"]
    played = "AC 9C TC JC 9D QD KD 9H QC".replace(" ", ",play ")
    game = position(hands, "9H", f"{passes(3)},call H,discard TH,play {played}")
    assert moves(level, game) == {"play TD"}
