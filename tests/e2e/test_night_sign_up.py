import discord
import pytest

from bot.features.nights.manager import NightManager
from bot.features.nights.rules.rounds import SIGN_UP_SECONDS
from db.settings import GuildSettings, change_guild_settings, save_preset
from euchre.rules import Rules
from tests.support.club import buttons_of, text_of
from tests.support.nights import Evening


@pytest.fixture
def evening(club):
    return Evening(club)


async def test_a_night_needs_manage_events_or_the_night_role(club, evening):
    role = club.guild.create_role("Hosts")
    ann, host = (
        club.person("Ann"),
        club.guild.add_member(club.env.create_user("Host"), roles=[role]),
    )
    assert "**Manage Events**" in text_of(await host.slash(club.channel, "night start"))
    await change_guild_settings(
        club.bot.db, club.guild.id, lambda _: GuildSettings(night_role=role.id)
    )
    assert "the role Hosts" in text_of(await ann.slash(club.channel, "night start"))
    assert "Sign-up is open" in text_of(await host.slash(club.channel, "night start"))
    assert "already has a night" in text_of(await host.slash(club.channel, "night start"))

    assert "**Manage Events**" in text_of(await ann.click(evening.board(), label="Start"))
    assert "**Manage Events**" in text_of(await ann.slash(club.channel, "night manage"))
    await club.force_click(ann, evening.board(), "night-do:1:0:end")
    assert len(club.bot.part(NightManager).running()) == 1


async def test_what_would_spoil_the_night_is_named_before_sign_up(club, evening):
    denied = discord.PermissionOverwrite(
        create_private_threads=False, send_messages_in_threads=False
    )
    await club.env.settle()
    narrow = club.guild.create_text_channel("narrow", overwrites={club.guild.me: denied})
    await save_preset(club.bot.db, club.guild.id, "Farm", Rules.of({"farmers_hand": True}))

    async def refusal(channel, **options):
        return text_of(await evening.organiser.slash(channel, "night start", **options))

    named = "**Send Messages in Threads** and **Create Private Threads**"
    assert named in await refusal(narrow, format="duplicate")
    assert "Farmer's hand" in await refusal(club.channel, format="duplicate", preset="farm")
    assert "no preset called Nope" in await refusal(club.channel, preset="Nope")
    assert "text channel" in await refusal(club.guild.create_news_channel("news"))
    await change_guild_settings(club.bot.db, club.guild.id, lambda _: GuildSettings(channels=(7,)))
    assert "no longer exist" in await refusal(club.channel)
    assert club.bot.part(NightManager).running() == []


async def test_joining_leaving_and_calling_off(club, evening):
    await evening.open(4)
    ann = evening.people[0]
    await ann.click(evening.board(), label="Join")
    assert "Ann, Bob, Cat, Dan\n" in text_of(evening.board())
    await ann.click(evening.board(), label="Leave")
    assert "not playing" in text_of(await ann.click(evening.board(), label="Leave"))
    assert "has 3 so far" in text_of(await evening.organiser.click(evening.board(), label="Start"))

    club.env.backend.delete_message(club.channel.id, evening.board().id)
    await club.env.settle()
    assert "\nBob, Cat, Dan\n" in text_of(evening.board())
    await evening.manage("End the night", "End the night")
    assert "Called off" in text_of(evening.board())
    assert "Sign-up is open" in text_of(await evening.organiser.slash(club.channel, "night start"))


async def test_sixteen_private_tables_open_within_the_budget(club, evening, monkeypatch):
    await evening.open(65, format="duplicate")
    assert len((await evening.night()).entrants) == 64
    budget, requests, spent = club.bot.budget, club.env.http_requests, []
    spend, before = budget.spend, len(requests)

    async def counted(**how):
        await spend(**how)
        spent.append(None)

    monkeypatch.setattr(budget, "spend", counted)
    await evening.organiser.click(evening.board(), label="Start")
    made = [r for r in club.env.http_requests[before:] if r.path.startswith("/channels/")]
    assert len(evening.tables()) == 16
    assert 16 + 64 + 16 < len(made) <= len(spent)
    assert len([r for r in made if r.path.startswith(f"/channels/{club.channel.id}/messages")]) <= 8
    assert evening.calls() == [[person.id for person in evening.people[:64]]]


async def test_a_teams_night_keeps_partners_and_gives_the_odd_team_a_bye(club, evening):
    await evening.open(6, hands=1, format="teams", spare="byes")
    ann, fay = evening.people[0], evening.people[5]
    await evening.pick(evening.board(), "night-partner", fay, by=ann)
    assert "Ann & Fay\nBob & Cat\nDan & Eve" in text_of(evening.board())
    await evening.organiser.click(evening.board(), label="Start")
    assert "Sitting out: " in text_of(evening.board())
    for _ in range(3):
        await evening.play_round()

    points, matches = dict.fromkeys(("Ann & Fay", "Bob & Cat", "Dan & Eve"), 0), set()
    for game in await evening.games():
        a, b, c, d = (person.name for person in game.participants)
        matches.add(frozenset((a, b)))
        points[f"{a} & {c}"] += game.game.score[0]
        points[f"{b} & {d}"] += game.game.score[1]
    sheet = await evening.sheet()
    assert len(matches) == 3
    assert {row["Team"]: int(row["Points"]) for row in sheet} == points
    assert {(row["Rounds"], row["Byes"]) for row in sheet} == {("2", "1")}
    assert evening.calls() == [[person.id for person in evening.people]] * 3


async def test_a_forgotten_sign_up_closes_even_across_a_restart(club, evening):
    await evening.open(2)
    await evening.wait(SIGN_UP_SECONDS - 600)
    await evening.restart()
    assert "Join" in buttons_of(evening.board())
    await club.env.advance_time(600)
    assert "Called off" in text_of(evening.board())
    assert "Sign-up is open" in text_of(await evening.organiser.slash(club.channel, "night start"))


async def test_a_night_that_has_started_outlasts_its_sign_up(club, evening):
    await evening.start(4, hands=1)
    await evening.manage("Pause")
    await evening.wait(SIGN_UP_SECONDS + 600)
    assert len(evening.tables()) == len(club.bot.part(NightManager).running()) == 1


async def test_a_latecomer_gets_the_partner_they_chose_or_is_told_why_not(club, evening):
    await evening.start(7, hands=1, format="teams")
    ann, _, cat, *_, odd = evening.people
    await ann.slash(evening.thread(evening.table_of(ann)), "euchre leave")
    late = club.person("Late")
    welcome = await evening.join(late)
    refused = await evening.pick(welcome, "night-partner", cat, by=late)
    assert "already have a partner" in text_of(refused)
    await evening.pick(welcome, "night-partner", odd, by=late)
    await evening.force_round()
    table = evening.table_of(late)
    assert table.seat_of(odd.id) == (table.seat_of(late.id) + 2) % 4
