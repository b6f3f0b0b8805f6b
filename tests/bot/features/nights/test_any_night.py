"""Whatever people do, in whatever order, everyone has one seat and one score a round."""

from contextlib import suppress
from random import Random

import pytest

from bot.core.refusal import Refusal
from bot.features.nights.model import Night
from bot.features.nights.rules import entering, rounds
from bot.features.nights.rules import tables as night_tables
from bot.features.nights.screens.board import night_screen
from bot.gathering.games import as_wanted, new_table
from bot.gathering.model import Entrant, Stage
from bot.tables import ending, play
from bot.tables.setup import Status
from euchre.deals import shuffle_and_deal
from euchre.rules import Rules
from euchre.tournaments.formats import Format, rules_from_preset


def someone(source):
    user_id = source.randrange(1, 14)
    return Entrant(user_id, f"P{user_id}")


def disturb(night, source):
    one, other = someone(source), someone(source)
    changes = [
        lambda: entering.join(night, one),
        lambda: entering.join(night, other),
        lambda: entering.choose_partner(night, one, other.user_id),
        lambda: entering.leave(night, one.user_id),
        lambda: entering.remove(night, one.user_id, by=1),
        lambda: entering.substitute(night, one.user_id, other, by=1),
    ]
    with suppress(Refusal):
        return source.choice(changes)()
    return night


def play_a_little(table, source):
    for _ in range(8):
        game, fixed = table.game, table.deals
        if game.over:
            break
        if game.turn is not None:
            table = play.make_move(table, source.choice(game.legal()), play.PERSON)
        elif fixed:
            table = play.deal(table, fixed[len(game.hands)])
        else:
            table = play.deal(table, shuffle_and_deal(game.rules, game.next_dealer, source))
    with suppress(Refusal):
        return ending.leave(table, someone(source).user_id) if source.random() < 0.1 else table
    return table


@pytest.mark.parametrize("seed", range(12))
def test_nobody_is_seated_or_scored_twice(seed):
    source, format = Random(seed), list(Format)[seed % 3]
    rules = rules_from_preset(format, Rules.of({"hands": 2, "benny": True, "defend_alone": True}))
    entrants = tuple(Entrant(n, f"P{n}") for n in range(1, 5 + seed % 7))
    night = rounds.start(
        Night(1, 1, 1, 1, rules, 0, 0, 0, format, 3, seed > 5, entrants=entrants), 0
    )
    while night.stage is Stage.PLAYING:
        night = rounds.with_next_round(night, source)
        placed = [p for sitting in night.sittings for p in sitting.seated]
        placed += [p for entrant in night.rounds[-1].byes for p in night.members(entrant)]
        assert sorted(p for p in placed if p in night.present) == night.present

        for index, _ in night.unfinished:
            night = night.with_sitting(index, thread_id=1)
        for tag, game in night_tables.games(night).items():
            index, table = game.index, new_table(night, tag, night_tables.games(night)[tag])
            while table.status is Status.PLAYING:
                night = disturb(game.changed(night, table), source)
                table = as_wanted(now := night_tables.games(night)[tag], table)
                assert as_wanted(now, table) is table
                at_table = [seat.person and night.player(seat.person.id) for seat in table.seats]
                assert tuple(at_table) == night.sittings[index].seated
                table = play_a_little(table, source)
            night = game.ended(night, table, 0)
            assert tag not in night_tables.games(night)

        scored = [p for s in night.sittings for p in s.sheet.players if p is not None]
        assert len(scored) == len(set(scored))
        night = rounds.settle(night, 0)
    assert night_screen(night, {}).parts
