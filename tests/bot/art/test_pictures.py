from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.art import cards, palette
from bot.art.canvas import BODY, TITLE, WIDTH
from bot.art.charts import draw_rating_chart, thinned
from bot.art.lettering import ink, legible
from bot.art.podium import draw_podium
from bot.art.position import draw_open_table, draw_position
from bot.art.recap import draw_recap
from bot.art.result import draw_result, feats
from bot.art.trump_order import draw_possible_trumps, draw_trump_order, ranked
from euchre.cards import BENNY, SUITS
from euchre.game import Game
from euchre.moves import play
from euchre.rules import Rules
from euchre.views import view_of
from tests.support.games import position, random_game

NAMES = ("W" * 32, "李雷 🃏", "**@everyone**", "", "محمد\n", "Zoë")
FORMS = [
    {"no_trump": True, "defend_alone": True, "going_under": True, "farmers_hand": True},
    {"players": 2, "benny": True},
    {"players": 3, "hands": 2},
    {"players": 6, "benny": True},
    {"game": "bid"},
    {"game": "pepper"},
    {"game": "bid", "deck": 48, "low_no_trump": True},
    {"partners_best": True},
]
HEARTS = "JH JD AH KH QH"


def checked(png, tallest=1.25):
    """The picture, which must be small, fit a phone, and have nothing run off its sides."""
    image = Image.open(BytesIO(png))
    assert len(png) < 150_000
    assert image.width == WIDTH
    assert image.height < tallest * WIDTH
    left, _, right, _ = ImageChops.difference(
        image, Image.new("RGB", image.size, palette.FELT)
    ).getbbox()
    assert 0 < left < right < WIDTH
    return image


def played_out(game):
    while game.turn is not None:
        game = game.apply(game.legal()[0])
    return game


def lone_march():
    return played_out(position([HEARTS], "9H", "call H alone"))


@pytest.mark.parametrize("options", FORMS, ids=str)
def test_every_form_of_the_game_can_be_drawn_in_every_phase(options):
    rules = Rules.of(options)
    game, names = random_game(5, **options), NAMES[: rules.players]
    tallest = 1.25 if rules.copies == 1 else 1.6
    moments = {(at.hand.board.phase, bool(at.hand.board.trick)): at for at, _ in game.positions()}
    for at in (*moments.values(), game):
        legal = at.legal() or [None]
        checked(draw_position(view_of(at, at.turn), names, legal[0], legal[-1]), tallest)
        checked(draw_open_table(at.hand, names), tallest)
        checked(draw_recap(at.hand.board, names), tallest)
    checked(
        draw_result(game.scorecard(), names, NAMES[0] * 4, [(name, 1500, -20) for name in names])
    )
    checked(draw_trump_order(rules, "S"))
    checked(draw_trump_order(rules, "N"))
    checked(draw_trump_order(rules, "L"))
    checked(draw_possible_trumps(rules, SUITS))


@pytest.mark.parametrize("score", [(0, 0), (-29, -29), (-12, 25)])
def test_a_result_without_a_hand_or_a_winner(score):
    checked(draw_result(Game.new(Rules.of({"game": "pepper"}), score).scorecard(), NAMES, "", []))


def test_a_hand_thrown_in():
    game = position([HEARTS], "9H", "pass," * 8)
    checked(draw_recap(game.hand.board, NAMES))
    checked(draw_result(game.scorecard(), NAMES, "Called off", []))
    assert feats(game.scorecard(), 0) == ""


def test_the_result_counts_loners_for_the_makers_and_euchres_for_the_defenders():
    assert [feats(lone_march().scorecard(), side) for side in (0, 1)] == [
        "1 loner, 1 marched",
        "",
    ]
    game = played_out(position([HEARTS], "9H", "pass,call H alone"))
    assert [feats(game.scorecard(), side) for side in (0, 1)] == [
        "euchred them once",
        "1 loner, 0 marched",
    ]


def test_the_recap_shows_the_cards_played_with_the_winners_in_gold():
    board = lone_march().hand.board
    pixels = checked(draw_recap(board, NAMES))
    played = {card for trick in board.tricks for _, card in trick.plays}
    for paper, expected in (
        (palette.GILT, {*HEARTS.split()}),
        ("white", played - {*HEARTS.split()}),
    ):
        assert {card for card in board.rules.pack if shows(pixels, card, paper)} == expected


def shows(image, card, paper, width=74, height=86):
    """Whether the card's face is somewhere in the picture, clear of the marks at its foot."""
    face = cards.face(card, width, height).convert("RGB").crop((6, 6, width - 6, height - 30))
    face = ImageChops.multiply(face, Image.new("RGB", face.size, paper))
    row = face.crop((0, face.height - 1, face.width, face.height)).tobytes()
    pixels, at = image.tobytes(), -1
    while (at := pixels.find(row, at + 1)) >= 0:
        x, y = at // 3 % WIDTH, at // 3 // WIDTH + 1
        if image.crop((x, y - face.height, x + face.width, y)) == face:
            return True
    return False


def test_unknown_cards_leave_no_trace_on_an_open_table():
    hand = position(["AS TH QH KH AH"], "9H").hand
    other = hand.holding(0, ("9S", "TH", "QH", "KH", "AH"))
    unknown = frozenset({"AS", "9S"})
    assert draw_open_table(hand, NAMES) != draw_open_table(other, NAMES)
    assert draw_open_table(hand, NAMES, unknown) == draw_open_table(other, NAMES, unknown)


def test_a_dealer_who_turned_the_benny_is_not_shown_their_cards():
    hand = position([HEARTS], BENNY, benny=True).hand
    assert draw_open_table(hand, NAMES) == draw_open_table(hand.holding(3, hand.cards[0]), NAMES)


def test_a_better_card_is_marked_only_when_it_differs():
    at = next(at for at, move in lone_march().positions() if move == play("JH"))
    view = view_of(at, 0)
    alone = draw_position(view, NAMES, play("JH"))
    assert draw_position(view, NAMES, play("JH"), play("JH")) == alone
    assert draw_position(view, NAMES, play("JH"), play("AH")) != alone


def test_the_left_bower_moves_from_its_suit_into_trump():
    assert ranked(Rules(), "H", "H") == (*HEARTS.split(), "TH", "9H")
    assert ranked(Rules(), "D", "H") == ("AD", "KD", "QD", "TD", "9D")


@pytest.mark.parametrize("games", [0, 1, 2, 5000])
@pytest.mark.parametrize("swing", [0, 40])
def test_rating_charts(games, swing):
    source = Random(1)
    points = [(1.8e9 + n * 60, source.randint(-swing, swing)) for n in range(games)]
    checked(draw_rating_chart(NAMES[0], points))


def test_a_long_history_keeps_its_ends_its_peak_and_its_trough():
    ratings = [1500] * 5000
    ratings[1234], ratings[4321] = 1900, 1100
    kept = thinned(ratings)
    assert {0, 1234, 4321, 4999} <= set(kept)
    assert len(kept) < 250


@pytest.mark.parametrize("ranks", [[], [1], [1, 1], [1, 1, 1, 1], [1, 2, 2, 4], range(1, 65)])
def test_podiums(ranks):
    places = [(rank, NAMES[n % 6], "x" * 9 * n) for n, rank in enumerate(ranks)]
    checked(draw_podium(NAMES[0] * 3, places, NAMES[1]))


def where(png, name, size, bold=True):
    """The middle of that name, in bold on the felt or plain on a panel. None if it is not there."""
    mask = ink(legible(name, ""), size, bold, WIDTH)
    written = Image.new("RGB", mask.size, palette.FELT if bold else palette.PANEL)
    written.paste(palette.WHITE, mask=mask)
    image, (width, height) = Image.open(BytesIO(png)), mask.size
    row = written.crop((0, height // 2, width, height // 2 + 1)).tobytes()
    pixels, at = image.tobytes(), -1
    while (at := pixels.find(row, at + 1)) >= 0:
        x, y = at // 3 % WIDTH, at // 3 // WIDTH
        top = y - height // 2
        if image.crop((x, top, x + width, top + height)).tobytes() == written.tobytes():
            return x + width / 2, y
    return None


def test_each_name_stands_at_its_own_place_on_the_podium():
    names = ("Ann", "Bob", "Cat", "Dan", "Eve")
    png = draw_podium("Night", [(n, name, "") for n, name in enumerate(names, 1)])
    first, second, third = (where(png, name, BODY + 2) for name in names[:3])
    fourth, fifth = (where(png, name, BODY, bold=False) for name in names[3:])
    assert second[0] < first[0] < third[0]
    assert first[1] < second[1] < third[1] < fourth[1] < fifth[1]
    assert where(png, "Amy", BODY + 2) is None


def test_a_rating_chart_is_headed_by_its_players_name():
    png = draw_rating_chart("Ann", [(1.8e9, 1500), (1.8e9 + 60, 1517)])
    assert where(png, "Ann", TITLE) and not where(png, "Amy", TITLE)
