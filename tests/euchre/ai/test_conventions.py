from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from euchre.ai import conventions
from euchre.ai.evaluation import evaluate, hunches
from euchre.ai.levels import Level
from euchre.ai.players import choose
from euchre.coach.judging import decisions_in, judge
from euchre.coach.reasons import reason
from euchre.coach.subject import Subject
from euchre.conventions import EXPLANATIONS, REVERSE_NEXT, Convention
from euchre.deals import shuffle_and_deal
from euchre.files.accounts import Account
from euchre.game import Game
from euchre.moves import PASS, Kind, call, parse_move
from euchre.rules import Rules
from euchre.views import view_of
from tests.support.games import position, random_rules

ALL = frozenset(Convention)
SKILLED = [Level.CLUB, Level.EXPERT]
ROUND_TWO = "pass," * 4
PARTNER_CALLS = "pass," * 6 + "call H"
JUNK = "9C TC QD 9D TS"


def seen(game, agreed=ALL):
    return view_of(game, game.turn, frozenset(agreed))


def allowed(game, agreed=ALL):
    return {str(move) for move in conventions.allowed(seen(game, agreed))}


@pytest.mark.parametrize(
    ("hand", "leads"),
    [
        ("9H AC AS KS KC", {"9H"}),
        ("9H AH AS KS KC", {"9H", "AH"}),
        ("JD AH 9H AS KC", {"JD"}),
        ("JH JD 9H AS KC", {"JH", "JD"}),
        ("AC AD AS KS KC", {"AC", "AD", "AS", "KS", "KC"}),
    ],
)
def test_lead_trump(hand, leads):
    game = position([hand], "9C", PARTNER_CALLS)
    assert allowed(game) == {f"play {card}" for card in leads}
    assert len(allowed(game, ALL - {Convention.LEAD_TRUMP})) == 5
    for others_call in (ROUND_TWO + "call H", ROUND_TWO + "pass,call H"):
        assert len(allowed(position([hand], "9C", others_call))) == 5


@pytest.mark.parametrize(
    ("hand", "must_call"),
    [
        ("9H TH AC 9S TS", True),
        ("9H JD AD 9S TS", True),
        ("9H TH QH 9S TS", True),
        ("JH JD 9C 9S TS", True),
        ("9H AH KC 9S TS", False),
        ("JH AC AS 9S TS", False),
    ],
)
def test_next(hand, must_call):
    assert ("pass" not in allowed(position([hand], "9D", ROUND_TWO))) is must_call
    assert "pass" in allowed(position(["", "", hand], "9D", "pass," * 6))


@pytest.mark.parametrize(
    ("hand", "setting", "donates"),
    [
        (JUNK, {"score": (9, 6)}, True),
        (JUNK, {"score": (9, 7)}, True),
        (JUNK, {"score": (9, 5)}, False),
        (JUNK, {"score": (9, 8)}, False),
        (JUNK, {"score": (8, 6)}, False),
        (JUNK, {"score": (4, 1), "target": 5}, True),
        (JUNK, {"score": (9, 6), "win_by_two": True}, False),
        (JUNK, {"score": (9, 5), "players": 6}, True),
        (JUNK, {"score": (9, 6), "players": 2}, False),
        (JUNK, {"score": (9, 6), "super_euchre": True}, False),
        ("JH TC QD 9D TS", {"score": (9, 6)}, False),
        ("JH TC QD 9D TS", {"score": (9, 6), "benny": True}, True),
        ("JD 9H QD 9D TS", {"score": (9, 6)}, False),
        ("JD TC QD 9D TS", {"score": (9, 6)}, True),
        ("AH TH 9H 9D TS", {"score": (9, 6)}, False),
        ("AH TH QD 9D TS", {"score": (9, 6)}, True),
    ],
)
def test_donate(hand, setting, donates):
    assert (allowed(position([hand], "QH", **setting)) == {"call H"}) is donates


def first_seats(source, rules):
    """The first seat's decisions in one hand, at a score that calls for a donation."""
    score = (rules.target - 1, max(rules.target - 3, 0), 0)[: rules.sides]
    game = Game.new(rules, score)
    if game.over:
        return
    game = game.deal(shuffle_and_deal(rules, rules.players - 1, source))
    while game.turn is not None and not game.hand.board.tricks:
        if game.turn == 0:
            yield seen(game)
        legal = game.legal()
        shy = PASS in legal and (game.turn != 2 or source.random() < 0.5)
        game = game.apply(
            PASS if shy else source.choice([m for m in legal if not m.alone] or legal)
        )


def test_both_levels_keep_them_every_time_and_the_kernel_agrees():
    source, met = Random(1), Counter()
    for seed in range(160):
        for view in first_seats(source, Rules() if seed % 4 else random_rules(source)):
            moves = conventions.allowed(view)
            weighed = {move for move, value in hunches(view).items() if value == value}
            rescues = {move for move in moves if move.kind in (Kind.REDEAL, Kind.UNDER)}
            # A card that touches an allowed one is the same move to the kernel.
            assert set(moves) - rescues <= weighed
            assert all(m in moves or m.kind is Kind.PLAY for m in weighed)
            if moves != view.legal:
                met[view.board.phase] += 1
                assert all(choose(view, level, seed) in moves for level in SKILLED)
                assert weighed != set(view.legal) or view.board.trump
    assert len(met) == 3 and min(met.values()) > 10


def test_expert_takes_nothing_from_an_agreed_donation():
    game = position(["", "", "AC KC 9S TS 9D", "QC"], "AH", "call H,discard QC", score=(9, 6))
    game = game.apply(next(move for move in game.legal() if move.card[1] == "C"))
    game = game.apply(game.legal()[0])
    made = [evaluate(seen(game, a), 1, 512).forecasts[game.legal()[0]].ours.made for a in ((), ALL)]
    assert made[1] < made[0] - 0.15


def test_expert_reads_a_side_lead_as_no_trump_and_survives_a_partner_who_forgets():
    hands = ["AC 9H 9S TS 9D", "TC", "JH QH TH KC QS"]
    game = position(hands, "9C", PARTNER_CALLS + ",play AC,play TC")
    plain, agreed = (evaluate(seen(game, a), 1, 1024).points[game.legal()[0]] for a in ((), ALL))
    assert agreed < plain - 0.1
    while game.turn is not None:
        game = game.apply(choose(seen(game), Level.EXPERT, 0))


def test_club_reads_its_partner():
    def moves(game):
        return [str(choose(seen(game, agreed), Level.CLUB, 0)) for agreed in ((), ALL)]

    hands = ["9C", "TC", "AC JD 9S TS 9D", "QC KS"]
    played = "call H,discard KS,play 9C,play TC,play AC,play QC"
    trusting, warned = moves(position(hands, "AH", played, score=(9, 6)))
    assert trusting == "play JD" != warned
    assert moves(position(["", "", "KH QH AC 9S TD"], "9D", "pass," * 6)) == ["call H", "pass"]


def verdict(game, move, agreed):
    account = Account(game.apply(parse_move(move)), ("",) * 4)
    subject = Subject.of_file(account)._replace(conventions=({0: frozenset(agreed)},))
    decision = decisions_in(subject)[-1]
    return judge(decision, *(evaluate(decision.view, seed, 2048) for seed in (1, 2))).mistake


def test_the_coach_names_a_costly_donation_and_excuses_an_agreed_one():
    game = position(["AC AS AD KC 9S"], "9H", score=(9, 6))
    said = verdict(game, "call H", ()).reason
    assert "“donate”" in said and "three tricks" not in said
    assert verdict(game, "call H", ALL) is None
    assert "You have agreed “donate”" in reason(seen(game), evaluate(seen(game), 1))


def test_an_agreed_lead_is_no_mistake_even_if_another_trump_is_better():
    game = position(["AH 9H AC AS KS"], "9C", PARTNER_CALLS)
    view, judged = seen(game), evaluate(seen(game), 1)
    judged = replace(judged, best=parse_move("play AH"))
    judged.points[parse_move("play 9H")] = judged.wins[parse_move("play 9H")] = -5
    decision = decisions_in(Subject.of_file(Account(game.apply(view.legal[0]), ("",) * 4)))[-1]
    decision = decision._replace(move=parse_move("play 9H"))
    assert judge(decision, judged, judged).mistake
    assert not judge(decision._replace(view=view), judged, judged).mistake


@pytest.mark.parametrize(
    ("game", "name"),
    [
        (position(["JH 9S AC TS 9D"], "9C", PARTNER_CALLS), "lead trump"),
        (position(["JH QH 9H 9C TS"], "9D", ROUND_TWO), "next"),
        (position(["", "JS QS 9S 9C TD"], "9D", ROUND_TWO + "pass"), "reverse next"),
        (position([JUNK], "JH", score=(9, 6)), "donate"),
    ],
)
def test_a_hint_names_a_convention_that_was_not_agreed(game, name):
    view = seen(game, ())
    assert f"“{name}”" in reason(view, evaluate(view, 1))


def test_a_needless_donation_is_answered_with_the_sure_trick():
    view = seen(position(["JH TC QD 9D TS"], "AH", score=(9, 6)))
    said = reason(view, evaluate(view, 1), call("H"))
    assert "sure trump trick" in said and "three tricks" not in said


def test_every_rule_fits_a_menu():
    assert all(len(one.rule) <= 100 for one in (*map(EXPLANATIONS.get, ALL), REVERSE_NEXT))
