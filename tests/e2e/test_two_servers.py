"""No board, list or export shows anything of another server."""

from copy import copy
from datetime import UTC, datetime, timedelta

from tests.support import daily
from tests.support.club import parts_of
from tests.support.history import played_by
from tests.support.leagues import Season
from tests.support.results import exported, record, records


async def fill(club, word, traveller):
    """Everything in the server has `word` in its name, except the traveller, who is in both."""
    admin, season = club.person("Admin", manage_guild=True), Season(club)
    people = [club.person(f"{word}{n}") for n in range(3)] + [club.guild.add_member(traveller)]
    await admin.slash(club.channel, "euchre-admin season", name=f"{word} season")
    await played_by(club, *people)
    await record(club, admin, people, (10, 4))
    file = f"Date,Winner,Loser,Score\n2024-03-07,{word}0,{word}1,10-7\n".encode()
    await admin.slash(club.channel, "euchre-admin import", file=("old.csv", file))
    await admin.click(club.panel(admin), label="Import")

    await season.create(name=f"{word} league", weeks=1, playoffs=0)
    for one, other in (people[:2], people[2:]):
        await one.slash(club.channel, "league join", partner=other)
    await season.organiser.click(season.board("league-"), label="Start")
    await season.start(people, hands=1)
    await season.force_round()
    await season.manage("End the night", "End the night")
    await daily.finish_unseen(club, people[0])
    return club, admin, people


async def everything(club, admin, people):
    """By where it is shown."""
    viewer = people[-1]
    asked = [
        *(("leaderboard", {"period": period}) for period in ("all", "month", "season")),
        *(("leaderboard", {"order": order}) for order in ("wins", "loners", "pairs")),
        *(("euchre daily", {"standings": period}) for period in ("week", "month")),
        *((name, {}) for name in ("stats", "euchre history", "night standings", "euchre tables")),
        *((name, {}) for name in ("league standings", "league fixtures")),
    ]
    seen = {}
    for name, options in asked:
        await club.env.advance_time(10)
        await viewer.slash(club.channel, name, **options)
        seen[name, *options.values()] = parts_of(club.channel.history(viewer=viewer)[-1])
    seen["seasons"] = parts_of(await admin.slash(club.channel, "euchre-admin season"))
    seen["standings.csv"], seen["games.csv"] = await exported(club, admin)
    for name, option in (("euchre-admin void", "game"), ("leaderboard", "season")):
        seen[option] = await admin.autocomplete(club.channel, name, option, "")
    return seen


async def test_two_servers_are_held_apart(club):
    # A day's totals count once it has closed, which must be in the same week and month.
    now = datetime.fromtimestamp(club.clock.now(), UTC)
    days = (now + timedelta(ahead) for ahead in range(9))
    start = next(day for day in days if day.weekday() < 5 and day.day < 27)
    await Season(club).wait((start - now).total_seconds())
    other, traveller = copy(club), club.env.create_user("Traveller")
    other.guild = club.env.create_guild("Other")
    other.channel = other.guild.create_text_channel("euchre")
    servers = {"North": await fill(club, "North", traveller)}
    servers["South"] = await fill(other, "South", traveller)
    for word, (one, _, people) in servers.items():
        await one.seat(people[1:2])
        today = parts_of(await people[2].slash(one.channel, "euchre daily", standings="day"))
        assert [name for name in servers if name in str(today)] == [word]
    await Season(club).wait(26 * 3600)

    for word, (one, admin, people) in servers.items():
        await one.seat(people[1:2])
        for where, shown in (await everything(one, admin, people)).items():
            assert [name for name in servers if name in str(shown)] == [word], where
        assert (await records(one, admin))["Traveller"][1] == "0–2"
