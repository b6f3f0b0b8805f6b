from collections import Counter
from random import Random

import pytest

from euchre.deals import shuffle_and_deal
from euchre.files.records import from_record
from euchre.game import Game
from euchre.moves import parse_move
from euchre.rules import Rules
from euchre.scorebook.tallies import DEALER, Count, Honour, at, luck_of, tally_of
from tests.support.history import FORMS, random_game, seated

CARDS = [
    ["JH", "JD", "AH", "KH", "QH"],
    ["9C", "TC", "QC", "KC", "AC"],
    ["9D", "TD", "QD", "KD", "AD"],
    ["9S", "TS", "JS", "QS", "KS"],
]


def played(kitty, *calls):
    """Seat 3 deals. After the calls, everyone plays their first legal card."""
    game = from_record({"format": 1, "hands": [{"dealer": 3, "cards": CARDS, "kitty": kitty}]})
    for call in calls:
        game = game.apply(parse_move(call))
    while game.turn is not None:
        game = game.apply(game.legal()[0])
    return game


def feats(game, seat):
    tally = tally_of(game, seated(seat, 1))
    assert tally.pop(Count.GAMES) == tally.pop(Count.HANDS) == 1
    return {key for key in tally if not key.startswith(tuple(Honour))}


def test_a_lone_march():
    game = played(["9H", "TH", "AS", "JC"], "call H alone", "discard 9S")
    calls = {Count.CALLS, Count.CALLS_MADE}
    by_seat = {at(count, 1, 1) for count in calls}
    assert feats(game, 0) == calls | by_seat | {Count.LONERS, Count.LONERS_MADE, Count.MARCHES}
    assert feats(game, 2) == {Count.MARCHES}
    assert feats(game, 1) == set()
    tally = tally_of(game, seated(0, 1))
    assert [tally[honour] for honour in Honour] == [2, 2, 1]
    assert luck_of(tally, Honour.BOWERS).expected == pytest.approx(5 * 2 / 23)


def test_a_dealer_euchred_in_round_two():
    game = played(["JC", "9H", "TH", "AS"], *["pass"] * 7, "call H")
    assert feats(game, 3) == {Count.CALLS, at(Count.CALLS, DEALER, 2), Count.EUCHRES_SUFFERED}
    assert feats(game, 1) == {Count.EUCHRES_SUFFERED}
    assert feats(game, 0) == feats(game, 2) == {Count.EUCHRES_GIVEN}
    # The right bower is the up-card, so only the left could be dealt.
    dealt, expected, *_ = luck_of(tally_of(game, seated(3, 1)), Honour.BOWERS)
    assert (dealt, expected) == (1, pytest.approx(5 / 23))


@pytest.mark.parametrize("form", FORMS)
def test_every_scored_hand_has_one_call_and_a_stay_has_only_its_own_hands(form):
    game = random_game(1, **form)
    tallies = [tally_of(game, seated(seat, 1)) for seat in range(game.rules.players)]
    assert sum(tally[Count.CALLS] for tally in tallies) == game.hands_scored
    halves = tally_of(game, seated(0, 1, last_hand=0)) + tally_of(game, seated(0, 2, first_hand=1))
    assert halves == tallies[0] + Counter({Count.GAMES: 1})


@pytest.mark.parametrize("options", [{}, {"benny": True, "deck": 32}, {"game": "pepper"}])
def test_a_fair_shuffle_falls_in_the_normal_range(options):
    rules, source, lucks = Rules.of(options), Random(0), []
    for _ in range(40):
        deals = (Game.new(rules).deal(shuffle_and_deal(rules, 0, source)) for _ in range(60))
        game = Game.new(rules)._replace(hands=tuple(one.hand for one in deals))
        for seat in range(4):
            tally = tally_of(game, seated(seat, 1))
            lucks += filter(None, (luck_of(tally, honour) for honour in Honour))
    assert 0.93 < sum(luck.low <= luck.dealt <= luck.high for luck in lucks) / len(lucks) < 0.99
    dealt, due = (sum(luck[field] for luck in lucks) for field in (0, 1))
    assert dealt == pytest.approx(due, rel=0.02)
