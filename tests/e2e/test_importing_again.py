"""An older file is imported after its games, or its people, have changed."""

import gc

import pytest

from bot.results.exports import games_csv
from db import people
from euchre.scorebook.results import Participant
from tests.e2e.test_erasure import copy_of, delete, restore
from tests.e2e.test_import import FILE, attach, press
from tests.e2e.test_linking import link
from tests.support.club import choose, menus_of, text_of
from tests.support.history import played_by
from tests.support.results import correct, record, records


@pytest.fixture
def admin(club):
    return club.person("Admin", manage_guild=True)


async def test_an_older_export_adds_no_game_that_has_since_changed(club, admin):
    ann, bob, *_ = four = club.people(4)
    await record(club, admin, four, (10, 4))
    await correct(club, admin, 1, (4, 10))
    async with club.bot.db.transaction() as tx:
        gran = await people.named(tx, club.guild.id, "Gran")
    await played_by(club, Participant(0, "Gran", gran), bob)
    exported = await games_csv(club.bot.db, club.guild.id, None)
    await correct(club, admin, 1, (6, 10))
    await link(club, gran, ann)
    assert "Nothing new" in text_of(await attach(club, admin, exported))


@pytest.fixture
def uncollected():
    """A restore needs the file closed, which must not wait for a garbage collection."""
    gc.disable()
    yield
    gc.enable()


async def test_a_deleted_name_stays_out_of_the_games_from_before(uncollected, club, admin):
    *_, cat = club.people(3)
    copy = copy_of(club)
    await attach(club, admin, FILE)
    await press(club, admin, "Import")
    exported = await games_csv(club.bot.db, club.guild.id, None)
    home = await admin.slash(club.channel, "euchre-admin import")
    await choose(admin, home, "import-guest", menus_of(home)["import-guest"]["options"][1]["value"])
    await press(club, admin, "Delete this name", "Delete it")
    await delete(club, cat)
    club.guild.remove_member(cat)

    for file in (exported, FILE):
        await restore(club, copy)
        said = text_of(await attach(club, admin, file))
        assert "Import 4 games?" in said and "Bobby & Anonymous" in said
        await press(club, admin, "Import")
        assert (await records(club, admin)).keys() == {"Ann", "Bobby"}

    # Whoever plays under that name afterwards starts afresh.
    await club.env.advance_time(2 * 86_400)
    await attach(
        club, admin, f"Date,Winners,Losers,Score\n{club.env.now():%F},Cat & Ann,Bobby & Di,10-2"
    )
    await press(club, admin, "Import")
    assert (await records(club, admin))["Cat"][1] == "1–0"


async def test_an_older_export_names_nobody_whose_seat_in_it_has_since_been_erased(club, admin):
    ann, bob, cat, _ = four = club.people(4)
    await record(club, admin, four, (10, 4))
    await club.env.advance_time(60)
    await played_by(club, cat, ann)
    await played_by(club, cat, bob)
    exported = await games_csv(club.bot.db, club.guild.id, None)
    await delete(club, cat)
    # 1.0.0 kept no hash. The server has since lost two of the games, as by undoing an import.
    club.sql("DELETE FROM tombstones")
    club.sql("DELETE FROM games WHERE id > 1")
    said = text_of(await attach(club, admin, exported))
    assert "Import 2 games?" in said and "Anonymous beat Ann" in said and "Cat" not in said


async def test_deleting_a_namesake_leaves_a_name_its_older_games(club, admin):
    async with club.bot.db.transaction() as tx:
        twin, _ = [await people.add_name(tx, club.guild.id, "Bobby") for _ in range(2)]
    await club.force_click(admin, await attach(club, admin, FILE), f"import-erase:{twin}")
    await attach(club, admin, FILE)
    await press(club, admin, "Import")
    assert (await records(club, admin))["Bobby"][1] == "1–3"


async def test_a_changed_name_or_day_does_not_count_a_game_twice(club, admin):
    await attach(club, admin, FILE)
    await press(club, admin, "Import")
    edited = FILE.replace("ANN", "Di").replace("04-01", "03-10")
    said = text_of(await attach(club, admin, edited))
    assert "Was row 5 imported before?" in said and "it is dated 1 April 2024" in said
    assert "one name is different" in await press(club, admin, "The same game")
    assert "Nothing new" in await press(club, admin, "The same game")
    assert "Import 1 game?" in await press(club, admin, "Undo answer", "Another game")


async def test_pairs_that_never_part_are_asked_about_only_until_they_are_known(club, admin):
    rows = (f"2024-03-0{day},Ann & Bo,Cy & Di,10-{day},{'Close!' * (day > 7)}" for day in (6, 7, 8))
    league = "\n".join(["Date,Winners,Losers,Score,Notes", *rows])
    assert "two people or a team" in text_of(await attach(club, admin, league))
    assert "Row 4: only its note, 'Close!'" in await press(club, admin, "All such are people")
    await press(club, admin, "Import")
    said = text_of(await attach(club, admin, f"{league}\n2024-03-09,Cy & Di,Ann & Bo,10-1"))
    assert "Import 1 game?" in said
