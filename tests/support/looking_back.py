"""Finished games in the club's database, and what its private messages hold."""

from dataclasses import replace

from bot.chat.widgets.faces import without_emojis
from bot.chat.widgets.parts import MENU, walk
from tests.support.club import parts_of, text_of
from tests.support.history import result, seated, store


async def finished(club, people, game, *, guild_id=None, sealed=False, **changes):
    """Store a game that these people, or levels, played. Returns its id."""
    seats = [
        replace(seated(seat, who.id), name=who.name) if hasattr(who, "id") else who
        for seat, who in enumerate(people)
    ]
    ended = result(*seats, played=game, **changes)
    return await store(club.bot.db, ended, guild_id=guild_id or club.guild.id, sealed=sealed)


def latest(club, person):
    return club.channel.history(viewer=person)[-1]


def words_of(message):
    """Its text, with the card emojis spelt out."""
    return without_emojis(text_of(message)).replace("\ufe0e", "")


def options_of(message):
    return [o for part in parts_of(message) if part["type"] == MENU for o in part["options"]]


def pictures_of(message):
    """The alt text of each."""
    return [item["description"] for part in parts_of(message) for item in part.get("items", ())]


def assert_fits_discord(screen):
    parts = list(walk(screen.parts))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) <= 40
    assert sum(len(part.get("content", "")) for part in parts) <= 4000
    assert all(part.get("content", "x") for part in parts)
    assert len(ids) == len(set(ids)) and all(len(one) <= 100 for one in ids)
    assert all(0 < len(part.get("options", "x")) <= 25 for part in parts)
