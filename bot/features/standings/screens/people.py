"""Naming any of the club's people in a command. Discord's own picker lists only members."""

from collections import Counter

import discord
from discord.app_commands import Choice

from bot.chat.delivery.interactions import Interaction, guild_of, person_of
from bot.core.names import alphabetical, spelling_of
from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.tables.setup import Person
from db.connection import Reader
from db.imports import players_of
from db.people import names_in

BY_NAME = "Or anyone in the club by name, with or without Discord"


async def _everyone(db: Reader, guild_id: int) -> list[Person]:
    names = {one.id: one.name for one in await names_in(db, guild_id)}
    everyone = map(Person._make, (dict(await players_of(db, guild_id)) | names).items())
    return sorted(everyone, key=lambda one: (alphabetical(one.name), one.id))


async def suggest_people(db: Reader, interaction: Interaction, typed: str) -> list[Choice[str]]:
    part, seen, choices = spelling_of(typed), Counter[str](), []
    for one in await _everyone(db, guild_of(interaction)):
        if not typed or part in spelling_of(one.name):
            seen[one.name] += 1
            label = one.name + f" ({seen[one.name]})" * (seen[one.name] > 1)
            choices.append(Choice(name=label, value=str(one.id)))
    return choices[:25]


async def person_meant(
    db: Reader, interaction: Interaction, member: discord.User | None, typed: str | None
) -> Person:
    """`typed` is a name, or the value of a suggestion. With neither, it is the caller."""
    if typed is None:
        return person_of(member or interaction.user)
    if member:
        raise Refusal("Choose a member or type a name, not both.")
    everyone, spelling = await _everyone(db, guild_of(interaction)), spelling_of(typed)
    found = [one for one in everyone if typed == str(one.id) or spelling == spelling_of(one.name)]
    if len(found) != 1:
        said = "There is more than one " if found else "I know nobody here called "
        raise Refusal(said, Typed(typed[:100]), ". Pick from the list as you type.")
    return found[0]
