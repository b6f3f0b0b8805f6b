import pytest

from db.settings import GuildSettings, change_guild_settings, guild_settings
from euchre.rules import Rules
from tests.support.club import choose, menus_of, text_of


@pytest.fixture
def boss(club):
    return club.person("Boss", manage_guild=True)


async def test_settings_shape_new_games_and_survive_a_restart(club, boss):
    other = club.guild.create_text_channel("other")
    screen = (await boss.slash(club.channel, "euchre-admin settings")).response
    for menu, value in [
        ("rules", "Ontario"),
        ("timer", "30"),
        ("pace", "0.6"),
        ("channels", other),
    ]:
        await choose(boss, screen, menu, value)
    await club.restart()
    assert f"<#{other.id}>" in text_of(await boss.slash(club.channel, "euchre start"))
    await boss.slash(other, "euchre start", players=3)
    setup = club.table(other)
    assert (setup.timer, setup.pace) == (30, 0.6)
    assert setup.rules.changes() == {"players": 3, "stick_the_dealer": True}


async def test_a_server_saves_uses_and_deletes_its_own_preset(club, boss):
    screen = (await boss.slash(club.channel, "euchre-admin presets")).response
    await choose(boss, screen, "house", "benny", "mercy")

    async def save(name):
        return await boss.submit_modal(await boss.click(screen, label="Save as…"), {"name": name})

    assert "built-in" in text_of(await save("british"))
    await save("Friday's *best*")
    suggested = await boss.autocomplete(club.channel, "euchre start", "preset", "fri")
    assert [choice["value"] for choice in suggested] == ["Friday's *best*"]
    await boss.slash(club.channel, "euchre start", preset="friday's *BEST*")
    assert club.table().rules.changes() == {"mercy": 8, "benny": True}

    await boss.click(screen, label="Make default")
    delete = next(part for part in screen.components[0]["components"][-2]["components"])
    await boss.select(screen, ["Friday's *best*"], custom_id=delete["custom_id"])
    assert "It is the default. New games keep" in text_of(screen)
    assert await boss.autocomplete(club.channel, "euchre start", "preset", "fri") == suggested
    await boss.click(screen, label="Delete it")
    assert await boss.autocomplete(club.channel, "euchre start", "preset", "fri") == []
    assert "mercy at 8 · Benny" in text_of(await boss.click(screen, label="Back to settings"))


async def test_a_command_opened_to_everyone_still_needs_manage_server(club):
    command = next(c for c in await club.bot.tree.fetch_commands() if c.name == "euchre-admin")
    club.guild.set_command_permissions(command, {club.guild.default_role: True})
    reply = await club.person("Ann").slash(club.channel, "euchre-admin settings")
    assert "Manage Server" in text_of(reply)


async def test_the_time_zone_is_found_by_its_city(club, boss):
    async def settings(**options):
        return text_of(await boss.slash(club.channel, "euchre-admin settings", **options))

    assert "**UTC**" in await settings()
    offered = await boss.autocomplete(club.channel, "euchre-admin settings", "time_zone", "new y")
    assert [choice["value"] for choice in offered] == ["America/New_York"]
    assert "**America/Detroit**" in await settings(time_zone=" detroit")
    for unknown in ("EST", "../etc/passwd"):
        assert "do not know that time zone" in await settings(time_zone=unknown)
    assert "Choose one" in await settings(time_zone="Eastern")
    assert "**America/Detroit**" in await settings()


async def test_saving_over_a_preset_asks_first_and_the_default_follows_it(club, boss):
    screen = (await boss.slash(club.channel, "euchre-admin presets")).response

    async def save(name, *house):
        await choose(boss, screen, "house", *house)
        await boss.submit_modal(await boss.click(screen, label="Save as…"), {"name": name})
        return text_of(screen)

    async def default():
        return (await guild_settings(club.bot.db, club.guild.id)).rules.changes()

    await save("A: twin", "benny")
    await save("Fri: late", "benny")
    settings = await boss.slash(club.channel, "euchre-admin settings")
    await choose(boss, settings, "rules", "Fri: late")
    assert "default" not in await save("a: TWIN", "mercy")
    await boss.click(screen, label="Replace it")
    assert await default() == {"benny": True}

    assert "Now: Euchre to 10 · Benny" in await save("Fri: late", "no_trump")
    await boss.click(screen, label="Cancel")
    assert await default() == {"benny": True}
    assert "new games will follow" in await save("Fri: late", "no_trump")
    await boss.click(screen, label="Replace it")
    await boss.slash(club.channel, "euchre start")
    assert club.table().rules.changes() == {"no_trump": True}


async def test_a_typed_option_stands_and_a_default_that_gives_way_is_named(club, boss):
    pepper, michigan = {"game": "pepper", "target": 20}, {"stick_the_dealer": True, "target": 11}
    for usual, typed, expected, left_out in [
        (pepper, {"target": 10}, {"game": "pepper", "target": 10}, None),
        (pepper, {"players": 3}, {"players": 3}, "Pepper and a target of 20"),
        (michigan, {"game": "bid"}, {"game": "bid"}, "a target of 11 and Stick the dealer"),
        (michigan, {"stick_the_dealer": False}, {"target": 11}, None),
    ]:
        settings = GuildSettings(Rules.of(usual))
        await change_guild_settings(club.bot.db, club.guild.id, lambda _, new=settings: new)
        channel, host = club.guild.create_text_channel("cards"), club.person("Ann")
        await host.slash(channel, "euchre start", **typed)
        assert club.table(channel).rules.changes() == expected
        said = text_of(channel.history(viewer=host)[-1])
        assert said.endswith(f"default: {left_out}.") if left_out else "left out" not in said
    for typed, reason in [
        ({"game": "pepper", "stick_the_dealer": True}, "Stick the dealer {} Pepper."),
        ({"game": "bid", "players": 6}, "A game with 6 players {} Bid Euchre."),
        ({"preset": "Ontario", "players": 2}, "Canadian loner {} 2 players."),
    ]:
        said = text_of(await boss.slash(club.channel, "euchre start", **typed))
        assert said == reason.format("is not allowed with")


async def test_a_category_allows_its_channels_and_deleted_ones_are_explained(club, boss):
    category = club.guild.create_category("Games")
    inside = club.guild.create_text_channel("cards", category=category)
    settings = await boss.slash(club.channel, "euchre-admin settings")
    await choose(boss, settings, "channels", category)
    assert "channels under Games" in text_of(await boss.slash(club.channel, "euchre start"))
    await boss.slash(inside, "euchre start")
    assert club.table(inside)

    club.env.backend.delete_channel(category.id)
    await club.env.settle()
    refusal = text_of(await boss.slash(club.channel, "euchre start"))
    assert "/euchre-admin settings" in refusal and "<#" not in refusal
    settings = (await boss.slash(club.channel, "euchre-admin settings")).response
    assert "No game can start" in text_of(settings)
    assert not menus_of(settings)["channels"].get("default_values")
    await boss.click(settings, label="Allow games anywhere")
    await boss.slash(club.channel, "euchre start")
    assert club.table()
