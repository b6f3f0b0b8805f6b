"""A tally that has been read: where it would count, and the night that it becomes."""

from collections.abc import Mapping
from datetime import datetime, time

from bot.core.names import spelling_of
from bot.features.importing.preview import Draft, Preview
from bot.features.importing.reading.model import Tally
from bot.gathering.series import PastNight, SeriesLink
from bot.tables.setup import Person
from db import people
from db.connection import Database


async def preview_of(draft: Draft, tally: Tally, link: SeriesLink) -> Preview:
    first, last = (
        datetime.combine(tally.day, t, draft.zone).timestamp() for t in (time.min, time.max)
    )
    series = await link.leagues.series_on(draft.guild_id, draft.channel_id, tally.at, (first, last))
    where = draft.guild_id, series.channel_id if series else draft.channel_id
    preview = Preview(draft, series=series)
    preview.people = {who: one for who, one in draft.people.items() if one.games}
    later = [night async for night in link.nights.played_since(*where, first)]
    preview.second_night = any(night.places and night.started_at <= last for night in later)
    matched = [one.match for one in preview.people.values() if one.match]
    for at, one in enumerate(matched):
        if one.user_id in dict(matched[:at]):
            preview.clash = f"Two names are matched to {one.name}. Change one of them."
    if await link.nights.has_tally(*where, tally.lines):
        preview.clash = "This tally has already been imported."
    return preview


async def night_of(
    db: Database, preview: Preview, tally: Tally, erased_at: Mapping[str, float]
) -> PastNight:
    """Someone who has deleted their data since that day has their line under no name."""
    guild_id, known = preview.draft.guild_id, {}
    async with db.transaction() as tx:
        for who, one in preview.people.items():
            if tally.at <= erased_at.get(who, 0):
                known[who] = Person(await people.new_stand_in(tx, guild_id), people.ANONYMOUS)
            else:
                known[who] = Person(
                    *one.match or (await people.add_name(tx, guild_id, one.name), one.name)
                )
    lines = [[known[spelling_of(name)] for name in line] for line in tally.names]
    _, channel_id, at = preview.series or ("", preview.draft.channel_id, tally.at)
    return PastNight(guild_id, channel_id, at, lines, tally.lines)
