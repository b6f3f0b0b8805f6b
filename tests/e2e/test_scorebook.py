"""/euchre-admin season, void, record and export."""

import base64
import csv
import io
import struct
import zipfile

import pytest

from bot.results import exports
from db.seasons import close_season
from euchre.ai.levels import Level
from euchre.scorebook.results import Participant
from tests.support.club import buttons_of, parts_of, text_of
from tests.support.history import played_by, random_game
from tests.support.results import void


@pytest.fixture
def admin(club):
    return club.person("Admin", manage_guild=True)


async def board(club, person, **options):
    return text_of(await person.slash(club.channel, "leaderboard", **options))


async def test_a_season_from_start_to_podium(club, admin):
    ann, bob = club.people(2)
    await played_by(club, ann, bob)
    begun = await admin.slash(club.channel, "euchre-admin season", action="start", name="*Spring*")
    assert not begun.ephemeral and "\\*Spring\\* has begun" in text_of(begun)
    again = await admin.slash(club.channel, "euchre-admin season", action="start")
    assert "already open" in text_of(again)
    await played_by(club, bob, ann)

    asked = await admin.slash(club.channel, "euchre-admin season", action="close")
    await admin.click(asked.response.message, label="Close it")
    podium = club.public()[-1]
    assert "final standings" in text_of(podium) and "?** Bob\n-# 1–0" in text_of(podium)
    assert (await podium.attachments[0].read()).startswith(b"\x89PNG")
    assert "already closed" in text_of(await club.force_click(admin, podium, "season-close:1"))
    assert "Spring" in text_of(await ann.click(podium, label="Euchre standings"))

    await played_by(club, ann, bob)
    panel = await admin.slash(club.channel, "euchre-admin season")
    past = await admin.select(panel.response.message, ["1"])
    assert past.ephemeral and text_of(past) == text_of(podium)
    await admin.click(panel.response.message, label="Start a season")
    assert "Season 2 · by rating\nNo rated games" in await board(club, ann, period="season")
    offers = await ann.autocomplete(club.channel, "leaderboard", "season", "spr")
    assert [offer["value"] for offer in offers] == [1]
    assert "Ann ◂ you\n-# 0–1" in await board(club, ann, season=1)
    assert "Ann ◂ you\n-# 2–1" in await board(club, ann)
    assert "no season 3" in await board(club, ann, season=3)


async def test_voiding_recomputes_and_can_be_undone(club, admin):
    ann, bob = club.people(2)
    first = await played_by(club, ann, bob)
    await played_by(club, bob, ann)
    before = await board(club, ann)
    offers = await admin.autocomplete(club.channel, "euchre-admin void", "game", "ann")
    assert offers[-1]["value"] == first
    asked = await admin.slash(club.channel, "euchre-admin void", game=first)
    assert await board(club, ann) == before
    await admin.click(asked.response.message, label="Void it")
    assert "have been recomputed" in text_of(club.panel(admin))
    assert "Ann ◂ you\n-# 0–1" in await board(club, ann)
    await admin.click(club.panel(admin), label="Undo")
    assert await board(club, ann) == before


async def test_a_void_that_a_crash_cut_short_is_finished_at_start_up(club):
    ann, bob = club.people(2)
    await void(club.bot.db, club.guild.id, await played_by(club, ann, bob))
    assert "being recomputed" in await board(club, ann)
    await club.restart()
    assert "No rated games" in await board(club, ann)


async def test_only_this_servers_open_games_can_be_voided_and_only_by_a_manager(club, admin):
    ann, bob = club.people(2)
    elsewhere = await played_by(club, ann, bob, stored={"guild_id": 1})
    sealed = await played_by(club, ann, bob, stored={"sealed": True})
    for game_id in (elsewhere, sealed, -1, 2**53 - 1):
        reply = await admin.slash(club.channel, "euchre-admin void", game=game_id)
        assert "no finished game" in text_of(reply)
    assert await admin.autocomplete(club.channel, "euchre-admin void", "game", "") == []
    game_id, message = await played_by(club, ann, bob), await ann.slash(club.channel, "leaderboard")
    for custom_id in (f"void:{game_id}:1", "season:start", "season-close:1"):
        assert "Manage Server" in text_of(await club.force_click(ann, message.response, custom_id))


async def test_a_game_played_in_person_is_rated(club, admin):
    ann, bob, cat, dan = club.people(4)
    sides = {"winner": ann, "second_winner": cat, "loser": bob, "second_loser": dan}
    reply = await admin.slash(
        club.channel, "euchre-admin record", winning_score=10, losing_score=7, **sides
    )
    assert "**10** Ann & Cat\n**7** Bob & Dan" in text_of(reply)
    assert "Ann: 1500 → **15" in text_of(reply)
    assert "Ann ◂ you\n-# 1–0" in await board(club, ann, people_only=True)
    assert "1 rated game" in text_of(await ann.slash(club.channel, "stats"))
    twice = await admin.slash(
        club.channel, "euchre-admin record", winner=ann, loser=ann, winning_score=5, losing_score=1
    )
    assert twice.ephemeral and "named twice" in text_of(twice)


async def test_voiding_a_game_of_a_closed_season_warns_and_is_announced(club, admin):
    ann, bob = club.people(2)
    await admin.slash(club.channel, "euchre-admin season", name="Spring")
    game_id = await played_by(club, ann, bob)
    asked = await admin.slash(club.channel, "euchre-admin void", game=game_id)
    assert "closed" not in text_of(asked)
    await club.force_click(admin, asked.response, "season-close:1")
    podium_id = club.public()[-1].id

    def podium():
        return next(one for one in club.public() if one.id == podium_id)

    first = text_of(podium())
    assert "Ann" in first
    asked = await admin.slash(club.channel, "euchre-admin void", game=game_id)
    assert "Spring is closed. Its final standings will change." in text_of(asked)
    assert "Nothing has changed" in text_of(await admin.click(asked.response, label="Cancel"))
    assert "🏆 **Won" in text_of(await ann.slash(club.channel, "euchre history"))

    asked = await admin.slash(club.channel, "euchre-admin void", game=game_id)
    await admin.click(asked.response, label="Void it")
    news = club.public()[-1]
    assert "Admin voided it" in text_of(news) and "of **Spring** have changed" in text_of(news)
    assert "No rated games" in text_of(await ann.click(news, label="See the standings"))
    history = await ann.slash(club.channel, "euchre history")
    assert "**Void " in text_of(history) and "Won" not in str(parts_of(history))
    assert "(void)" in text_of(await ann.select(history.response, [str(game_id)]))
    assert "Ann" not in text_of(podium()) and not podium().attachments

    # A kill before the ratings follow.
    await void(club.bot.db, club.guild.id, game_id, voided=False)
    await club.restart()
    assert text_of(podium()) == first and podium().attachments


async def test_an_unlikely_score_is_asked_about_recorded_once_and_can_be_undone(club, admin):
    people = ann, *_ = club.people(6)
    roles = [f"{n}{side}" for side in ("winner", "loser") for n in ("", "second_", "third_")]
    sides = dict(zip(roles, people, strict=True))
    asked = await admin.slash(
        club.channel, "euchre-admin record", winning_score=100, losing_score=10, **sides
    )
    assert asked.ephemeral and "Is this score right?" in text_of(asked)
    assert "No rated games" in await board(club, ann)
    await club.restart(down_for=600)
    for _ in range(2):
        club.emit_click(admin, asked.response, buttons_of(asked)["Record it"])
    await club.env.settle()
    card = club.public()[-1]
    assert "**100** Ann & Bob & Cat\n**10** Dan & Eve & Fay" in text_of(card)
    assert "Ann ◂ you\n-# 1–0" in await board(club, ann)

    assert "Manage Server" in text_of(await ann.click(card, label="Undo"))
    await admin.click(card, label="Undo")
    assert "is void" in text_of(next(m for m in club.public() if m.id == card.id))
    assert "No rated games" in await board(club, ann)


async def test_the_first_releases_button_still_records_its_game_once(club, admin):
    ann, bob = club.people(2)
    packed = base64.urlsafe_b64encode(struct.pack(">QBhhB2Q", 7, 0, 100, 3, 1, ann.id, bob.id))
    message = (await admin.slash(club.channel, "leaderboard")).response
    for person in (ann, admin, admin):
        await club.force_click(person, message, f"record:{packed.decode()}")
    assert "**100** Ann\n**3** Bob\n-# Euchre · game 7" in text_of(club.public()[-1])
    assert "Ann ◂ you\n-# 1–0" in await board(club, ann)


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


async def test_the_export(club, admin, monkeypatch):
    ann, bob = club.people(2)
    sly = Participant(0, "=HYPERLINK(1)", 77)
    pepper = random_game(game="pepper", hands=4)
    await played_by(club, sly, ann, Level.CLUB, bob, played=pepper)
    await admin.slash(club.channel, "euchre-admin season", name="+1")
    await played_by(club, ann, bob, 5, ranks=(0, 0, 2))
    await played_by(club, ann, bob, stored={"sealed": True})
    await played_by(club, ann, bob, stored={"guild_id": 1})

    async def export(**options):
        await admin.slash(club.channel, "euchre-admin export", **options)
        return [await file.read() for file in club.panel(admin).attachments]

    files = await export()
    standings, (first, second) = map(rows_of, files)
    assert first["side 1 players"] == "'=HYPERLINK(1) & Bot 3 (club)"
    assert [int(first[f"side {n} score"]) for n in (1, 2)] == list(pepper.score)
    assert (first["side 3 score"], first["rules"]) == ("", "game=pepper hands=4")
    assert [second[f"side {n} result"] for n in (1, 2, 3)] == ["tied", "tied", "lost"]
    assert {row["period"] for row in standings} == {"All time", second["season"], "'+1"}
    top = standings[0]
    assert (top["name"], top["user id"], top["won"], top["tied"]) == ("Ann", f"'{ann.id}", "0", "1")
    assert rows_of((await export(season=1))[1]) == [second]

    monkeypatch.setattr(exports, "LARGEST_FILE", len(files[0]) - 1)
    assert zipfile.ZipFile(io.BytesIO((await export())[0])).read("standings.csv") == files[0]
    assert await export() == [] and "Slow down" in text_of(club.panel(admin))


async def test_two_seasons_of_one_name_can_be_told_apart(club, admin):
    ann, bob = club.people(2)
    for number, name in enumerate(("Spring", "spring"), 1):
        await admin.slash(club.channel, "euchre-admin season", name=name)
        await played_by(club, ann, bob)
        await close_season(club.bot.db, club.guild.id, number, club.clock.now())
    await admin.slash(club.channel, "euchre-admin export")
    standings, games = [rows_of(await file.read()) for file in club.panel(admin).attachments]
    titles = ["Spring (season 1)", "spring (season 2)"]
    assert [game["season"] for game in games] == titles
    assert {row["period"] for row in standings} == {"All time", *titles}
    offers = await admin.autocomplete(club.channel, "euchre-admin export", "season", "spr")
    assert [offer["name"] for offer in offers] == titles[::-1]
