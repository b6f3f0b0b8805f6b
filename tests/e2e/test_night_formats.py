"""Knockouts, duplicate pairs and series, and what a void does to each."""

from db.settings import save_preset
from euchre.rules import Rules
from tests.e2e.test_privacy import tables_with
from tests.support.club import parts_of, text_of
from tests.support.history import result, store
from tests.support.leagues import Season
from tests.support.nights import Evening, places, tally


def pair_at(table, side):
    return " & ".join(table.name_of(seat) for seat in (side, side + 2))


async def test_a_knockout_is_seeded_by_rating_and_a_void_game_is_played_again(club):
    evening, people = Evening(club), club.people(6)
    ann, bob, _, _, eve, fay = (person.id for person in people)
    await store(club.bot.db, result(eve, ann, fay, bob), guild_id=club.guild.id)
    await save_preset(club.bot.db, club.guild.id, "Quick", Rules.of({"target": 1}))
    await evening.start(people, format="knockout", preset="Quick", best_of=3)

    async def play_match(title):
        wins = [0, 0]
        while max(wins) < 2:
            (table,) = evening.tables()
            assert table.title == f"{title}, game {sum(wins) + 1}"
            await evening.force_round()
            wins[(await club.stored(table.id)).game.winner] += 1
        return pair_at(table, wins.index(2)), table

    (first,) = evening.tables()
    assert (pair_at(first, 0), pair_at(first, 1)) == ("Cat & Dan", "Ann & Bob")
    assert evening.calls() == [[person.id for person in people]]  # Those with the bye too.
    winners, semi = await play_match("Semi-final")
    assert [pair_at(evening.tables()[0], side) for side in (0, 1)] == ["Eve & Fay", winners]
    late = await club.person("Late").slash(club.channel, "night join")
    assert "no bye is left" in text_of(late)
    assert f"{winners} have played on, so they stay through" in await evening.void(semi.id)

    champions, final = await play_match("Final")
    assert f"{champions} won the night" in text_of(evening.board("night-"))
    assert f"**Champions** · {champions}" in text_of(evening.board("night-"))
    bracket = await people[0].slash(club.channel, "night standings")
    assert "**Eve & Fay** (bye)" in text_of(bracket)
    assert [part["type"] for part in parts_of(bracket)].count(12) == 1
    assert f"Final: {champions} are no longer through" in await evening.void(final.id)
    assert "no winners" in text_of(evening.board("night-"))
    await evening.void(final.id)
    assert f"{champions} won the night" in text_of(evening.board("night-"))


async def test_a_latecomer_to_a_knockout_plays_the_pair_that_had_the_bye(club):
    evening = Evening(club)
    await save_preset(club.bot.db, club.guild.id, "Quick", Rules.of({"target": 1}))
    await evening.start(6, format="knockout", preset="Quick")
    waiting = {one.name for one in evening.people if not evening.table_of(one)}
    assert "You are in from round 2" in text_of(await evening.join(club.person("Late")))
    await evening.force_round()
    (table,) = evening.tables()
    assert (table.title, {one.name for one in table.people}) == ("Semi-final", {*waiting, "Late"})


async def test_a_series_of_two_nights_follows_a_void_even_across_a_crash(club):
    season = Season(club)
    await season.organiser.slash(
        club.channel, "league create", name="Thursdays", kind="series", weeks=1, best_nights=1
    )
    await save_preset(club.bot.db, club.guild.id, "Ten", Rules())
    told = await season.organiser.slash(club.channel, "night start", preset="Ten")
    assert "8 hands instead of a game to 10, stick the dealer on" in text_of(told)
    assert "count towards **Thursdays**" in text_of(told)
    await season.manage("End the night", "End the night")

    people, expected = club.people(4), {}
    for format in ("duplicate pairs", "progressive"):
        known = len(await season.games())
        await season.start(people, hands=1, format=format, rounds=3)
        await season.force_to_the_end()
        games = (await season.games())[known:]
        final = places(tally(games, duplicate=format != "progressive"))
        if format != "progressive":
            assert {row["Team"] for row in await season.sheet()} == {"Ann & Bob", "Cat & Dan"}
            expected = {name: 100 if place == 1 else 10 for name, place in final.items()}

    async def assert_series(final):
        shown = await people[0].slash(club.channel, "league standings")
        points = {row["Player"]: int(row["Points"]) for row in await season.sheet(shown)}
        assert points == {n: max(own, 130 - 30 * final[n]) for n, own in expected.items()}

    await assert_series(final)
    *_, second, last = sorted(int(row["game id"]) for row in await season.exported_games())
    said = await season.void(last)
    after = places(tally(games[:2]))
    assert ("Places change" in said) == (after != final)
    assert "Void, and not counted: round 3 table 1" in text_of(season.board("night-standings"))
    await assert_series(after)

    # The void was committed, and the bot died before telling anyone.
    club.sql("UPDATE games SET voided = 1 WHERE id = ?", second)
    await season.restart()
    await assert_series(after := places(tally(games[:1])))

    await season.wait(7 * 86_400)
    assert "won Thursdays" in text_of(season.board("league-"))
    data = await club.bot.erasure.data_of(people[0].id)
    assert (len(data["leagues"][0]["nights"]), len(data["partners"])) == (2, 1)
    await club.bot.erasure.erase_user(people[0].id)
    await club.env.settle()
    kept = [await tables_with(club.bot.db, one) for one in ("Ann", people[0].id, "Bob")]
    assert [*map(bool, kept)] == [False, False, True]
