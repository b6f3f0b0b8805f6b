"""The largest nights, with the most awkward names, against Discord's limits."""

from random import Random

import pytest

from bot.chat.widgets.parts import walk
from bot.features.nights import saving
from bot.features.nights.model import Night
from bot.features.nights.rules import knockout, rounds
from bot.features.nights.screens.board import call_screen, night_screen
from bot.features.nights.screens.deals import deals_screen
from bot.features.nights.screens.manage import manage_screen
from bot.features.nights.screens.places import standings_screen
from bot.features.nights.screens.scores import scores_screen
from bot.gathering.model import Entrant, Stage
from euchre.rules import Rules
from euchre.tournaments.formats import Format, rules_from_house
from euchre.tournaments.sheets import Line
from tests.support.screens import assert_fits

ID = 10**19


def finish_round(night, source):
    for index, sitting in night.unfinished:
        lines = tuple(
            Line((source.choice((0, 1, 2, 4)), 2), source.randrange(4), "D", True, 5)
            for _ in range(8)
        )
        sheet = sitting.sheet.with_lines(lines)._replace(loners=sitting.seated[:1], corrected=True)
        night = night.with_sitting(index, sheet=sheet, done=True, table_id=index + 1)
    return rounds.settle(night, 0)


@pytest.mark.parametrize("format", Format)
def test_every_screen_of_a_full_night_fits(format):
    names = ["<" * 32, "🃏" * 32, "@everyone " * 3, "ש*" * 16]
    entrants = tuple(Entrant(ID + n, names[n % 4], moderator=True) for n in range(64))
    rules, source = rules_from_house(format, Rules()), Random(0)
    night = Night(1, ID, ID, ID, rules, 90, 1.2, 0.0, format, 12, False, entrants=entrants)
    assert_fits(night_screen(night, {}))
    night = rounds.start(night, 0)
    night = knockout.seeded(night, {}, source) if night.knockout else night
    while night.stage is Stage.PLAYING:
        night = rounds.with_next_round(night, source)
        for index, sitting in night.unfinished:
            night = night.with_sitting(index, thread_id=ID, called=sitting.seated)
        assert_fits(call_screen(night, {i: s.seated for i, s in night.unfinished}, first=True))
        assert_fits(manage_screen(night, {}, 0))
        night = finish_round(night, source)
        assert_fits(night_screen(night, {}))

    pages = [standings_screen(night, ID, page) for page in range(4)]
    for screen in (*pages, scores_screen(night, len(night.rounds) - 1)):
        assert_fits(screen)
    if night.secret:
        assert_fits(deals_screen(night, 11, 7, ID))
    assert night.knockout or any(
        "(you)" in part.get("content", "") for part in walk(standings_screen(night, ID).parts)
    )
    assert saving.NIGHTS.decode(saving.NIGHTS.encode(night)) == night
