import pytest

from tests.support.club import choose, text_of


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
    delete = next(part for part in screen.components[0]["components"][-1]["components"])
    await boss.select(screen, ["Friday's *best*"], custom_id=delete["custom_id"])
    assert await boss.autocomplete(club.channel, "euchre start", "preset", "fri") == []
    assert "mercy at 8 · Benny" in text_of(await boss.slash(club.channel, "euchre-admin settings"))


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
