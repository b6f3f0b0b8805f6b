import pytest

from euchre.errors import CardNotHeld, IllegalCall, Renege, WrongPhase
from euchre.moves import parse_move
from euchre.state import Phase, Verdict
from euchre.views import open_hands, view_of
from tests.support.games import position

FOUR_PASSES = "pass,pass,pass,pass,"
HANDS = ["AH KH AC KC AS", "JD KD TC TS QS", "JC TD QC JS JH", "9C TH QH 9S KS"]
POOR = ["9C TC 9D TD 9S"]


def legal(game):
    return sorted(map(str, game.legal()))


@pytest.mark.parametrize(
    ("game", "turn", "moves"),
    [
        (position(HANDS, "9H"), 0, ["call H", "call H alone", "pass"]),
        (position(HANDS, "9H", "call H,discard 9H,play AH"), 1, ["play JD"]),
        (position(HANDS, "9H", "pass,call H alone,play AH"), 1, ["play JD"]),
        (
            position(HANDS, "9H", "pass,pass,call H alone,discard 9C"),
            1,
            [f"play {c}" for c in sorted(HANDS[1].split())],
        ),
        (position(HANDS, "9H", "pass", canadian_loner=True), 1, ["call H alone", "pass"]),
        (position(HANDS, "9H", "pass", natural_trump=True), 1, ["pass"]),
        (
            position(HANDS[:2], "9H", "pass,pass", players=2, no_trump=True),
            0,
            ["call C", "call D", "call N", "call S", "pass"],
        ),
        (
            position(["AH KH QH JH TH"] * 1, "9H", "pass,pass", players=2, natural_trump=True),
            0,
            ["pass"],
        ),
        (
            position(
                ["", "AH KH QH JH TH"],
                "9H",
                "pass,pass,pass",
                players=2,
                natural_trump=True,
                stick_the_dealer=True,
            ),
            1,
            ["call C", "call D", "call S"],
        ),
        (position(HANDS, "B", benny=True), 3, ["call C", "call D", "call H", "call S"]),
        (
            position(HANDS, "9H", "call H alone,discard 9C", defend_alone=True),
            1,
            ["defend alone", "pass"],
        ),
        (
            position(HANDS, "9H", "call H alone,discard 9C,pass", defend_alone=True),
            3,
            ["defend alone", "pass"],
        ),
        (position(POOR, "9H", farmers_hand=True), 0, ["call H", "call H alone", "pass", "redeal"]),
        (position(POOR, "9H", ace_no_face=True), 0, ["call H", "call H alone", "pass"]),
        (
            position(["AC TC 9D TD 9S"], "9H", ace_no_face=True),
            0,
            ["call H", "call H alone", "pass", "redeal"],
        ),
        (
            position(game="bid", moves="pass,pass,pass"),
            3,
            ["bid 3", "bid 4", "bid 5", "bid 6", "bid moon"],
        ),
        (position(game="bid", moves="bid 6"), 1, ["bid moon", "pass"]),
        (
            position(game="bid", moves="pass,bid moon"),
            1,
            ["call C", "call D", "call H", "call N", "call S"],
        ),
        (position(game="pepper", moves="pass,bid 5,pass,pass"), 0, ["bid 6", "bid big", "pass"]),
        (
            position(game="pepper", moves="pass,bid 5,pass,pass,pass"),
            1,
            ["call C", "call D", "call H", "call N", "call S"],
        ),
    ],
)
def test_whose_turn_and_what_they_may_do(game, turn, moves):
    assert (game.turn, legal(game)) == (turn, moves)


@pytest.mark.parametrize(
    ("game", "move", "error", "why"),
    [
        (position(HANDS, "9H"), "call S", IllegalCall, "only hearts"),
        (position(HANDS, "9H"), "play AH", WrongPhase, "Trump"),
        (position(HANDS, "9H", FOUR_PASSES), "call H", IllegalCall, "turned-down"),
        (position(HANDS, "9H", FOUR_PASSES), "call N", IllegalCall, "No-trump"),
        (position(HANDS, "9H", "pass," * 7, stick_the_dealer=True), "pass", IllegalCall, "stuck"),
        (position(HANDS[:3], "9H", players=3), "call H alone", IllegalCall, "3 players"),
        (position(HANDS, "9H", "call H"), "discard AH", CardNotHeld, "ace of hearts"),
        (position(HANDS, "9H", "call H"), "discard 9C alone", IllegalCall, "benny"),
        (position(HANDS, "9H", "call H,discard 9C,play AH"), "play KD", Renege, "left bower"),
        (position(HANDS, "9H", "call H,discard 9C,play AC"), "play KD", Renege, "clubs"),
        (position(game="bid", moves="bid 4"), "bid 4", IllegalCall, "5, 6, moon"),
    ],
)
def test_an_illegal_move_says_why(game, move, error, why):
    with pytest.raises(error, match=why):
        game.apply(parse_move(move))


def test_the_deal_moves_on_after_a_throw_in_but_not_after_a_redeal():
    thrown_in = position(HANDS, "9H", FOUR_PASSES * 2)
    assert (thrown_in.hand.board.outcome.verdict, thrown_in.next_dealer) == (Verdict.THROWN_IN, 0)
    assert (
        position(game="pepper", moves=FOUR_PASSES).hand.board.outcome.verdict is Verdict.THROWN_IN
    )
    assert position(POOR, "9H", "redeal", farmers_hand=True).next_dealer == 3


def test_going_under_swaps_once_and_rules_out_a_redeal():
    game = position(POOR, "9H TH TS AS", "under TC 9C 9D", going_under=True, ace_no_face=True)
    assert sorted(game.hand.cards[0]) == ["9S", "AS", "TD", "TH", "TS"]
    assert (game.turn, legal(game)) == (0, ["call H", "call H alone", "pass"])


def test_the_loners_left_leads_where_that_is_the_rule():
    assert position(HANDS, "9H", "pass,call H alone").turn == 0
    assert position(HANDS, "9H", "pass,call H alone", loner_lead="loner").turn == 2


def test_a_turned_benny_is_named_blind_and_alone_comes_with_the_discard():
    game = position(HANDS, "B", benny=True)
    assert view_of(game, 3).cards == open_hands(game)[3] == ()
    game = game.apply(parse_move("call S"))
    assert view_of(game, 3).cards[0] == "B"
    board = game.apply(parse_move("discard 9C alone")).hand.board
    assert (board.phase, board.maker, board.sitting_out) == (Phase.PLAY, 3, (1,))
