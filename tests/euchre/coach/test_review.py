from collections import defaultdict
from dataclasses import replace

import pytest

from euchre.ai.evaluation import Evaluation
from euchre.ai.levels import Level
from euchre.coach.judging import MOST_HANDS, Decision, Judgement, decisions_in, is_worse, judge
from euchre.coach.reasons import BY_TRIAL, reason
from euchre.coach.review import add_up
from euchre.coach.subject import Subject
from euchre.files.accounts import Account
from euchre.files.opening import open_document
from euchre.moves import PASS, call, play
from euchre.scorebook.results import Entry, Event
from euchre.views import view_of
from tests.support.egn import NAMES, as_people_record, egn_of
from tests.support.games import position, random_game
from tests.support.history import log_of, result, seated

CALL, ALONE = call("H"), call("H", alone=True)
VIEW = view_of(position(["JH JD AH"], "9H"), 0)


def worth(points, chance, error=0.05, win_error=0.005):
    """An evaluation in which calling is best, and beats passing by this much."""
    return Evaluation(
        CALL,
        {PASS: 0, CALL: points, ALONE: -1},
        {PASS: 0.5, CALL: 0.5 + chance, ALONE: 0.3},
        defaultdict(lambda: error),
        defaultdict(lambda: win_error),
    )


def of_file(game):
    return Subject.of_file(Account(game, tuple(NAMES[: game.rules.players])))


@pytest.mark.parametrize(
    ("evaluation", "bad"),
    [
        (worth(0.5, 0.05), True),
        (worth(0.5, 0.015, error=0.3), False),
        (worth(0.5, 0.05, win_error=0.03), False),
        (worth(0.05, 0.005, error=0, win_error=0), False),
        (worth(1.5, 0, error=0, win_error=0), False),
        (worth(-0.5, 0.06), True),
    ],
    ids=["clear", "points in error", "chance in error", "trifle", "same game", "wrong for score"],
)
def test_what_is_a_mistake(evaluation, bad):
    assert is_worse(PASS, CALL, evaluation) is bad
    assert not is_worse(CALL, CALL, evaluation)


def test_a_move_is_flagged_only_if_fresh_samples_agree_and_they_give_the_figure():
    decision = Decision(0, 0, VIEW, PASS)
    assert judge(decision, worth(0.5, 0.05), worth(0.02, 0.002)) == (0.02, None)
    mistake = judge(decision, worth(0.5, 0.05), worth(0.3, 0.03)).mistake
    assert (mistake.better, mistake.points, round(mistake.chance, 3)) == (CALL, 0.3, 0.03)


def test_play_and_luck_add_up_to_the_margin_and_mistakes_are_ranked():
    game = random_game(3, target=5)
    subject = of_file(game)
    decisions = decisions_in(subject)
    judgements = [Judgement(0.0, None)] * len(decisions)
    own = [index for index, decision in enumerate(decisions) if decision.player == 0]
    for index, cost in zip(own, (0.2, 0.9, 0.4, 0.3, 0.6, 0.5), strict=False):
        judgements[index] = judge(Decision(0, 0, VIEW, PASS), *[worth(cost, cost / 10)] * 2)
    review = add_up(subject, decisions, judgements)
    report, (blue, orange) = review.reports[0], review.fortunes
    assert [mistake.points for mistake in report.costliest] == [0.9, 0.6, 0.5, 0.4, 0.3]
    assert (report.accuracy, review.reports[1].accuracy) == (1 - 6 / len(own), 1)
    assert (blue.play, orange.play) == pytest.approx((-2.9, 2.9))
    assert blue.play + blue.luck == pytest.approx(game.score[0] - game.score[1])


def test_forced_moves_and_the_start_of_a_very_long_game_are_left_out():
    decisions = decisions_in(of_file(random_game(0, players=2, hands=45, stick_the_dealer=True)))
    assert all(len(decision.view.legal) > 1 for decision in decisions)
    assert {decision.hand for decision in decisions} == set(range(45 - MOST_HANDS, 45))


@pytest.mark.parametrize("seed", range(5))
def test_a_rebuilt_game_is_judged_only_on_true_views(seed):
    game = random_game(seed)
    true = {(d.hand, d.view.board): d.view for d in decisions_in(of_file(game))}
    rebuilt = decisions_in(Subject.of_file(open_document(as_people_record(egn_of(game)))))
    assert any(d.view for d in rebuilt) and not all(d.view for d in rebuilt)
    for hand, _, view, _ in rebuilt:
        if view:
            real = true[hand, view.board]
            assert view in (real, real._replace(discard=None))


def test_nobody_answers_for_a_timers_move_or_for_an_earlier_occupants():
    game = random_game(1, hands=2)
    first, *log = log_of(game)
    taken_back = [Entry(Event.MOVE, 0, "pass", "timer"), Entry(Event.TAKE_BACK, 0, "1")]
    log = [entry._replace(by="timer") if entry.seat == 0 else entry for entry in log]
    log = [entry._replace(by="club") if entry.seat == 3 else entry for entry in log]
    seats = (1, seated(1, 2, last_hand=0), 3, Level.CLUB, seated(1, 5, first_hand=1))
    subject = Subject.of_result(result(*seats, played=game, log=(first, *taken_back, *log)))
    for decision in decisions_in(subject):
        expected = [None, 4 if decision.hand else 1, 2, 3][decision.view.seat]
        assert decision.player == expected
    assert [subject.names_in(hand)[1] for hand in (0, 1)] == ["Player 2", "Player 5"]


def test_a_reason_that_fits_the_move_played_as_well_owns_up():
    view = view_of(position(["AS AC 9D TD QD"], "9H", "call H, discard 9H"), 0)
    wins = dict.fromkeys(view.legal, 0.5)
    evaluation = Evaluation(play("TD"), wins, wins, defaultdict(float), defaultdict(float))
    assert reason(view, evaluation) == BY_TRIAL
    lowest, ace = (replace(evaluation, best=play(card)) for card in ("9D", "AS"))
    assert reason(view, lowest) == "You have no lower card, so it gives little away."
    assert not reason(view, ace, play("9D")).endswith(BY_TRIAL)
    pair = view_of(position(["AH KH 9D TD QD"], "9H", "call H, discard 9H"), 0)
    assert reason(pair, evaluation).endswith(f"keeps your trump for later. {BY_TRIAL}")
    assert reason(view, evaluation, play("QD")).endswith(BY_TRIAL)
