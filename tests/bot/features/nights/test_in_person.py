"""Whoever comes and goes, real tables are full of people who are there."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.core.refusal import Refusal
from bot.features.nights import saving
from bot.features.nights.in_person import course, paper, round_sheet, scores, views
from bot.features.nights.in_person.scores import Asker, Entry
from bot.features.nights.model import Night
from bot.features.nights.rules import entering, knockout, rounds
from bot.features.nights.venue import Where
from bot.features.nights.views import resting
from bot.gathering.model import Entrant, Stage
from bot.tables.setup import Person
from euchre.rules import Rules
from euchre.tournaments.formats import Format

ORGANISER = Asker(0, "Organiser", organiser=True)


def disturbed(night, source, ids):
    known, new = source.choice(night.entrants), Person(next(ids), "New")
    changes = (
        lambda: entering.add(night, [new]),
        lambda: entering.add(night, [Person(known.user_id, known.name)]),
        lambda: entering.leave(night, known.user_id),
        lambda: entering.substitute(night, known.user_id, Entrant(*new), 0),
    )
    with suppress(Refusal):
        return source.choice(changes)()
    return night


@pytest.mark.parametrize("kind", [Format.PROGRESSIVE, Format.TEAMS, Format.KNOCKOUT])
@pytest.mark.parametrize("seed", range(8))
def test_any_evening_seats_only_people_and_ends(kind, seed):
    source, ids = Random(seed), count(1)
    night = Night(1, 1, 1, 0, Rules(), 0, 0, 0, kind, 3, False, where=Where.IN_PERSON)
    night = entering.add(night, [Person(next(ids), "Old") for _ in range(source.randint(4, 19))])
    night = rounds.start(night, 0)
    if night.knockout:
        night = knockout.seeded(replace(night, length=0), {}, source)
    while not rounds.is_played_out(night):
        while len(night.present) < 4:
            night = entering.add(night, [Person(next(ids), "Late")])
        night = rounds.with_next_round(night, source)
        night = course.with_games(night, [next(ids) for _ in night.sittings])
        seated = [player for one in night.sittings for player in one.seated]
        assert seated and len({*seated}) == len(seated) and {*seated} <= {*night.present}
        assert night.knockout or sorted([*seated, *resting(night)]) == night.present
        before = views.tables(night)
        for _ in range(2):
            night = disturbed(night, source, ids)
        assert views.tables(night) == before
        if len(night.present) >= 4:
            printed = paper.seatings(rounds.with_plan(night, source))
            assert all(None not in seats for one in printed for seats in one.tables)
        for table in before:
            entry = Entry(table.game_id, tuple(source.sample(range(12), 2)))
            night = scores.enter(night, entry, ORGANISER, sure=True)
    night = course.finish(night)
    assert night.stage is Stage.OVER and night.standings()[0].place == 1
    assert all(None not in night.named(row.entrant) for row in night.standings())
    for player in range(len(night.entrants)) if night.in_teams else ():
        sheets = [s.sheet for one in night.rounds for s in one.sittings if player in s.seated]
        own = [sheet.teams[sheet.players.index(player) % 2] for sheet in sheets]
        for team in (team for team in own if own.count(team) > len(night.rounds) / 2):
            assert player in night.named(team)
    assert saving.NIGHTS.decode(saving.NIGHTS.encode(night)) == night


TABLES = [
    views.Table(70 + n, 1, n, names, None, "", "", None, True, False, False)
    for n, names in ((1, ("Ann", "A=2", "Anna", "Di")), (12, ("P7", "Bo", "Bo", "Émile")))
]


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        (round_sheet.blank(TABLES), []),
        ("1. Ann & Anna v A=2 & Di = 10–6 ann 2, Anna", [(71, (10, 6), (2, 0, 1, 0))]),
        ("12. P7 v Bo =\n3 to 9 emi, P7", [(82, (3, 9), (1, 0, 0, 1))]),
        ("12 10 6\nTable 1: 4/8", [(82, (10, 6), (0, 0, 0, 0)), (71, (4, 8), (0, 0, 0, 0))]),
    ],
)
def test_a_round_is_read_however_it_is_typed(typed, entries):
    assert round_sheet.read(typed, TABLES, loners=True) == (entries, [])


@pytest.mark.parametrize(
    "typed", ["12 6", "1 = 10", "1 = 10-6-2", "3 = 10-6", "12 = 10-6 Bo", "1 = 9-4\n1 = 4-9"]
)
def test_a_line_that_is_unclear_gives_no_score(typed):
    entries, faults = round_sheet.read(typed, TABLES, loners=True)
    assert not entries and len(faults) == 1
