"""/euchre-admin import."""

import json
from random import Random

import pytest

from bot.results.exports import games_csv
from db.corrections import record_game
from db.imports import imports_of
from db.results import games_of
from db.seasons import close_season, start_season
from euchre.ai.levels import Level
from euchre.scorebook.in_person import result_in_person
from euchre.scorebook.results import Participant, rank_sides
from tests.e2e.test_privacy import tables_with
from tests.support.club import buttons_of, choose, menus_of, text_of
from tests.support.history import DAY, played_by, random_game, seated
from tests.support.results import exported

FILE = """Date,Winners,Losers,Score
2024-03-14,ANN & Bobby,Cat & Gran **Pat**,10-7
2024-03-07,Ann & Cat,Bobby & Gran **Pat**,10-9
2024-03-07,Ann & Cat,Bobby & Gran **Pat**,10-9
2024-04-01,Gran **Pat** & Cat,Bobby & Ann,10-2
"""


@pytest.fixture
def admin(club):
    return club.person("Admin", manage_guild=True)


async def attach(club, admin, data, **options):
    data = data.encode() if isinstance(data, str) else data
    await admin.slash(club.channel, "euchre-admin import", file=("results.csv", data), **options)
    return club.panel(admin)


async def press(club, admin, *labels):
    for label in labels:
        await admin.click(club.panel(admin), label=label)
    return text_of(club.panel(admin))


async def pick(club, admin, person):
    (menu,) = menus_of(club.panel(admin))
    await choose(admin, club.panel(admin), menu, person)


def ladder(club, guild_id=None):
    """Everything on every board, by user. A guest's id reads 0."""
    return sorted(
        club.sql(
            """SELECT game_type, period, people_only, user_id * (user_id > 2e12), round(mu, 6),
                      won, lost, tied, streak, peak
               FROM standings JOIN boards ON id = board_id WHERE guild_id = ?""",
            guild_id or club.guild.id,
        )
    )


def all_time(club, guild_id=None):
    return [row for row in ladder(club, guild_id) if row[1] == "all"]


async def test_from_the_preview_to_linking_a_name_and_undoing_it_all(club, admin):
    ann, bob, cat, dan = club.people(4)
    await played_by(club, bob, ann, cat, dan)
    before = ladder(club), text_of(await ann.slash(club.channel, "stats"))

    said = text_of(await attach(club, admin, FILE))
    assert "Import 4 games?" in said and "Members:** Ann and Cat" in said
    assert "Not matched:** Bobby and Gran \\*\\*Pat\\*\\*" in said
    assert "Who is Bobby?" in await press(club, admin, "Match 2 names")
    await pick(club, admin, ann)
    assert "'Ann' and 'Bobby' are matched to the same" in await press(club, admin, "Not on Discord")
    assert "Import" not in buttons_of(club.panel(admin))
    await press(club, admin, "Check the names")
    (menu,) = menus_of(club.panel(admin)).items()
    await choose(admin, club.panel(admin), menu[0], menu[1]["options"][1]["value"])
    assert "Bobby → Bob" in await press(club, admin, "Bob")
    assert ladder(club) == before[0]

    go = buttons_of(club.panel(admin))["Import"]
    assert "Manage Server" in text_of(await club.force_click(ann, club.panel(admin), go))
    for _ in range(2):
        club.emit_click(admin, club.panel(admin), go)
    await club.env.settle()
    assert "4 games imported" in text_of(club.public()[-1])
    assert "Gran" in text_of(await ann.click(club.public()[-1], label="Leaderboard"))

    # The same games in date order, in another server, give the same ratings.
    pat = 77
    a, b, c, d = (person.id for person in (ann, bob, cat, dan))
    for *seats, lost in [(a, c, b, pat, 9)] * 2 + [
        (a, b, c, pat, 7),
        (pat, c, b, a, 2),
        (b, c, a, d, 0),
    ]:
        people = [(user, "x") for user in seats]
        await record_game(
            club.bot.db, 1, result_in_person("euchre", people[:2], people[2:], 10, lost), 0
        )
    assert all_time(club) == all_time(club, 1)
    history = await games_of(club.bot.db, club.guild.id, ann.id, limit=9)
    assert [min(game.score) for game in history[1:]] == [2, 7, 9, 9] and history[0].hands

    await club.restart()
    assert "Nothing new" in text_of(await attach(club, admin, FILE.replace(",", ";")))
    longer = await attach(club, admin, FILE + FILE.splitlines()[2])
    assert "Import 1 game?" in text_of(longer) and "Not matched" not in text_of(longer)

    async def link(person):
        home = await admin.slash(club.channel, "euchre-admin import")
        (guest,) = menus_of(home)["import-guest"]["options"]
        await choose(admin, home, "import-guest", guest["value"])
        await pick(club, admin, person)
        return await press(club, admin, "Link them")

    assert "cannot be one person" in await link(cat)
    eve = club.person("Eve")
    assert "now belong to **Eve**" in await link(eve)
    theirs = [row[4:] for row in all_time(club) if row[3] == eve.id]
    assert theirs == [row[4:] for row in all_time(club, 1) if row[3] == 0]
    assert "Best partner: **Cat** · 1–1" in text_of(await eve.slash(club.channel, "stats"))

    home = await admin.slash(club.channel, "euchre-admin import")
    await choose(admin, home, "import-pick", menus_of(home)["import-pick"]["options"][0]["value"])
    await press(club, admin, "Remove them")
    assert "4 games removed" in text_of(club.public()[-1])
    assert ladder(club) == before[0] and not await tables_with(club.bot.db, "Gran")
    assert text_of(await ann.slash(club.channel, "stats")) == before[1]


async def test_deleting_ones_data_covers_it_and_the_file_does_not_bring_it_back(club, admin):
    ann, _, _ = club.people(3)
    await attach(club, admin, FILE)
    await press(club, admin, "Import")
    await ann.slash(club.channel, "privacy")
    assert "1 name matched to you" in text_of(club.panel(ann))
    await press(club, ann, "Export my data")
    data = json.loads(await club.panel(ann).attachments[0].read())
    assert (len(data["games"]), data["imported_names"][0]["name"]) == (4, "Ann")

    pending = await attach(club, admin, FILE + "2024-05-01,Ann,Cat,10-0")
    await ann.slash(club.channel, "privacy")
    await press(club, ann, "Delete my data", "Delete everything")
    assert "no longer have" in text_of(await admin.click(pending, label="Import"))
    home = await admin.slash(club.channel, "euchre-admin import")
    await choose(admin, home, "import-guest", menus_of(home)["import-guest"]["options"][0]["value"])
    await press(club, admin, "Delete this name", "Delete it")
    kept = [
        name for name in ("Ann", "Cat", "Gran", "Évelyne") if await tables_with(club.bot.db, name)
    ]
    assert kept == ["Cat", "Gran"]
    assert "Nothing new" in text_of(await attach(club, admin, FILE))

    await club.bot.erasure.erase_guild(club.guild.id)
    assert await tables_with(club.bot.db, club.guild.id) <= {"guilds"}


async def test_an_export_adds_nothing_here_and_moves_the_standings_elsewhere(club, admin):
    await admin.slash(club.channel, "euchre-admin settings", time_zone="Chicago")
    people, source = [*(one.id for one in club.people(5)), 10**18], Random(3)
    forms = [{}, {"players": 3, "hands": 4}, {"game": "pepper", "hands": 4}, {"players": 6}]
    for number in range(16):
        game = random_game(number % 2, **{"target": 5} | forms[number % 4])
        users = source.sample(people, game.rules.players)
        seats = [
            Participant(seat, f"=Tom & {user % 2}", user, left=number == 5 > seat, helped=seat == 1)
            for seat, user in enumerate(users)
        ]
        seats[-1] = seated(len(seats) - 1, Level.CLUB) if number % 3 else seats[-1]
        at = {"ended_at": club.clock.now() - DAY * (50 - 3 * number)}
        ranks = rank_sides(game)
        how = {"rated": number != 7, "minutes": 20 * (number == 4)}
        await played_by(club, *seats, played=game, ranks=ranks, stored=at, **how)
    exported, standings = await games_csv(club.bot.db, club.guild.id, None), ladder(club)
    assert "Nothing new" in text_of(await attach(club, admin, exported))

    await club.bot.erasure.erase_guild(club.guild.id)
    said = text_of(await attach(club, admin, exported))
    assert "Import 15 games?" in said and "did not count" in said
    await press(club, admin, "Import")
    assert ladder(club) == standings != []
    assert (await games_csv(club.bot.db, club.guild.id, None)).count(b"minutes=20") == 1


async def test_a_crash_leaves_all_of_an_import_and_its_news(club, admin, monkeypatch):
    await start_season(club.bot.db, club.guild.id, "Winter", 1_704_000_000)
    await close_season(club.bot.db, club.guild.id, 1, 1_711_000_000)
    preview = await attach(club, admin, FILE.replace("2024-03-14", "3/8/24"), dates="month first")
    assert "changes the final standings of Winter" in text_of(preview)

    # Everything that follows the commit is lost, as it is to a kill.
    with monkeypatch.context() as patch:
        patch.setattr(club.bot.tasks, "spawn", lambda work, *_: work.close())
        await press(club, admin, "Import")
    assert not club.public() and not (await exported(club, admin))[1]
    await club.restart()
    await club.env.advance_time(1)
    assert ["4 games imported" in text_of(message) for message in club.public()] == [True]
    _, games = await exported(club, admin)
    assert [game["season"] for game in games] == ["Winter", "Winter", "Winter", ""]
    assert sorted(row[5] for row in all_time(club) if not row[2]) == [1, 1, 3, 3]


async def history(club, person):
    games = await games_of(club.bot.db, club.guild.id, person.id, limit=9)
    return [(str(game.finish(person.id)), *sorted(game.score)) for game in games]


async def test_questions_come_one_at_a_time_and_import_waits_for_them(club, admin):
    ann = club.person("Ann")
    rows = "Ann & Bo,Cy & Di,7-10,Fall\nAnn & Bo,Cy & Di,@everyone,\nAnn & Cy,Bye,10-0,"
    asked = await attach(club, admin, f"Winners,Losers,Score,Season\n{rows}")
    assert "When were these played?" in text_of(asked)
    go = buttons_of(asked, enabled=False)["Import"]
    await club.force_click(admin, asked, go)
    assert "question to answer first" in text_of(club.panel(admin))

    asked = await attach(club, admin, f"Winners,Losers,Score,Season\n{rows}")
    for typed, said in ("spring", "could not read 'spring'"), ("7 March 2024", "Who won row 2?"):
        await admin.submit_modal(await admin.click(asked, label="Type it"), {"answer": typed})
        asked = club.panel(admin)
        assert said in text_of(asked)
    assert "Row 3: '@everyone' is not two scores" in await press(club, admin, "Cy & Di")
    stale = buttons_of(asked)["Ann & Bo"]
    assert "Who won row 2?" in await press(club, admin, "Undo answer")
    said = await press(club, admin, "Ann & Bo", "Go on with the rest")
    assert "Ann & Bo beat Cy & Di 10–7, 7 March 2024" in said and "4 people" in said
    assert "Ann 1–0" in said and "Row 4: a bye" in said and "no season called Fall" in said
    preview = club.panel(admin)
    assert "has been answered" in text_of(await club.force_click(admin, preview, stale))
    await admin.click(preview, label="Import")
    assert await history(club, ann) == [("won", 7, 10)]


async def test_a_columns_role_is_remembered_until_its_import_is_undone(club, admin):
    sheet = "Date,Home,Away,Pts,Pts\n2024-03-07,Ann & Bo,Cy & Di,10,7"
    assert "Ann & Bo beat" in text_of(await attach(club, admin, sheet))
    assert "Pts → **Side 1's score**\n-# 10" in await press(club, admin, "Columns")
    for column, role in ("3", "SCORE_2"), ("4", "SCORE_1"):
        for value in column, role:
            await choose(admin, club.panel(admin), *menus_of(club.panel(admin)), value)
    assert "Cy & Di beat Ann & Bo 10–7" in await press(club, admin, "Done")
    await press(club, admin, "Import")
    done = club.panel(admin)

    await club.restart()
    later = sheet.replace("03-07", "03-14")
    assert "Cy & Di beat" in text_of(await attach(club, admin, later))
    for label in "Undo", "Remove them":
        done = (await admin.click(done, label=label)).response
    assert "Ann & Bo beat" in text_of(await attach(club, admin, later))


async def undo_corrections(club, admin, back):
    made = (await imports_of(club.bot.db, club.guild.id))[back]
    await admin.slash(club.channel, "euchre-admin import")
    await choose(admin, club.panel(admin), "import-pick", str(made.id))
    await press(club, admin, "Put them back")


async def test_a_changed_score_is_offered_as_a_correction(club, admin):
    ann = club.person("Ann")
    sheet = "Date,Home,Away,Score\n2024-03-07,Ann & Bo,Cy & Di,10-7"
    await attach(club, admin, sheet)
    await press(club, admin, "Import")
    changed = sheet.replace("10-7", "8-10")
    assert "Does row 2 correct a score?" in text_of(await attach(club, admin, changed))
    assert "Import 1 game?" in await press(club, admin, "It is another game")
    assert "Correct 1 score?" in await press(club, admin, "Undo answer", "Correct it")
    await press(club, admin, "Import")
    assert "1 score corrected" in text_of(club.public()[-1])
    assert await history(club, ann) == [("lost", 8, 10)]
    assert [user.id for user in club.public()[-1].mentions] == [ann.id]
    for either in sheet, changed:
        assert "Nothing new" in text_of(await attach(club, admin, either))

    await undo_corrections(club, admin, 0)
    assert "1 score put back" in text_of(club.public()[-1])
    assert [user.id for user in club.public()[-1].mentions] == [ann.id]
    assert await history(club, ann) == [("won", 7, 10)]
    assert "correct a score?" in text_of(await attach(club, admin, changed))


async def test_undoing_an_import_keeps_a_later_correction(club, admin):
    ann = club.person("Ann")
    for score in "10-7", "10-6", "10-5":
        await attach(club, admin, f"Date,Home,Away,Score\n2024-03-07,Ann & Bo,Cy & Di,{score}")
        await press(club, admin, *["Correct it"] * (score != "10-7"), "Import")
    await undo_corrections(club, admin, 1)
    assert await history(club, ann) == [("won", 5, 10)]


async def test_a_sheet_with_no_dates_is_known_again_on_another_day(club, admin):
    sheet = "Week,Winners,Losers,Score\n1,Ann & Bo,Cy & Di,10-7"
    await attach(club, admin, sheet.replace("Week", "Date").replace("1,", "2024-03-07,"))
    await press(club, admin, "Import")
    await attach(club, admin, sheet + "\n2,Ann & Bo,Cy & Di,10-4")
    assert "1 game with" in await press(club, admin, "Today")
    assert "Import 2 games?" in await press(club, admin, "No, they are new")
    said = await press(club, admin, "Undo answer", "Yes, add only the rest")
    assert "Import 1 game?" in said and "10–4" in said


async def test_another_clubs_export_loses_no_game_and_brings_back_nobody_erased(club, admin):
    ann, *others = club.people(8)
    at = {"ended_at": club.clock.now() - DAY}
    await played_by(club, ann, *others[:3], stored=at)
    exported = await games_csv(club.bot.db, club.guild.id, None)
    await ann.slash(club.channel, "privacy")
    await press(club, ann, "Delete my data", "Delete everything")
    assert "Nothing new" in text_of(await attach(club, admin, exported))

    await club.bot.erasure.erase_guild(club.guild.id)
    await played_by(club, *others[3:], stored=at)  # The same minute and score.
    said = text_of(await attach(club, admin, exported))
    assert "Import 1 game?" in said and "Anonymous" in said and "Ann" not in said
    await press(club, admin, "Import")
    assert not await history(club, ann) and len(await history(club, others[0])) == 1
    assert not await tables_with(club.bot.db, ann.id) | await tables_with(club.bot.db, "'Ann'")
