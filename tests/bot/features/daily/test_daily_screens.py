"""A big field with awkward names still fits each message."""

from datetime import date
from random import Random

from bot.chat.widgets.faces import KEYS, Faces, emoji_name
from bot.chat.widgets.parts import Emoji, walk
from bot.features.daily.results import Field, Period, Result, Standings, placed
from bot.features.daily.screens.hands import hand_screen
from bot.features.daily.screens.result import result_screen, share_screen
from bot.features.daily.screens.standings import standings_screen, winners_screen
from db.daily import Attempt
from euchre.deals import shuffle_and_deal
from euchre.game import Game
from euchre.tournaments import daily
from tests.support.looking_back import assert_fits_discord

DAY = date(2027, 3, 1)


def played(deals, source):
    game = Game.new(daily.RULES)
    for deal in deals:
        game = game.deal(deal)
        while game.turn is not None:
            legal = sorted(game.legal(), key=lambda move: move.kind != "pass")
            game = game.apply(source.choice(legal) if game.turn == daily.SEAT else legal[0])
    return daily.played_hands(game)


def test_two_hundred_players_fit():
    source, faces = Random(1), Faces()
    faces.use({key: Emoji(emoji_name(key, "12345678"), 2**62) for key in KEYS})
    deals = tuple(shuffle_and_deal(daily.RULES, dealer, source) for dealer in daily.DEALERS)
    attempts = [Attempt(n, n, "<" * 32, played(deals, source)) for n in range(1, 202)]
    scores = daily.scores([[hand.net for hand in one.hands] for one in attempts])
    field = Field(attempts[1:], dict(enumerate(scores[1:], 2)), attempts[0].hands, scores[0])
    rows, streak = placed(field.totals()), daily.Streak(3, 40)
    for own in attempts[1:6]:
        result = Result(1, DAY, None, True, deals, own, field, streak)
        for screen in (
            result_screen(result),
            share_screen(result),
            *(hand_screen(result, hand, faces) for hand in range(daily.HANDS)),
            standings_screen(Standings(Period.MONTH, DAY, rows, streak), own.user_id),
            winners_screen(DAY, [row._replace(place=1) for row in rows]),
        ):
            assert_fits_discord(screen)
            assert not any("<<" in part.get("content", "") for part in walk(screen.parts))
        assert result.place == next(row.place for row in rows if row.total.user_id == own.user_id)
