"""Whole nights, with the standings checked against an independent tally."""

from collections import Counter
from itertools import combinations

import pytest

from tests.support.club import buttons_of, hand_scored, text_of
from tests.support.nights import Evening, places, tally
from tests.support.results import records


def partnerships(games):
    sides = (
        sorted(p.name for p in game.participants if p.user_id and p.seat % 2 == side)
        for game in games
        for side in (0, 1)
    )
    return Counter(pair for side in sides for pair in combinations(side, 2))


async def test_four_people_play_a_night_by_clicks_alone(club):
    evening = Evening(club)
    await evening.start(4, hands=1)
    for _ in range(3):
        (table,) = evening.tables()
        thread = evening.thread(table)
        for person in evening.people:
            await person.click(club.table_message(thread), label="My hand")
        while club.table_by_id(table.id):
            await club.move(club.whose_turn(evening.people, thread), channel=thread)

    games = await evening.games()
    assert list(partnerships(games).values()) == [1] * 6
    shown = {row["Player"]: int(row["Place"]) for row in await evening.sheet()}
    assert shown == places(tally(games))


async def test_thirteen_people_with_a_latecomer_a_leaver_and_a_restart(club):
    evening = Evening(club)
    await evening.start(13, hands=2, rounds=4)
    assert sorted(len(table.people) for table in evening.tables()) == [3, 3, 3, 4]
    latecomer, leaver = club.person("Late"), evening.people[4]

    assert "from round 2" in text_of(await evening.join(latecomer))
    assert evening.table_of(latecomer) is None
    await evening.play_round()

    table = evening.table_of(leaver)
    await evening.play_table(table, until=hand_scored)
    await leaver.slash(evening.thread(table), "euchre leave")
    await evening.play_round()

    assert evening.table_of(leaver) is None
    await evening.play_table(evening.tables()[0])
    await evening.play_table(evening.tables()[0], until=hand_scored)
    before = [(table.id, table.seats, table.game) for table in evening.tables()]
    await evening.restart(down_for=600)
    assert [(table.id, table.seats, table.game) for table in evening.tables()] == before
    await evening.play_round()
    await evening.play_round()

    games, sheet = await evening.games(), await evening.sheet()
    assert len(games) == 16
    assert max(partnerships(games).values()) == 1
    merits = tally(games)
    assert {row["Player"]: int(row["Place"]) for row in sheet} == places(merits)
    for row in sheet:
        assert float(row["Points per round"]) == pytest.approx(merits[row["Player"]][0], abs=1e-3)
        assert int(row["Rounds"]) == {"Late": 3, leaver.name: 2}.get(row["Player"], 4)
    assert sheet[0]["Player"] in text_of(evening.board()).splitlines()[0]

    everyone = sorted(person.id for person in evening.people)
    stayed = [user for user in everyone if user != leaver.id]
    assert evening.calls() == [everyone[:-1], everyone, stayed, stayed]
    assert len(club.channel.threads) == 4
    assert all(await evening.archived())


async def test_a_duplicate_night_of_eight(club):
    evening = Evening(club)
    admin = club.person("Admin", manage_guild=True)
    await admin.slash(club.channel, "euchre-admin season", name="Winter")
    await evening.start(8, format="duplicate", rounds=3)
    for _ in range(3):
        await evening.play_round()

    games, sheet = await evening.games(), await evening.sheet()
    deals = [[hand.deal for hand in game.game.hands] for game in games]
    assert [len(round_) for round_ in deals] == [8] * 6
    assert deals[0::2] == deals[1::2]
    assert len({deal for round_ in deals for deal in round_}) == 24
    assert max(partnerships(games).values()) == 1
    merits = tally(games, duplicate=True)
    assert {row["Player"]: int(row["Place"]) for row in sheet} == places(merits)
    for row in sheet:
        assert float(row["Percent"]) == pytest.approx(merits[row["Player"]][0], abs=1e-2)
        assert int(row["Lone marches"]) == 3 * merits[row["Player"]][2]
    assert len(club.channel.threads) == 6
    assert "Compare deals" in buttons_of(evening.board())
    board = await records(club, evening.organiser)
    assert [sum(map(int, record.split("–"))) for _, record in board.values()] == [3] * 8
