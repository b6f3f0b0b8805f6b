"""From what a player types to a position, and from a position to stored data and back."""

from random import Random

import pytest

from bot.core.documents import Codec
from euchre.errors import NotationError, PositionError
from euchre.moves import FACE_DOWN, Kind
from euchre.rules import Rules
from euchre.study.building import position_from
from euchre.study.questions import Question
from euchre.study.reading import read_cards, read_moves, read_score
from euchre.views import view_of
from tests.support.games import random_positions, random_rules

HAND = "JH JD AH TS 9C"
LONER, RUFFED = "call C alone", "call H,discard,play KS,play QH"


def described(moves="", cards=HAND, up="9H", seat=0, score=(), **options):
    up_card = read_cards(up)[0] if up else None
    return position_from(
        Rules.of(options), read_cards(cards), up_card, seat, score, read_moves(moves, up_card)
    )


@pytest.mark.parametrize(
    "text",
    [
        "JH jd A♥ 10s 9c",
        "jack of hearts, the Jack of Diamonds, ace hearts, ten of spades and 9 of clubs",
        "JHJDAH10S9C",
        "J♥️ J♦️ A❤️ 10♠️ 9♣️",
        "♥J ♦J ♡A ♠10 ♣9",
        "J:hearts: J:diamonds: A:hearts: T:spades: nine c",
        " jh,jd;ah/ts-9c. ",
        "J-H J-D A-H 10–S 9—C",
        "HJ DJ HA S10 C9",
        "I have `JH` JD, an ace of hearts, 10s, a 9 of clubs!",
    ],
)
def test_cards_as_people_write_them(text):
    assert read_cards(text) == tuple(HAND.split())


@pytest.mark.parametrize(
    "text",
    [
        "AKJ of hearts, 10 9 of spades",
        "AKJh T9s",
        "A-K-J♥ 10-9♠",
        "ace, king and jack of hearts, a ten and a nine of spades",
        "♥AKJ ♠109",
        "H: A K J, S: 10 9",
        "♥️ A K J ♠️ 10 9",
        "hearts: A, K, jack; spades: 10 and 9",
    ],
)
def test_a_hand_written_by_suits(text):
    assert read_cards(text) == ("AH", "KH", "JH", "TS", "9S")


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_cards, "JH jacks", "'jacks'"),
        (read_cards, "two aces", "'two'"),
        (read_cards, "AH K", "'k'"),
        (read_cards, "♥A K 9♠", "cannot read"),
        (read_moves, "partner called clubs, dealer went alone", "Only the player who called"),
        (read_cards, "JH 5d", "no 5 in"),
        (read_cards, "JH " * 500, "too long"),
        (read_moves, "pass, dithered", "'dithered'"),
        (read_moves, "partner led the right, 9H", "bower as the jack"),
        (read_moves, "AS, left bower", "bower as the jack"),
        (read_moves, "discard", "needs a card"),
        (read_moves, "pass, partner", "what 'partner' did"),
        (read_moves, "alone", "straight after the call"),
        (read_score, "96", "not a score"),
    ],
)
def test_what_cannot_be_read_is_named(read, text, cause):
    with pytest.raises(NotationError, match=cause):
        read(text)


def test_scores():
    assert {read_score(text) for text in ("9-6", "9 to 6", "9 – 6", "9:6", "9 6")} == {(9, 6)}
    assert (read_score("-4--2"), read_score("1-2-3")) == ((-4, -2), (1, 2, 3))
    assert described(seat=1, score=(9, 6)).score == (6, 9)


@pytest.mark.parametrize(
    ("seat", "typed", "log"),
    [
        (2, "", "pass,pass"),
        (1, "turned down", "pass," * 4 + "pass"),
        (0, "second round", "pass," * 3 + "pass"),
        (0, "dealer went alone", "pass,pass,pass,call H alone,discard"),
        (0, "2nd went alone in spades", "pass," * 5 + "call S alone"),
        (0, "2nd ordered the dealer up", "pass,call H,discard"),
        (0, "dealer took it up, alone", "pass,pass,pass,call H alone,discard"),
        (0, "partner made it clubs", "pass," * 6 + "call C"),
        (0, "my partner ordered it up", "pass,pass,call H,discard"),
        (0, "dealer picked it up and went alone", "pass,pass,pass,call H alone,discard"),
        (1, "first seat called next, led ace of clubs", "pass," * 4 + "call D,play AC"),
        (0, "partner ordered up the 9 of hearts", "pass,pass,call H,discard"),
        (0, "dealer picked up 9H alone", "pass,pass,pass,call H alone,discard"),
        (0, "dealer picked up the nine and is going alone", "pass," * 3 + "call H alone,discard"),
        (0, "left ordered it up, dealer picked it up", "pass,call H,discard"),
        (0, "dealer turned down hearts", "pass," * 3 + "pass"),
        (0, "the 9 of hearts was turned down, I'm going alone in clubs", "pass," * 4 + LONER),
        (0, "everyone passed", "pass," * 3 + "pass"),
        (3, "everyone passed to me", "pass,pass,pass"),
        (1, "order up AS", "call H,discard,play AS"),
        (2, "order up, led a king of spades, right trumped with QH", RUFFED),
        (0, "3rd ♠", "pass," * 6 + "call S"),
        (3, "p assist", "pass,call H"),
        (
            3,
            "I pick up, discard 9c, AS KS 9S",
            "pass,pass,pass,call H,discard,play AS,play KS,play 9S",
        ),
    ],
)
def test_calls_as_people_tell_them(seat, typed, log):
    view = described(typed, seat=seat)
    assert (view.seat, ",".join(str(move) for _, move in view.board.log)) == (seat, log)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"cards": "JH JD"}, r"has 5 cards, and you gave 2 \(JH JD\)"),
        ({"cards": "JH JH AH TS 9C"}, "jack of hearts 2 times"),
        ({"cards": "JH 7H AH TS 9C"}, "7 of hearts is not in this game's pack"),
        ({"up": "joker"}, "benny is not in this game's pack"),
        ({"up": "JH"}, "both the up-card and in your hand"),
        ({"up": ""}, "which card was turned up"),
        ({"cards": HAND + " AS", "game": "bid"}, "has no up-card"),
        ({"seat": 3, "players": 3}, "only 3 seats"),
        ({"score": (10, 3)}, "already over"),
        ({"score": (-1, 3)}, "below zero"),
        ({"score": (1, 2, 3)}, "needs 2 numbers"),
        ({"moves": "everyone passed", "seat": 3}, "Did you pass too"),
        ({"moves": "AS"}, "You cannot play the ace of spades there. Trump has not"),
        ({"moves": "clubs"}, "only in round two"),
        ({"moves": "turned down, hearts"}, "turned-down suit"),
        ({"moves": "round two hearts"}, "turned-down suit"),
        ({"moves": "pass " * 8}, "Everyone has passed"),
        ({"moves": "pass " * 8, "stick_the_dealer": True}, "dealer is stuck"),
        ({"moves": "partner orders up alone"}, "you sit this hand out"),
        ({"moves": "partner orders up", "players": 2}, "no one partner"),
        ({"moves": "order up", "seat": 2}, "Add the move by the first seat"),
        ({"moves": "order up, dealer led AS", "seat": 2}, "out of turn"),
        ({"moves": "order up, AS", "seat": 3}, "what you discarded"),
        ({"moves": "order up, AS"}, "you do not hold the ace of spades"),
        ({"moves": "order up, JH", "seat": 1}, "You hold the jack of hearts"),
        ({"moves": "order up, AS AS", "seat": 2}, "already gone"),
        ({"moves": "order up, 9H", "seat": 1}, "was the up-card"),
        ({"moves": "order up, AS 9C", "seat": 1}, "must follow suit"),
        ({"moves": "order up, JH 9S TH QH, JD KH"}, "second seat did not follow hearts"),
        ({"moves": "order up, TS 9D TD QD", "cards": "JH JD AH TS 9C"}, "No deal fits"),
    ],
)
def test_a_position_that_cannot_be_gets_its_cause(position, cause):
    with pytest.raises(PositionError, match=cause):
        described(**position)


def test_any_real_position_can_be_described_and_stored():
    source, codec, kinds = Random(1), Codec(Question), set()
    for _ in range(150):
        rules = random_rules(source)
        games = [game for game in random_positions(rules, source) if game.turn is not None]
        for game in source.sample(games, min(len(games), 12)):
            view, hand = view_of(game, game.turn), game.hand
            assert codec.decode(codec.encode(Question.of(view))).view() == view
            if hand.board.went_under == game.turn:
                continue
            known = (*view.discards, view.given)
            told = [m for m in hand.moves if m.kind not in FACE_DOWN or m.alone or m.card in known]
            sides = [(game.turn + step) % rules.sides for step in range(rules.sides)]
            built = position_from(
                rules,
                hand.deal.cards[game.turn],
                hand.board.up_card,
                (game.turn - hand.board.dealer - 1) % rules.players,
                [game.score[side] for side in sides],
                read_moves(", ".join(map(str, told))),
            )
            assert built[4:] == view[4:]
            assert [move for _, move in built.board.log] == [move for _, move in view.board.log]
            kinds |= {move.kind for move in told}
    assert kinds == set(Kind) - {Kind.REDEAL}
