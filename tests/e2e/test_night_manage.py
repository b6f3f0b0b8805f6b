from dataclasses import replace

import pytest

from bot.core.refusal import Refusal
from bot.features.nights.manager import BREAK_SECONDS, NightManager
from db.settings import GuildSettings, change_guild_settings
from tests.e2e.test_privacy import tables_with
from tests.support.club import buttons_of, hand_scored, text_of
from tests.support.nights import Evening


@pytest.fixture
def evening(club):
    return Evening(club)


async def test_a_pause_stops_the_timers_and_the_break(club, evening):
    club.settings = replace(club.settings, pace=1.2)
    await evening.restart()
    await change_guild_settings(club.bot.db, club.guild.id, lambda _: GuildSettings(pace=0))
    await evening.start(4, hands=1)
    (table,) = evening.tables()
    await evening.manage("Pause")
    await club.env.advance_time(1000)
    assert evening.tables()[0].game == table.game
    assert "Paused" in text_of(evening.board())

    await evening.manage("Resume")
    await evening.play_round()
    assert "**Round 2 of 3** starts" in text_of(evening.board())
    await club.env.advance_time(BREAK_SECONDS - 10)
    await evening.restart()
    assert evening.tables() == []
    await club.env.advance_time(10)
    await evening.play_round()

    await evening.manage("Pause")
    await club.env.advance_time(2 * BREAK_SECONDS)
    assert evening.tables() == []
    await evening.manage("Next round now")
    assert evening.tables()[0].title == "Round 3 of 3, table 1"


async def test_substituting_removing_and_leaving(club, evening):
    await evening.start(4, hands=4)
    ann, bob, cat, _ = evening.people
    (table,) = evening.tables()
    await evening.play_table(table, until=hand_scored)
    await club.env.advance_time(6)
    assert "hand 2 of 4" in text_of(evening.board())

    sub = club.person("Sub")
    await evening.substitute(ann, sub)
    assert evening.table_of(sub).seat_of(sub.id) == table.seat_of(ann.id)
    assert evening.calls()[-1] == [sub.id]
    directions = await sub.click(evening.board(), label="My table")
    assert "Refresh" in buttons_of(await sub.click(directions.response, label="My hand"))

    screen = await evening.pick(await evening.manage(), "night-player", bob)
    await evening.organiser.click(screen.response, label="Remove")
    assert "removed you" in text_of(await bob.click(evening.board(), label="Join"))
    asked = await cat.click(evening.board(), label="Leave")
    await cat.click(asked.response, label="Leave the night")
    assert sorted(person.name for person in evening.tables()[0].people) == ["Dan", "Sub"]

    await evening.force_round()
    await cat.click(evening.board(), label="Join")
    assert evening.table_of(cat) is None
    await evening.force_to_the_end()
    rounds = {row["Player"]: row["Rounds"] for row in await evening.sheet()}
    assert rounds == {"Dan": "3", "Sub": "3", "Cat": "2"}
    assert [p.name for p in (await evening.games())[0].participants if p.left] == ["Cat"]


async def test_an_old_button_cannot_force_the_next_round(club, evening):
    await evening.start(4, hands=1)
    slow = club.whose_turn(evening.people, evening.thread(evening.tables()[0]))
    await club.env.advance_time(70)
    assert f"Table 1 has waited for {slow.name}" in text_of(await evening.manage())
    asked = await evening.manage("Finish the round")
    await evening.play_round()
    refused = await evening.organiser.click(asked.response, label="Finish the round")
    assert "out of date" in text_of(refused)
    assert not evening.tables()[0].hurried


async def test_ending_early_then_correcting_a_score_redraws_the_podium(club, evening):
    await evening.start(8, hands=1)
    first, second = evening.tables()
    await evening.play_table(first)
    await evening.manage("End the night", "End the night")
    assert evening.tables() == []
    assert "ended early" in text_of(evening.board())
    assert {row["Player"] for row in await evening.sheet()} == {p.name for p in first.people}
    await evening.restart()

    async def correct(ours, theirs):
        form = await evening.pick(await evening.manage("Correct a score"), "night-score", "1")
        return await evening.organiser.submit_modal(form, {"side0": ours, "side1": theirs})

    assert "from 0 to 4" in text_of(await correct("x", "0"))
    asked = await correct("4", "4")
    assert f"{second.people[0].name} from unplaced to " in text_of(asked)
    assert len(await evening.sheet()) == 4
    await evening.organiser.click((await correct("4", "3")).response, label="Correct it")
    stale = await evening.organiser.click(asked.response, label="Correct it")
    assert "has since been changed to 4–3" in text_of(stale)
    await evening.organiser.click((await correct("4", "4")).response, label="Correct it")
    rows = {row["Player"]: row["Points"] for row in await evening.sheet()}
    assert [rows[person.name] for person in second.people] == ["4"] * 4
    assert "corrected round 1 table 2" in text_of(evening.board())
    assert "corrected round 1 table 2" in await evening.standings()


async def test_forgetting_a_player_keeps_the_other_places(club, evening):
    await evening.start(4, hands=1)
    ann, nights = evening.people[0], club.bot.part(NightManager)
    with pytest.raises(Refusal, match="Leave it first"):
        await nights.require_erasable(ann.id)
    await evening.force_to_the_end()
    before = await evening.standings()
    (data,) = await nights.data_of(ann.id)
    assert (data["name"], list(data["points_by_round"])) == ("Ann", [1, 2, 3])

    for person in (ann, evening.organiser):
        await nights.forget(person.id)
        assert await nights.data_of(person.id) == []
        assert not await tables_with(club.bot.db, person.id) & {"nights", "night_users"}
    assert await evening.standings() == before.replace("Ann", "Anonymous")
    await nights.forget_guild(club.guild.id)
    assert "no night" in await evening.standings()
    assert "night_users" not in await tables_with(club.bot.db, evening.people[1].id)


async def test_someone_called_in_from_a_bye_is_not_also_given_the_bye(club, evening):
    await evening.start(5, hands=1, spare="byes")
    (resting,) = [person for person in evening.people if evening.table_of(person) is None]
    assert f"Sitting out: {resting.name}" in text_of(evening.board())
    await evening.substitute(evening.at(evening.tables()[0])[0], resting)
    assert "Sitting out" not in text_of(evening.board())
    await evening.force_round()
    await evening.manage("End the night", "End the night")
    (row,) = [row for row in await evening.sheet() if row["Player"] == resting.name]
    assert (row["Rounds"], row["Byes"]) == ("1", "0")


async def test_last_night_can_be_corrected_once_the_next_sign_up_is_open(club, evening):
    await evening.start(4, hands=1)
    await evening.force_to_the_end()
    podium = evening.board()
    await evening.organiser.slash(club.channel, "night start")
    assert "Correct a score" in buttons_of(await evening.organiser.click(podium, label="Manage"))


async def test_leaving_says_only_what_will_happen(club, evening):
    await evening.start(5, hands=1, spare="byes", rounds=3)
    (resting,) = [person for person in evening.people if evening.table_of(person) is None]
    asked = text_of(await resting.click(evening.board(), label="Leave"))
    assert "join again" in asked and "your seat" not in asked
    await evening.force_round()
    await evening.force_round()
    asked = text_of(await resting.click(evening.board(), label="Leave"))
    assert "join again" not in asked and "your seat" in asked
