"""A scheduled night's entry in the server's Events list."""

from dataclasses import replace
from functools import partial

from bot.chat.delivery.scheduled_events import Listing, ScheduledEvents
from bot.core.retry import Unavailable
from bot.features.nights.model import Night
from bot.features.nights.rules.timetable import CHECK_IN_SECONDS
from bot.gathering.model import Change, Stage

#: The Events list needs an end.
USUAL_SECONDS = 2 * 3600


async def update_listing(events: ScheduledEvents, night: Night) -> Change[Night] | None:
    """Returns the change that notes it. Once a night starts on time, Discord sees to the entry."""
    plan = night.timetable
    if plan is None or night.started_at >= plan.starts_at - CHECK_IN_SECONDS:
        return None
    wanted = plan.starts_at if night.stage is Stage.SIGN_UP else None
    in_step = wanted == plan.listed_for and bool(wanted) == bool(plan.listing_id)
    if (in_step and not plan.unlisted) or (wanted and plan.delayed):
        return None
    listing_id = None
    try:
        if wanted:
            about = f"Sign up with /night join in <#{night.channel_id}>."
            name, ends = f"Euchre: {night.format} night", wanted + USUAL_SECONDS
            listing = Listing(night.guild_id, night.channel_id, name, about, wanted, ends)
            listing_id = await events.put(listing, plan.listing_id)
        elif plan.listing_id:
            await events.remove(night.guild_id, plan.listing_id)
    except Unavailable:
        if not night.checking_in:  # A retry's back-off must not make the night late.
            raise
        return None
    listed = partial(replace, listing_id=listing_id, listed_for=wanted, unlisted=False)
    if wanted and listing_id is None:
        listed = partial(replace, unlisted=True)
    return lambda now: replace(now, timetable=now.timetable and listed(now.timetable))
