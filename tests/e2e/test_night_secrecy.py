"""Nothing of a duplicate deal leaves its table until every table has played it."""

import re
from contextlib import suppress

import pytest
from simcord.backend.errors import SetupError

from db.preferences import Preference, set_preference
from tests.support.club import buttons_of, parts_of, text_of
from tests.support.nights import Evening
from tests.support.results import records


def can_read(person, thread):
    with suppress(SetupError):
        return thread.history(viewer=person) is not None
    return False


def added_to(club, thread):
    start = f"/channels/{thread.id}/thread-members/"
    paths = (r.path for r in club.env.http_requests if r.method == "PUT")
    return [int(path.removeprefix(start)) for path in paths if path.startswith(start)]


async def test_a_deal_stays_at_its_table_until_the_round_is_complete(club):
    evening, onlooker = Evening(club), club.person("Onlooker")
    await evening.start(8, hands=4, format="duplicate")
    first, second = evening.tables()
    thread, quick, slow = evening.thread(first), evening.at(first)[0], evening.at(second)[0]
    made = [r.json for r in club.env.http_requests if r.path.endswith("/threads")]
    assert [one["type"] for one in made] == [12] * 2
    edits = [r.json for r in club.env.http_requests if r.path == f"/channels/{thread.id}"]
    assert edits == [{"invitable": False}]
    assert [p for p in evening.people if can_read(p, thread)] == evening.at(first)
    await evening.play_table(first)

    assert await evening.games() == []
    assert await records(club, onlooker) == {}
    assert not re.search(r"\([-+]\d+\)", text_of(club.table_message(thread)))
    assert buttons_of(club.table_message(thread)) == {}
    for person in (onlooker, slow):
        with pytest.raises(SetupError, match="cannot read"):
            thread.history(viewer=person)
    for shown in (text_of(evening.board("night-")), await evening.standings(slow)):
        assert not re.search(r"\d–\d|%|\d point", shown)
    assert "Correct a score" not in buttons_of(await evening.manage())
    ids = [f"{prefix}:{first.id}" for prefix in ("review", "replay", "download", "last")]
    for custom_id in [*ids, f"hand:{second.id}", f"last:{second.id}", "night-deals:1:0:0"]:
        answer = await club.force_click(quick, evening.board("night-"), custom_id)
        assert [part["type"] for part in parts_of(answer)] == [10]
        assert not re.search("[♣♦♥♠]|:euchre_", text_of(answer))
    assert "has seen its deals" in text_of(await evening.substitute(slow, quick))

    await evening.play_table(second)
    games = await evening.games()
    assert len(games) == 2
    assert len(await records(club, onlooker)) == 8
    assert not {first.channel_id, second.channel_id} & {
        table.channel_id for table in evening.tables()
    }
    compared = await onlooker.click(evening.board("night-"), label="Compare deals")
    compared = await onlooker.click(compared.response, label="Next")
    for number, game in enumerate(games, 1):
        maker = game.participants[game.game.hands[1].board.maker].name
        assert f"**Table {number}** {maker} (" in text_of(compared)
    await set_preference(club.bot.db, onlooker.id, Preference.WORDS_ONLY, True)
    replay = text_of(await evening.pick(compared, "night-replay", str(second.id), by=onlooker))
    assert "Hand 2" in replay
    assert re.search(r"turns up \w+ of \w+", replay)


async def test_a_moderator_at_another_table_learns_nothing_from_the_thread(club):
    evening, moderator = Evening(club), club.person("Mod", manage_threads=True)
    await evening.start([*club.people(7), moderator], hands=2, format="duplicate")
    (table,) = (one for one in evening.tables() if one.seat_of(moderator.id) is None)
    thread, players = evening.thread(table), evening.at(table)
    await club.play(players, thread, until=lambda now: now.game.hands_scored)

    shown = club.table_message(thread)
    assert "Hand 2 of 2" in text_of(shown)
    assert "Trick 5" in str(parts_of(await players[0].click(shown, label="Last hand")))
    told = [await moderator.click(shown, label=label) for label in ("Last hand", "My hand")]
    assert "have yet to play these cards" in text_of(told[0])
    told.append(await club.force_click(moderator, shown, f"cheat:{table.id}"))
    told.append(await moderator.slash(thread, "euchre status"))
    await evening.play_table(table)
    assert "Finished" in text_of(club.table_message(thread))

    ever = [r.json for r in club.env.http_requests if f"/{thread.id}/messages" in r.path]
    said = str([*ever, *map(parts_of, told)])
    assert not re.search(r"[♣♦♥♠]|euchre_|trump|pass|called|Trick|attachment:|\d–\d|wins?\b", said)


async def test_a_substitute_is_let_in_and_the_player_they_replace_is_shut_out(club):
    evening, moderator = Evening(club), club.person("Mod", manage_threads=True)
    await evening.start(5, hands=1, format="duplicate")
    ann = evening.people[0]
    thread = evening.thread(evening.table_of(ann))
    assert "Mod could read" in text_of(await evening.substitute(ann, moderator))
    assert moderator.id in added_to(club, thread)
    assert not can_read(ann, thread)


async def test_four_people_are_compared_with_a_table_of_computers(club):
    evening = Evening(club)
    people = [*club.people(3), club.person("Boss", administrator=True)]
    assert "Boss could read" in text_of(await evening.start(people, hands=2, format="duplicate"))
    assert await evening.games() == []
    await evening.force_to_the_end()
    assert {row["Possible"] for row in await evening.sheet()} == {"12"}

    form = await evening.pick(await evening.manage("Correct a score"), "night-score", "0")
    asked = await evening.organiser.submit_modal(form, {"hand": "2", "side0": "3", "side1": "0"})
    await evening.organiser.click(asked.response, label="Correct it")
    compared = await people[0].click(evening.board(), label="Compare deals")
    assert "🟦 +3" in text_of(await people[0].click(compared.response, label="Next"))
