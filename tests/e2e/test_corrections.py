"""A result is one fact: wherever it is corrected, everything follows."""

import json

import pytest

from bot.core.retry import LONGEST_WAIT
from bot.features.nights.manager import BREAK_SECONDS
from bot.tables.commands import Actor, MakeMove
from bot.tables.schedule import awaited
from tests.support.club import buttons_of, choose, menus_of
from tests.support.leagues import Season
from tests.support.results import (
    all_text,
    correct,
    exported,
    record,
    records,
    typed_into,
    winners,
)


@pytest.fixture
def admin(club):
    return club.person("Admin", manage_guild=True)


@pytest.fixture
def season(club):
    return Season(club)


def names(people):
    return {person.name for person in people}


async def history(club, person):
    return all_text(await person.slash(club.channel, "euchre history"))


async def begin_league(season, **options):
    """Two pairs, with games to 10. Returns the first fixture's players, by seat."""
    options = {"name": "Winter League", "weeks": 1, "playoffs": 0} | options
    await season.organiser.slash(season.club.channel, "league create", **options)
    await season.enter(2)
    await season.organiser.click(season.board("league-"), label="Start")
    return await season.four(0)


async def type_score(season, person, index, label, score, confirm="Enter it"):
    form = await person.click((await season.options(person, index)).response, label=label)
    asked = await typed_into(person, form, score)
    said = all_text(asked)
    if confirm:
        await person.click(asked.response, label=confirm)
    return said


async def test_a_league_score_is_corrected_from_either_end(club, season, admin):
    a, b, c, d = four = await begin_league(season)
    await type_score(season, season.organiser, 0, "Enter a score", (10, 4))
    assert await winners(club, a) == names([a, c])

    await type_score(season, season.organiser, 0, "Correct the score", (4, 10))
    assert await winners(club, a) == names([b, d])
    assert "Lost 4–10" in (said := await history(club, a)) and "score corrected" in said
    _, (game,) = await exported(club, admin)
    assert (game["side 1 score"], game["side 1 result"]) == ("4", "lost")
    (word,) = (m for m in club.public() if "is corrected" in all_text(m))
    assert f"{b.name} and {d.name} win. Organiser changed it from 10–4." in all_text(word)
    assert sorted(person.id for person in four) in season.calls()

    tie = await admin.slash(club.channel, "euchre-admin correct", game=int(game["game id"]))
    assert "needs a winner" in all_text(await typed_into(admin, tie, (9, 9)))
    form = await season.organiser.click(
        (await season.options(season.organiser, 0)).response, label="Correct the score"
    )
    stale = await typed_into(season.organiser, form, (5, 10))
    said = await correct(club, admin, int(game["game id"]), (10, 8))
    assert "since made it 10–8" in all_text(
        await season.organiser.click(stale.response, label="Enter it")
    )
    assert "changes the standings of Winter League" in said and "from 2nd to 1st" in said
    assert await winners(club, a) == names([a, c])
    assert "10–8" in all_text(await season.card(0))


async def test_game_one_of_three_is_corrected_and_adds_no_game(club, season, admin):
    await begin_league(season, playoffs=2, best_of=3)
    organiser = season.organiser
    await type_score(season, organiser, 0, "Enter a score", (10, 0))
    a, b, *_ = await season.four(1)
    await type_score(season, organiser, 1, "Enter a score", (10, 4))
    assert "This adds game 2" in await type_score(
        season, organiser, 1, "Enter a score", (4, 10), confirm=None
    )
    await type_score(season, organiser, 1, "Correct game 1", (4, 10))
    assert " 0–1 " in all_text(await season.card(1))
    board = await records(club, a)
    assert (board[a.name][1], board[b.name][1]) == ("1–1", "1–1")

    await type_score(season, organiser, 1, "Enter a score", (10, 5))
    form = await organiser.click(
        (await season.options(organiser, 1)).response, label="Enter a score"
    )
    third = await typed_into(organiser, form, (10, 6))
    await type_score(season, organiser, 1, "Correct game 1", (10, 4))
    asked = await organiser.click(third.response, label="Enter it")
    assert "This corrects game 2, which is 10–5" in all_text(asked)
    assert "10–6" not in all_text(await season.card(1))


async def test_a_report_is_questioned_disputed_and_counted_once(club, season):
    a, b, c, d = await begin_league(season)
    assert "been over before 100–3" in await type_score(
        season, a, 0, "Enter a score", (100, 3), confirm=None
    )
    assert "Agree" not in buttons_of(await season.card(0))
    assert "not be over at 3–2" in await type_score(
        season, a, 0, "Enter a score", (3, 2), confirm="Report it"
    )
    card = await season.card(0)
    agree = buttons_of(card)["Agree"]
    assert "other pair must" in all_text(await c.click(card, label="Dispute"))
    await b.click(card, label="Dispute")
    assert "dispute" in all_text(await season.card(0))
    assert season.calls(await season.thread_of(0))[-1] == sorted([a.id, c.id, season.organiser.id])
    assert "out of date" in all_text(await club.force_click(d, card, agree))
    assert await records(club, a) == {}

    await type_score(season, b, 0, "Enter a score", (7, 10), confirm=None)
    card = await season.card(0)
    for person in (a, c):
        club.emit_click(person, card, buttons_of(card)["Agree"])
    await club.env.settle()
    assert (await records(club, a))[b.name][1] == "1–0"


async def test_a_forfeit_is_noted_beside_those_who_gave_it_up(club, season):
    a, *_ = await begin_league(season)
    league = await season.league()
    losers, victors = map(league.name_of, league.fixtures[0].match.sides)
    await club.force_click(a, await season.card(0), "league-do:1:0:forfeit-0")
    assert f"{losers} (forfeit) v **{victors}**" in all_text(await season.card(0))


async def test_a_recorded_game_is_corrected_from_history_by_a_manager_alone(club, admin):
    ann, bob, _, dan = four = club.people(4)
    card = (await record(club, admin, four, (10, 4))).response
    assert "Manage Server" in all_text(await ann.click(card, label="Correct"))
    assert "Manage Server" in all_text(await club.force_click(ann, card, "corrected:1:0,10"))
    assert "history-correct" not in menus_of(await ann.slash(club.channel, "euchre history"))

    async def typed(*score):
        listed = await admin.slash(club.channel, "euchre history", player=ann)
        return await typed_into(admin, await choose(admin, listed, "history-correct", "1"), score)

    for score, why in {
        ("ten", 4): "whole number",
        (-1, 10): "below zero",
        (10, 4): "already has that score",
        (100, 3): "would have been over",
    }.items():
        assert why in all_text(await typed(*score))
    asked, stale = await typed(4, 10), await typed(10, 5)
    for _ in range(2):
        club.emit_click(admin, asked.response, buttons_of(asked)["Correct it"])
    await club.env.settle()
    assert sum("is corrected" in all_text(message) for message in club.public()) == 1
    assert "It was 4–10" in all_text(await admin.click(stale.response, label="Correct it"))
    assert await winners(club, ann) == names([bob, dan])
    assert "### Bob and Dan win\n" in all_text(club.public()[0])


async def test_the_result_in_the_channel_follows_through_an_outage_and_a_restart(club, admin):
    ann, bob = people = club.people(2)
    await club.play_game(people, players=2, target=1)
    winner, loser = people[:: 1 if "Ann wins" in all_text(club.table_message()) else -1]
    posted = club.table_message().id

    def card():
        return next(message for message in club.public() if message.id == posted)

    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await correct(club, admin, 1, (int(loser is ann), int(loser is bob)))
    assert f"{winner.name} wins" in all_text(card())
    club.env.backend.faults.clear()
    await club.restart(down_for=7 * 86_400)
    await club.env.advance_time(1)
    assert "is corrected" in all_text(club.public()[-1])
    assert f"### {loser.name} wins" in all_text(card()) and not card().attachments
    assert "Hand 1" in all_text(await ann.click(card(), label="Replay"))
    await Season(club).void(1)
    assert "is void" in all_text(card()) and "wins" not in all_text(card())


async def test_a_result_that_is_posted_late_does_not_outlive_a_void(club, admin):
    people = club.people(2)
    await club.start(people, players=2, target=1)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    await club.play(people)
    await Season(club).void(1)
    club.env.backend.faults.clear()
    for _ in range(2):
        await club.env.advance_time(LONGEST_WAIT)
    assert "Game 1 is void" in all_text(club.public()[0])


async def play_a_round(season, **options):
    """Of four hands, which is rated. Returns the table."""
    await season.start(4, hands=4, **options)
    (table,) = season.tables()
    await season.play_table(table, click=False)
    await season.manage("End the night", "End the night")
    return table


async def correct_in_the_night(season, score, number=0):
    scores = await season.manage("Correct a score")
    scores = await season.pick(scores, "night-scores-round", str(number))
    form = await season.pick(scores, "night-score", "0")
    asked = await typed_into(season.organiser, form, score)
    if "Correct it" in buttons_of(asked):
        await season.organiser.click(asked.response, label="Correct it")


async def test_a_dealt_game_keeps_its_cards_and_its_night_and_series_follow(club, season, admin):
    await season.organiser.slash(club.channel, "league create", name="Series", kind="series")
    table = await play_a_round(season)
    first, second = ({p.name for p in table.people[side::2]} for side in (0, 1))
    viewer = season.people[0]

    async def leaders():
        night = {row["Player"] for row in (await season.sheet())[:2]}
        series = all_text(await viewer.slash(club.channel, "league standings"))
        by_series = set(sorted(first | second, key=series.index)[:2])
        return night, by_series, await winners(club, viewer)

    await correct_in_the_night(season, (16, 0))
    assert await leaders() == (first,) * 3
    thread = season.thread(table)
    archived = f"/channels/{thread.id}/messages/*"
    club.env.inject_error("PATCH", archived, status=400, code=50083)
    await correct(club, admin, table.id, (0, 16))
    assert await leaders() == (second,) * 3
    headline = f"### {' and '.join(p.name for p in table.people[1::2])} win"
    assert any(headline in all_text(message) for message in club.public(thread))
    replay = all_text(await club.force_click(viewer, club.public()[-1], f"replay:{table.id}"))
    assert "score corrected to 0–16" in replay and "Hand 1" in replay

    # A score in place of a void game is a game of its own, and the two never both count.
    await season.void(table.id)
    await correct_in_the_night(season, (16, 0))
    assert await leaders() == (first,) * 3
    refused = await admin.slash(club.channel, "euchre-admin void", game=table.id)
    assert "another score in its place" in all_text(refused)


async def test_a_score_for_a_game_that_was_called_off_counts_everywhere(club, season):
    await play_a_round(season)
    await correct_in_the_night(season, (16, 0), number=1)
    board = await records(club, season.people[0])
    assert {sum(map(int, one.split("–"))) for _, one in board.values()} == {2}


async def test_computers_cannot_win_a_match_for_a_pair_that_never_came(club, season):
    await season.start(4, format="knockout")
    (table,) = season.tables()
    here, absent = table.people[::2], table.people[1::2]
    while now := club.table(season.thread(table)):
        if awaited(now) in here:  # They bid on anything, and so they lose on the cards.
            rash = [m for m in now.game.legal() if "alone" in str(m)] or now.game.legal()
            with club.as_bot():
                actor, move = Actor(awaited(now), now.guild_id), MakeMove(now.decision, rash[0])
                await club.bot.tables.submit(now.id, actor, move)
            await club.env.settle()
        else:
            await season.wait(100)
    assert (await club.stored(table.id)).game.winner == 1
    by_name = {person.name: person for person in season.people}
    assert "**Won " in (said := await history(club, by_name[here[0].name])) and "unrated" in said
    assert "no finished games" in await history(club, by_name[absent[0].name])


async def test_nobody_is_rated_for_a_night_at_which_nobody_moves(club, season):
    await season.start(4, hands=4)
    for _ in range(40):
        if season.tables():
            await season.wait(100)
    assert season.tables() == [] and await records(club, season.people[0]) == {}
    assert "no finished games" in await history(club, season.people[0])


async def test_nobody_is_rated_for_a_round_that_computers_finished(club, season):
    await season.start(4, hands=4)
    await season.play_table(*season.tables(), until=lambda t: t.game.hands_scored, click=False)
    await season.force_round()
    await season.wait(BREAK_SECONDS)
    assert await records(club, season.people[0]) == {}
    assert "unrated" in await history(club, season.people[0])


def as_once_corrected(club, table, amend):
    """As schema 11's release left it: changed in the gathering's document, and nowhere else."""
    ((state,),) = club.sql(f"SELECT state FROM {table}")
    amend((saved := json.loads(state))["state"])
    club.sql(f"UPDATE {table} SET state = ?", json.dumps(saved))
    club.sql("DELETE FROM notes WHERE key LIKE 'corrected %'")


async def test_an_old_correction_in_a_league_takes_effect_at_the_upgrade(club, season, admin):
    a, b, c, d = await begin_league(season)
    # That release stored a typed game with its winners first, here the fixture's second pair.
    await record(club, admin, [b, a, d, c], (10, 4))
    club.sql("UPDATE games SET owner_kind = 'league', owner_id = 1")
    as_once_corrected(
        club,
        "leagues",
        lambda s: s["fixtures"][0]["match"][2].append([[10, 6], 1, [], False, True]),
    )
    await season.restart()
    assert await winners(club, a) == names([a, c]) and "Won 10–6" in await history(club, a)
    await type_score(season, season.organiser, 0, "Correct the score", (3, 10))
    assert "Lost 3–10" in await history(club, a)
    await correct(club, admin, 1, (5, 10))
    assert "Won 10–5" in await history(club, a) and "10–5" in all_text(await season.card(0))


@pytest.mark.parametrize("void", [False, True])
async def test_an_old_correction_in_a_night_takes_effect_at_the_upgrade(club, season, void):
    table = await play_a_round(season)
    lost = int((await club.stored(table.id)).game.winner == 0)
    if void:
        await season.void(table.id)

    def amend(night):
        (sitting,) = night["rounds"][0]["sittings"]
        sitting["sheet"][3], sitting["sheet"][5] = [0, 16] if lost else [16, 0], True
        sitting["sheet"][6], sitting["table_id"] = False, None if void else table.id

    as_once_corrected(club, "nights", amend)
    for _ in range(2):
        await season.restart()
        board = await records(club, season.people[0])
        assert [board[p.name][1] for p in table.people[lost::2]] == ["1–0", "1–0"]


async def test_conceding_to_two_who_are_level_is_no_tie(club):
    (ann,) = club.people(1)
    await club.start([ann], players=3)
    await club.play([ann], until=lambda t: t.has_stakes and t.game.score[1] == t.game.score[2])
    asked = await ann.slash(club.channel, "euchre end")
    await ann.click(asked.response, label="Concede")
    said = all_text(club.table_message())
    assert "Boltbot and Cogbot share first place" in said and "Ann conceded" in said
    assert "**Lost " in await history(club, ann)
