"""A night's tally, imported, and a single game recorded by name."""

import pytest

from db.people import add_name
from db.settings import save_preset
from euchre.rules import Rules
from tests.support.club import buttons_of
from tests.support.real_cards import Bar, said

TALLY = """Player,R1,R2,R3,Total,Loners
Ann,10,7,4,21,1
Bo,3,7,4,14,0
Gran Pat,9,bye,9,18,2
Di,5,6,10,21,0
Total,27,20,27,74,3
"""


@pytest.fixture
def bar(club):
    made = Bar(club)
    made.admin = club.person("Admin", manage_guild=True)
    return made


async def attach(bar, data, *labels, channel=None):
    channel = channel or bar.club.channel
    await bar.admin.slash(channel, "euchre-admin import", file=("night.csv", data.encode()))
    for label in labels:
        await bar.admin.click(bar.club.panel(bar.admin, channel), label=label)
    return bar.club.panel(bar.admin, channel)


async def series(bar, person=None):
    return said(await (person or bar.organiser).slash(bar.club.channel, "league standings"))


async def test_a_tally_counts_in_the_series_once_and_rates_nobody(bar):
    ann, office = bar.club.person("Ann"), bar.club.guild.create_text_channel("office")
    await bar.series()
    await bar.announce()  # A sign-up that is open is not in the way.
    preview = await attach(bar, TALLY, "Today", channel=office)
    assert "counts towards **Winter**" in said(preview)
    await bar.admin.click(preview, label="Import")
    await bar.restart()

    podium = bar.board("night-standings")
    assert "Gran Pat won the night" in said(podium) and "Gran Pat, 2 lone" in said(podium)
    rows = [(r["Place"], r["Player"], r["Round 2"]) for r in await bar.sheet(podium)]
    assert rows == [("1", "Gran Pat", ""), ("2", "Ann", "7"), ("3", "Di", "6"), ("4", "Bo", "7")]
    table = await series(bar, ann)
    assert table.index("Gran Pat") < table.index("Ann") < table.index("Di") < table.index("Bo")
    assert "Ann **(you)**" in table
    assert not await bar.exported_games()

    again = await attach(bar, TALLY, "Today")
    assert "already been imported" in said(again) and "Import" not in buttons_of(again)
    await bar.press(
        await bar.organiser.click(podium, label="Manage"), "Remove this tally", "Remove it"
    )
    assert "Gran Pat" not in await series(bar)


async def test_a_tally_is_read_by_its_round_numbers(bar):
    rows = "Player,R3,R2,R1\nAnn,4.0,7,10\nBo,,7,3\nCy,9.0,1,2\nDi,10.0,6,5\n"
    await attach(bar, rows, "Today", "Import")
    ann = next(row for row in await bar.sheet() if row["Player"] == "Ann")
    assert (ann["Round 1"], ann["Round 3"]) == ("10", "4")


async def test_a_tally_that_is_not_right_says_where(bar):
    asked = await attach(bar, TALLY.replace("14", "15"))
    assert "Row 3's rounds add up to 14, but its total is 15" in said(asked)
    assert "Row 5: 'x1' under R2" in said(await attach(bar, TALLY.replace(",6,", ",x1,")))
    assert "has two rows" in said(await attach(bar, TALLY.replace("Di", "ann")))
    teams = ["Ann & Bo", "Cy & Di", "Ed & Flo", "Gil & Hal"]
    pairs = "Date,Team,Round 1,Round 2\n"
    pairs += "".join(f"2024-03-07,{team},9,{n}\n" for n, team in enumerate(teams))
    preview = said(await attach(bar, pairs))
    assert "7 March 2024 · 8 people" in preview and "Gil & Hal: 12" in preview
    assert "No series was running" in preview


async def test_whoever_runs_nights_records_a_game_for_people_without_discord(bar):
    club = bar.club
    ann, *_ = map(club.person, ("Ann", "Johnny", "Ben"))
    game = {"winners": f"<@{ann.id}> & Gran Pat", "losers": "John and Zed"}
    game |= {"winning_score": 10, "losing_score": 7}
    assert "Manage Events" in said(await ann.slash(club.channel, "night record", **game))

    asked = await bar.organiser.slash(club.channel, "night record", **game)
    checked = await bar.choose(asked, "Choose", "Johnny")
    assert "New to this server: Gran Pat and Zed" in said(checked)
    go = buttons_of(checked)["Record it"]
    await bar.press(checked, "Record it")
    assert "already recorded" in said(await club.force_click(bar.organiser, club.public()[-1], go))
    (row,) = await bar.exported_games()
    assert all(name in str(row) for name in ("Ann", "Gran Pat", "Johnny", "Zed", "in person"))

    card = club.public()[-1]
    (offer,) = await ann.autocomplete(club.channel, "stats", "name", "PAT")
    stats = await ann.slash(club.channel, "stats", name=offer["value"], versus_name="zed")
    assert "### Gran Pat" in said(stats) and "with **Zed**\nAgainst: **1–0**" in said(stats)
    history = said(await ann.slash(club.channel, "euchre history", name="gran pat"))
    assert "Gran Pat's games" in history and "Won 10–7" in history
    assert "nobody here called Gran" in said(await ann.slash(club.channel, "stats", name="Gran"))
    assert "not both" in said(await ann.slash(club.channel, "stats", name="Zed", player=ann))
    async with club.bot.db.transaction() as tx:
        await add_name(tx, club.guild.id, "Zed")
    assert "more than one Zed" in said(await ann.slash(club.channel, "stats", name="Zed"))
    offers = await ann.autocomplete(club.channel, "euchre history", "name", "z")
    assert [one["name"] for one in offers] == ["Zed", "Zed (2)"]

    known, new = [
        await bar.organiser.slash(club.channel, "night record", **game | {"losers": losers})
        for losers in ("Johnny & Ben", "Johnny & Wanda")
    ]
    known, new = known.response, new.response
    await club.restart()
    assert "restarted" in said(await bar.organiser.click(new, label="Record it"))
    await club.env.advance_time(5)
    assert "Manage Server" in said(await ann.click(card, label="Undo"))
    await bar.organiser.click(card, label="Undo")
    assert "void" in str(await bar.exported_games())
    twice = await bar.organiser.slash(club.channel, "night record", **game | {"losers": "Ann, Zed"})
    assert "named twice" in said(*twice.followups)
    await bar.organiser.click(known, label="Record it")
    assert "**10** Ann & Gran Pat\n**7** Johnny & Ben" in said(club.public()[-1])


@pytest.mark.parametrize("dealt", [True, False])
async def test_a_change_made_in_the_office_is_told_where_the_game_was(bar, dealt):
    club, office = bar.club, bar.club.guild.create_text_channel("office")
    ann, bo = club.person("Ann"), club.person("Bo")
    if dealt:
        await save_preset(club.bot.db, club.guild.id, "Short", Rules.of({"hands": 1}))
        await club.play_game([ann, bo], preset="Short")
    else:
        game = {"winner": ann, "loser": bo, "winning_score": 10, "losing_score": 7}
        await bar.admin.slash(club.channel, "euchre-admin record", **game)
    asked = await bar.admin.slash(office, "euchre-admin void", game=1)
    (yes,) = (one for one in buttons_of(asked).values() if one.startswith("void:"))
    await bar.admin.click(asked.response, custom_id=yes)
    assert "Admin voided it" in said(club.public()[-1]) and bar.calls()[-1] == [ann.id, bo.id]
    assert not club.public(office)
