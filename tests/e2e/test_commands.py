"""Walks every command, as the bot registers it."""

import pytest
from discord import app_commands

from bot import create_bot

PROMISED = {
    "euchre": "start hand status leave end pause resume practice learn rules history review help "
    "daily tables find",
    "euchre-admin": "settings presets season void correct record export import",
    "night": "start join standings manage record",
    "league": "create join fixtures standings manage",
    "study": "puzzle hand insights",
    "leaderboard": "",
    "stats": "",
    "privacy": "",
}


def leaves(bot):
    return [c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command)]


def characters(command):
    """What Discord counts towards a command's limit of 8,000."""
    own = sum(len(str(command.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(characters, [*command.get("options", ()), *command.get("choices", ())]))


async def test_the_promised_commands_exist_in_servers_only(club):
    synced = {
        command.name: command.to_dict(club.bot.tree) for command in club.bot.tree.get_commands()
    }
    assert set(synced) == set(PROMISED)
    for name, subcommands in PROMISED.items():
        found = {option["name"] for option in synced[name]["options"] if option["type"] <= 2}
        assert found == set(subcommands.split())
        assert synced[name]["contexts"] == [0]
        assert len(synced[name]["options"]) <= 25 and characters(synced[name]) <= 8000
    for command in leaves(club.bot):
        for described in (command, *command.parameters):
            assert 1 < len(described.description) <= 100, command.qualified_name


@pytest.mark.parametrize("playing", [False, True])
async def test_every_command_answers(club, playing):
    boss = club.person("Boss", administrator=True)
    # Study goes last, or it would stock puzzles all the while.
    for command in sorted(leaves(club.bot), key=lambda one: one.qualified_name == "study puzzle"):
        if not any(parameter.required for parameter in command.parameters):
            channel = club.guild.create_text_channel(command.name)
            if playing:
                await club.start([boss], channel)
            await club.env.advance_time(5)
            reply = await boss.slash(channel, command.qualified_name)
            assert reply.response.components, command.qualified_name


async def test_create_bot_reads_the_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EUCHRE_PACE", "0.5")
    bot = create_bot()
    assert bot.settings.pace == 0.5
    assert [name for name, wanted in bot.intents if wanted] == ["guilds", "guild_messages"]
    assert list(tmp_path.iterdir()) == []
