"""Channels that not everyone may use."""

import discord


def channel_without(club, name, permission):
    """Only an administrator has that permission there. The bot can always see it."""
    overwrites = {
        club.guild.default_role: discord.PermissionOverwrite(**{permission: False}),
        club.guild.me: discord.PermissionOverwrite(**{permission: permission == "view_channel"}),
    }
    return club.guild.create_text_channel(name, overwrites=overwrites)
