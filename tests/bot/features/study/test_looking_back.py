"""Hints, reviews and the viewer, under any rules and with the worst names."""

from collections import defaultdict
from random import Random

import pytest

from bot.chat.widgets.faces import KEYS, Faces
from bot.chat.widgets.parts import Emoji
from bot.features.play.screens.hint import hint_text
from bot.features.study.coaching import Opened
from bot.features.study.screens.replay import replay_screen
from bot.features.study.screens.review import mistake_screen, overview_screen
from bot.text.cards import card_text
from euchre.ai.evaluation import Evaluation
from euchre.coach.judging import decisions_in, judge
from euchre.coach.review import add_up
from euchre.coach.subject import Subject
from euchre.files.accounts import Account
from euchre.files.opening import open_document
from euchre.moves import PASS, call
from euchre.views import view_of
from tests.support.egn import as_people_record, expressible_games
from tests.support.games import position, random_positions, random_rules
from tests.support.looking_back import assert_fits_discord

EMOJIS = Faces()
EMOJIS.use({key: Emoji(f"euchre_{key}_12345678", 10**18) for key in KEYS})


def favouring(view, best):
    points = {move: float(move == best) for move in view.legal}
    return Evaluation(best, points, points, defaultdict(float), defaultdict(float))


@pytest.mark.parametrize("seed", range(20))
def test_every_screen_fits_discord(seed):
    source = Random(seed)
    *_, game = random_positions(random_rules(source), source)
    names = tuple("<" * 31 + str(seat) for seat in range(game.rules.players))
    opened = Opened("f" + "0" * 24, Subject.of_file(Account(game, names)))
    for hand in range(len(game.hands))[:4]:
        for step in range(7):
            assert_fits_discord(replay_screen(opened, hand, step, EMOJIS))
    decisions = decisions_in(opened.subject)
    judgements = [judge(d, *[favouring(d.view, d.view.legal[-1])] * 2) for d in decisions]
    review = add_up(opened.subject, decisions, judgements)
    assert_fits_discord(overview_screen(opened, review, 1))
    for player, report in enumerate(review.reports):
        for page in range(len(report.costliest)):
            assert_fits_discord(mistake_screen(opened, review, player, page, EMOJIS))


def test_the_viewer_names_no_guessed_card():
    checked = 0
    for _, egn in expressible_games(range(30)):
        account = open_document(as_people_record(egn))
        for hand, guesses in enumerate(account.guesses):
            # After going under, a card may be played though it is a guess where it was dealt.
            played = {c for t in account.game.hands[hand].board.tricks for _, c in t.plays}
            for step in (0, 1, 5):
                screen = replay_screen(Opened("f", Subject.of_file(account)), hand, step, Faces())
                *shown, _rules = screen.parts[0]["components"]
                assert not [
                    card for card in guesses.dealt - played if card_text(card) in str(shown)
                ]
                assert guesses.dealt <= screen.uploads[0].make.args[2]
                checked += len(guesses.dealt)
    assert checked > 500


def test_a_hint_gives_the_move_the_reason_and_the_alternatives():
    view = view_of(position(["JH JD AH AS 9C"], "9H", score=(9, 9)), 0)
    moves = (call("H"), call("H", alone=True), PASS)

    def hint(points, wins):
        points, wins = (dict(zip(moves, values, strict=True)) for values in (points, wins))
        errors = defaultdict(lambda: 0.01)
        evaluation = Evaluation(moves[0], points, wins, errors, errors)
        return hint_text(view, evaluation, Faces()).replace("\ufe0e", "").split("\n")

    assert hint((1.2, 1.19, -0.001), (0.9, 0.9, 0.5))[:5] == [
        "💡 **Hint: order up ♥ hearts**",
        "In hearts you have three trumps, including both bowers, and one side ace. "
        "Ordering up gives the 9 of hearts to an opponent. "
        "The other side needs one point, so a euchre is no worse than a call that they make. "
        "A march with a partner already wins the game, so going alone adds nothing.",
        "-# `+1.20` order up ♥ hearts",
        "-# `+1.19` order up ♥ hearts alone · about as good",
        "-# `+0.00` pass",
    ]
    for_the_score = hint((1.2, 1.6, 0), (0.9, 0.8, 0.5))
    assert for_the_score[1].endswith("the game matters more than the hand's points.")
    assert for_the_score[3] == "-# `+1.60` order up ♥ hearts alone · wins 80%"
    assert hint((1.2, 1.19, 0), (0.9, 0.8, 0.5))[3].endswith("alone · wins 80%")
