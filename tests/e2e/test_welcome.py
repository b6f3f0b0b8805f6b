"""Joining a server."""

import discord

from tests.support.club import buttons_of, moves_of


async def test_one_welcome_goes_where_a_game_can_start_and_its_button_starts_one(club):
    guild = club.env.create_guild("New")
    read_only = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    rules = guild.create_text_channel("rules", overwrites=read_only)
    general, other = guild.create_text_channel("general"), guild.create_text_channel("other")
    await club.dispatch("guild_join", club.bot.get_guild(guild.id))
    await club.restart()
    assert club.public(rules) == club.public(other) == []
    (welcome,) = club.public(general)

    ann = guild.add_member(club.env.create_user("Ann"))
    lobby = await ann.click(welcome, label="Start a game")
    await ann.click(lobby.response, custom_id=buttons_of(lobby)["Start"])
    assert moves_of(club.panel(ann, general))
    assert "Start a game" in buttons_of(club.public(general)[0])
