import json
from random import Random

import pytest

from euchre.errors import RecordError
from euchre.files.accounts import Guesses
from euchre.files.egn.ruleset import UNNAMED
from euchre.files.egn.writing import Inexpressible
from euchre.files.opening import file_bytes, open_document, open_file
from euchre.files.transcript import transcript
from euchre.game import Game
from euchre.moves import Kind
from euchre.rules import Rules
from euchre.state import Phase
from tests.support.egn import as_people_record, egn_of, expressible_games, one_deal
from tests.support.games import position, random_game, random_positions

# Seat 0 orders up the 9 of hearts and takes every trick.
MARCH = ["Jh Th Qh 9h", "Jd 9c 9d 9s", "Ah Tc Td Ts", "Kh Qc Qd Qs", "As Kc Kd Ks"]


@pytest.fixture(scope="module")
def games():
    return list(expressible_games(range(150)))


def kept_hands(game):
    return [hand for hand in game.hands if not hand.moves or hand.moves[-1].kind != Kind.REDEAL]


def test_a_game_comes_back_from_egn_as_it_went(games):
    for game, egn in games:
        account = open_file(file_bytes(egn))
        back = account.game
        assert (back.score, back.over, back.winner) == (game.score, game.over, game.winner)
        # With a fixed number of hands, the target means nothing.
        unsaid = (*UNNAMED, "target" if game.rules.hands else "")
        assert {k: v for k, v in back.rules.changes().items() if k not in unsaid} == {
            k: v for k, v in game.rules.changes().items() if k not in unsaid
        }
        for theirs, ours in zip(back.hands, kept_hands(game), strict=True):
            # EGN records a lone defence only once it is settled.
            if ours.board.phase is not Phase.DEFEND:
                assert theirs.moves == ours.moves
            assert theirs.deal[:2] == ours.deal[:2]
        assert not any(map(any, account.guesses))
    met = {move.kind for game, _ in games for hand in game.hands for move in hand.moves}
    assert met == set(Kind) - {Kind.BID}
    assert {game.rules.players for game, _ in games} == {2, 3, 4, 6}


def test_whatever_is_rebuilt_and_not_marked_as_a_guess_is_true(games):
    guessed = 0
    for game, egn in games:
        account = open_document(as_people_record(egn))
        assert account.game.score == game.score
        for rebuilt, real, guesses in zip(
            account.game.hands, kept_hands(game), account.guesses, strict=True
        ):
            guessed += len(guesses.dealt)
            places = zip(
                (*rebuilt.deal.cards, rebuilt.deal.kitty),
                (*real.deal.cards, real.deal.kitty),
                strict=True,
            )
            assert all(set(mine) - guesses.dealt <= set(true) for mine, true in places)
            if rebuilt.moves[-1:] == real.moves[-1:] and len(rebuilt.moves) == len(real.moves):
                hidden = guesses.hidden(rebuilt)
                held = zip(rebuilt.cards, real.cards, strict=True)
                assert all(set(mine) - hidden <= set(true) for mine, true in held)
                assert guesses.discard or rebuilt.discard == real.discard
                assert guesses.given or rebuilt.given == real.given
                assert guesses.lone_discard or rebuilt.lone_discard == real.lone_discard
                assert guesses.under or rebuilt.board.log == real.board.log
            if real.board.outcome and real.board.tricks and not (guesses.given or guesses.taken):
                assert guesses.dealt.isdisjoint(m.card for m in real.moves if m.kind == "play")
        if account.game.hands and account.game.hand.board.log == game.hand.board.log:
            assert set(account.known_legal()) <= set(game.legal()) or game.rules.natural_trump
    assert guessed > 1000


def test_a_transcript_names_no_guessed_card():
    account = open_document(one_deal(tricks=MARCH[:2]))
    said = "\n".join(transcript(account))
    assert len(account.guesses[0].dealt) == 16
    assert not [card for card in account.guesses[0].dealt if card in said]
    assert "Dan discard ??" in said


def test_legal_moves_leave_out_whatever_rests_on_a_guess():
    def legal(*tricks, **options):
        return sorted(map(str, open_document(one_deal(tricks=tricks, **options)).known_legal()))

    assert legal("Jh") == []
    assert legal("Jh", cards=["", "Th 9c"]) == ["play TH"]
    # Whether the club may be played depends on the unknown cards.
    assert legal("Jh", cards=["", "9c"]) == []
    assert legal("Jh", cards=["", "9c Tc Qc Kc 9s"]) == [
        f"play {card}" for card in ("9C", "9S", "KC", "QC", "TC")
    ]
    assert legal() == ["discard 9H"]
    assert legal(calls="Pass") == ["call H", "call H alone", "pass"]


def test_an_up_card_that_the_dealer_never_plays_was_the_discard():
    account = open_document(one_deal(tricks=["Jh Th Qh Ad", *MARCH[1:]]))
    assert account.game.hand.discard == "9H"
    assert account.guesses == (Guesses(),)


def test_card_aliases():
    plain = open_document(one_deal(tricks=MARCH)).game
    aliased = ["R 10h Qt Nh", "L Nc 9n ns", "AT tc TN Ts", *MARCH[3:]]
    assert open_document(one_deal("Nh", tricks=aliased, discard="Xx")).game == plain
    assert plain.score == (2, 0)
    partly = one_deal(tricks=MARCH, cards=["R L Xh Ax Xx", "", "", ""])
    assert open_document(partly).game.hand.deal == plain.hand.deal


def test_a_scenario_with_suits_by_role_is_played_in_spades():
    hand = open_document(one_deal("9t", tricks=["R Tt An Ag", "Ah"])).game.hand
    assert hand.board.trump == "S"
    assert [move.card for move in hand.moves[2:]] == ["JS", "TS", "AC", "AD", "AH"]


def test_version_one_keys():
    egn = one_deal(tricks=MARCH[:1], ruleset={"max_deals": 4}) | {"version": "1.0.0"}
    egn["metadata"]["initial_score"] = egn["metadata"].pop("initialScore") and [3, 4]
    egn["deals"][0]["initialState"] |= {"kitty": ["", "Ac", ""], "player_cards": [["As"], []]}
    account = open_document(egn)
    assert (account.game.score, account.game.rules.hands) == ((3, 4), 4)
    assert "AS" in account.game.hand.cards[0]
    assert account.guesses[0].dealt.isdisjoint({"AS", "AC"})


def test_the_dealer_is_stuck_unless_the_file_says_otherwise():
    assert open_document(one_deal(calls="Pass " * 8, ruleset={"std": False})).game.turn is None
    with pytest.raises(RecordError, match="Deal 1, call 8: The dealer is stuck"):
        open_document(one_deal(calls="Pass " * 8))


@pytest.mark.parametrize(
    ("egn", "message"),
    [
        (
            one_deal(tricks=["Jh 9c Qh 9h", "Jd Th 9d 9s"]),
            r"Deal 1, trick 1, card 2 \('9c'\): You must follow suit",
        ),
        (one_deal(tricks=["Jh Th Qh 9h", "Jd Th"]), r"trick 2, card 2 \('Th'\).*already played"),
        (one_deal(tricks=["9h"]), r"trick 1, card 1 \('9h'\).*belongs to seat 3"),
        (one_deal(calls="Pass " * 4 + "s", tricks=["9h"]), "card 1.*is in the kitty"),
        (one_deal(tricks=["As"], cards=["9c Tc Jc Qc Kc"]), "card 1.*does not hold the ace"),
        (one_deal(tricks=["As"], discard="As"), "card 1.*played or discarded"),
        (one_deal(tricks=["As 8s"]), r"card 2 \('8s'\).*not in this game's pack"),
        (one_deal(tricks=["As Xx"]), r"card 2 \('Xx'\): An unknown card cannot be refereed"),
        (one_deal(tricks=["As Ks Qs", "Ac"]), "trick 1: It has 3 cards for 4 players"),
        # Three players show out of trump, and five trumps do not fit in the kitty.
        (
            one_deal(calls="Pass " * 4 + "s", tricks=["Js 9c 9d Th"], cards=["Js Ac Kc Qc Ad"]),
            r"trick 1, card 4 \('Th'\): However the unseen cards lay",
        ),
        (one_deal(calls="Pass s"), "call 2: In round one only hearts"),
        (one_deal(calls="Order Pass"), "call 2: The bidding was already over"),
        (one_deal(calls="Pass", tricks=["As"]), "nobody has made trump"),
        (one_deal(calls="Pass Order", ruleset={"canadian": True}), "call 2: Canadian loner"),
        (one_deal(cards=["As", "As"]), "ace of spades is dealt more than once"),
        (one_deal(cardExchanges=[{"sender": 2, "receiver": 0, "cards": []}]), "cardExchanges"),
        (one_deal() | {"deals": ["AAEC"]}, "Deal 1: It is packed as binary"),
        (one_deal() | {"version": "2.0"}, "reads EGN version 1"),
    ],
)
def test_an_illegal_file_is_refused_with_its_place(egn, message):
    with pytest.raises(RecordError, match=message):
        open_document(egn)


def test_a_final_score_that_the_play_contradicts_is_refused():
    egn = one_deal(tricks=MARCH, ruleset={"winning_score": 2})
    egn["metadata"]["finalScore"] = [1, 2]
    with pytest.raises(RecordError, match=r"finalScore is \[1, 2\], but the play gives \[2, 0\]"):
        open_document(egn)


@pytest.mark.parametrize(
    ("key", "value"),
    {
        "fast_break": True,
        "four_trick_tokens": True,
        "loner_march_score": 5,
        "loner_euchred_score": 4,
        "min_rank": 8,
        "num_players": 5,
        "winning_score": 100,
        "nello": True,
    }.items(),
)
def test_an_option_that_we_lack_is_refused_by_name(key, value):
    with pytest.raises(RecordError, match=key):
        open_document(one_deal(ruleset={key: value}))


def test_the_written_form():
    hands = ["JH JD AH KH AS", "TH 9C TC QC KC", "QH 9D TD QD KD", "9S TS QS KS AD"]
    game = position(hands, "9H", "call H alone, discard AD, play JH, play TH", score=(8, 5))
    egn = json.loads(file_bytes(egn_of(game)))
    assert egn["metadata"]["initialScore"] == [8, 5]
    assert egn["metadata"]["ruleset"]["std"] is False
    assert egn["deals"][0]["initialState"]["playerCards"][1] == ["Th", "9c", "Tc", "Qc", "Kc"]
    assert egn["deals"][0]["phases"] == [
        {
            "phaseNumber": 0,
            "type": "EUCHRE_BIDDING",
            "calls": ["Order"],
            "isAlone": True,
            "discard": "Ad",
        },
        {"phaseNumber": 1, "type": "TRICK_PLAY", "tricks": [["Jh", "Th"]]},
    ]


def test_what_egn_cannot_hold_is_refused_with_the_reason():
    *_, close = random_positions(Rules.of({"target": 1, "win_by_two": True}), Random(0))
    under = position(["9C TC 9D TD AS"], "AH", "under 9C TC 9D", going_under=True)
    for game, why in [
        (random_game(0, game="pepper", target=5), "no auction, so it cannot hold Pepper"),
        (random_game(0, mercy=1), "no mercy rule"),
        (Game.new(close.rules, (1, 0)), "no win-by-two rule"),
        (position(moves="pass," * 4 + "call L", no_trump=True, low_no_trump=True), "low no-trump"),
        (
            random_game(0, alone_must_take_five=True, target=40),
            "what scored hand .*Alone must take five",
        ),
        (under, "which cards went under in hand 1"),
        (position(players=3, score=(0, 0, 1)), "only two sides"),
        (close._replace(hands=close.hands[:1] * 101), "at most 100 deals"),
    ]:
        with pytest.raises(Inexpressible, match=why):
            egn_of(game)


def test_a_rule_without_an_egn_option_is_named_in_the_description():
    egn = egn_of(random_game(0, natural_trump=True, target=2))
    assert "natural trump" in egn["metadata"]["description"].lower()


@pytest.mark.parametrize("calls", ["h", "Pass Pass Pass h", "Pass " * 7 + "h"])
@pytest.mark.parametrize("alone", [False, True])
def test_the_dealer_names_trump_on_a_turned_joker(calls, alone):
    egn = one_deal("B", calls, ["As"], {"joker": True}, isAlone=alone, discard="9c")
    hand = open_document(egn).game.hand
    assert list(map(str, hand.moves)) == ["call H", "discard 9C" + " alone" * alone, "play AS"]
    assert hand.board.maker == 3


@pytest.mark.parametrize(
    ("calls", "why"), [("Order", "has no suit"), ("Pass h", "the dealer names trump")]
)
def test_other_bidding_on_a_turned_joker_is_refused(calls, why):
    with pytest.raises(RecordError, match=why):
        open_document(one_deal("B", calls, ruleset={"joker": True}))


TAKEN, GIVEN_UP = ["Jh", "Jd", "Ah"], ["9c", "Tc", "9s"]
UNDER = ["Jh Th Qh 9h", "Jd Jc 9d Js", "Ah Ac Td Ts", "Kh Qc Qd Qs", "As Kc Kd Ks"]


@pytest.mark.parametrize(
    "exchanges",
    [
        [{"receiver": 0, "cards": TAKEN}],
        [{"sender": 4, "receiver": 0, "cards": TAKEN}],
        [{"receiver": 0, "cards": TAKEN}, {"sender": 0, "receiver": 9, "cards": GIVEN_UP}],
    ],
)
def test_going_under_opens_without_the_hands(exchanges):
    account = open_document(
        one_deal(tricks=UNDER, ruleset={"go_under": True}, cardExchanges=exchanges)
    )
    assert account.game.score == (2, 0)
    assert str(account.game.hand.moves[0]) == "under 9C 9S TC"
    assert account.guesses == (Guesses(),)


def test_an_exchange_may_list_the_cards_that_were_given_up():
    exchanges = [{"receiver": 0, "cards": GIVEN_UP}]
    egn = one_deal(tricks=UNDER, ruleset={"go_under": True}, cardExchanges=exchanges)
    account = open_document(egn)
    assert str(account.game.hand.moves[0]) == "under 9C 9S TC"
    assert account.guesses[0].taken == {"JH", "JD", "AH", "KH", "AS"}


def test_cards_that_only_may_have_gone_under_are_never_shown():
    exchanges = [{"receiver": 0, "cards": TAKEN}]
    cards = ["", "Th Jc Ac Qc Kc"]
    egn = one_deal("9h", "Order", ["Jh"], {"go_under": True}, cards, cardExchanges=exchanges)
    account = open_document(egn)
    assert "Ann under ?? ?? ??" in "\n".join(transcript(account))
    assert account.known_view(account.game).board.log[0][1].cards == ()


def test_call_for_best_opens_with_or_without_its_exchange():
    tricks = ["Jh Th 9h", "Jd 9c 9s", "Ah Tc Ts", "Kh Qc Qs", "As Kc Ks"]
    egn = one_deal(tricks=tricks, ruleset={"partners_best": True}, isAlone=True)
    account = open_document(egn)
    assert account.game.score == (4, 0)
    assert account.guesses[0].given == {"JH", "JD", "AH", "KH", "AS"}
    assert "Ann discard ??, Cat give ??" in "\n".join(transcript(account))
    egn["deals"][0]["phases"][0]["cardExchanges"] = [{"sender": 2, "receiver": 0, "cards": ["Jd"]}]
    account = open_document(egn)
    assert (account.game.hand.given, account.guesses[0].given) == ("JD", frozenset())
    egn["deals"][0]["phases"][0]["cardExchanges"][0]["cards"] = ["Ad"]
    with pytest.raises(RecordError, match=r"trick 5.*keeps the card given"):
        open_document(egn)


def with_text(*path):
    egn = one_deal(ruleset={"winning_score": 10, "min_rank": 9, "loner_march_score": 4})
    egn["metadata"]["ruleset"] |= {"loner_euchred_score": 2, "std": True}
    holder = egn
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = json.dumps(holder[path[-1]])
    return egn


@pytest.mark.parametrize(
    "egn",
    [
        with_text("deals", 0, "initialState", "dealer"),
        with_text("metadata", "initialScore", 1),
        *(
            with_text("metadata", "ruleset", key)
            for key in (
                "winning_score",
                "min_rank",
                "loner_march_score",
                "loner_euchred_score",
                "std",
            )
        ),
        {"format": "1", "hands": []},
        {"format": 1, "rules": {"target": "10"}, "hands": []},
        {"format": 1, "score": ["3", 0], "hands": []},
        {"format": 1, "hands": [{"dealer": "3"}]},
    ],
)
def test_a_number_saved_as_text_is_named_as_the_cause(egn):
    with pytest.raises(RecordError, match="was saved as text"):
        open_document(egn)
