"""A result changes after the season has moved on from it."""

import pytest

from bot.features.leagues.rules.schedule import DAY, WEEK
from tests.e2e.test_corrections import begin_league, type_score
from tests.e2e.test_erasure import board, delete
from tests.support.club import buttons_of
from tests.support.leagues import Season
from tests.support.results import all_text, correct, records, typed_into


@pytest.fixture
def admin(club):
    return club.person("Admin", manage_guild=True)


@pytest.fixture
def season(club):
    return Season(club)


async def enter(season, index, score=(10, 4)):
    game_id = await season.enter_score(index, score)
    await season.club.env.settle()
    return game_id


async def test_a_final_that_is_no_longer_one_cannot_be_restored(club, season, admin):
    await season.create(weeks=1, playoffs=4, preset="Beginner")
    await season.enter(4)
    await season.organiser.click(season.board("league-"), label="Start")
    *_, semi, _, final = [await enter(season, index) for index in range(9)]
    assert "have played on" in await correct(club, admin, semi, (4, 10))
    await season.void(final)
    refused = await admin.slash(club.channel, "euchre-admin void", game=final)
    assert "no longer meet" in all_text(refused)


async def test_a_knockouts_final_that_is_no_longer_one_cannot_come_back(club, season, admin):
    await season.start(8, format="knockout")
    semi = season.tables()[0].id
    await season.force_round()
    (final,) = season.tables()
    await season.force_to_the_end()
    await correct(club, admin, semi, (0, 10) if (await club.stored(semi)).ranks[1] else (10, 0))
    await season.void(final.id)
    typing = await club.force_click(
        season.organiser, season.board(), "night-corrected:1:1:0:0:10:0"
    )
    restoring = await admin.slash(club.channel, "euchre-admin void", game=final.id)
    assert "no longer meet" in all_text(typing) and "no longer meet" in all_text(restoring)


async def test_a_match_that_ran_out_of_time_follows_a_corrected_lead(club, season, admin):
    await begin_league(season, playoffs=2, best_of=3)
    _, first = [await enter(season, index) for index in (0, 1)]
    await season.wait(WEEK + 60)
    league = await season.league()
    leaders, others = map(league.name_of, league.fixtures[1].match.sides)
    assert f"{leaders} won" in all_text(season.board("league-"))
    await correct(club, admin, first, (4, 10))
    assert f"{others} won" in all_text(season.board("league-"))


async def test_a_finals_games_are_numbered_as_their_buttons_are(club, season, admin):
    await begin_league(season, playoffs=2, best_of=3)
    _, first, _ = [await enter(season, index) for index in (0, 1, 1)]
    assert "left with no result" in await correct(club, admin, first, (4, 10))
    options = await season.options(season.organiser, 1)
    assert "game 1: 4–10 (#2, corrected) · game 2: 10–4 (#3)" in all_text(options)
    offered = {*buttons_of(options)} - {"Go to the thread"}
    assert offered == {"Enter a score", "Correct game 1", "Correct game 2"}


@pytest.mark.parametrize("score", [(10, 4), (4, 10)])
async def test_ignoring_a_report_does_not_make_the_winners_lose(club, season, score):
    a, b, _, d = await begin_league(season)
    await season.wait(WEEK - 60)
    await type_score(season, a, 0, "Enter a score", score, confirm=None)
    await season.wait(120)
    assert season.calls(await season.thread_of(0))[-1] == sorted([b.id, d.id, season.organiser.id])
    assert "Dispute" in str((await season.card(0)).components)
    await season.wait(DAY)
    league = await season.league()
    victors = league.name_of(league.fixtures[0].match.sides[score.index(10)])
    assert f"**{victors}**" in all_text(await season.card(0)).splitlines()[-1]
    assert await records(club, a) == {}  # Nobody is rated on one pair's word.


async def test_a_score_for_a_pair_with_a_deleted_player_leaves_no_rating_pending(club, season):
    a, b, *_ = await begin_league(season)
    await delete(club, a)
    await enter(season, 0)
    said = await board(club, b)
    assert b.name in said and "being recomputed" not in said


async def test_two_corrections_at_once_do_not_swap_the_sides(club, season, admin):
    a, *_ = await begin_league(season, playoffs=2)
    game_id = await enter(season, 0)
    asked = []
    for score in (3, 10), (5, 10):
        form = await admin.slash(club.channel, "euchre-admin correct", game=game_id)
        asked.append(await typed_into(admin, form, score))
    for one in asked:
        club.emit_click(admin, one.response, buttons_of(one)["Correct it"])
    await club.env.settle()
    assert (await records(club, a))[a.name][1] == "0–1"


async def test_two_of_three_who_are_level_share_first_place(club, admin):
    roles = dict(zip(("winner", "loser", "second_loser"), club.people(3), strict=True))
    await admin.slash(
        club.channel, "euchre-admin record", winning_score=10, losing_score=3, **roles
    )
    assert "Bob and Cat share first place" in await correct(club, admin, 1, (8, 10, 10))


async def test_a_league_that_was_set_aside_gets_its_old_corrections_on_its_return(club, season):
    a, *_ = await begin_league(season)
    await enter(season, 0)
    old_correction = "[[10,4],1,[],false,false]", "[[4,10],1,[],false,true]"
    await club.bot.close()
    club.sql("UPDATE leagues SET state = replace(state, ?, ?)", *old_correction)
    club.sql("DELETE FROM notes WHERE key LIKE 'corrected %'")
    club.sql("UPDATE leagues SET state = '!' || state, damaged = 1")
    await season.restart()
    club.sql("UPDATE leagues SET state = substr(state, 2)")
    await season.restart()
    assert (await records(club, a))[a.name][1] == "0–1"


async def test_a_correction_while_its_league_is_set_aside_is_not_lost(club, season, admin):
    a, *_ = await begin_league(season)
    game_id = await enter(season, 0)
    await club.bot.close()
    club.sql("UPDATE leagues SET state = '!' || state, damaged = 1")
    await season.restart()
    await correct(club, admin, game_id, (6, 10))
    club.sql("UPDATE leagues SET state = substr(state, 2)")
    await season.restart()
    assert "6–10" in all_text(await season.card(0))
    assert (await records(club, a))[a.name][1] == "0–1"
