"""Scores that are posted from a page, a player's or the organiser's.

A phone sends one again until it is answered, perhaps much later.
"""

from aiohttp import web

from bot.core.refusal import Refusal
from bot.features.nights.in_person import views
from bot.features.nights.in_person.scores import Asker, Entry, Questioned, whole_numbers
from bot.features.nights.room import InPerson
from bot.web.site import Visit


def _typed(visit: Visit, game_id: int) -> Entry | None:
    points = [visit.form.get(f"points-{game_id}-{side}", "").strip() for side in range(2)]
    loners = [visit.form.get(f"loners-{game_id}-{seat}", "").strip() or "0" for seat in range(4)]
    return Entry(game_id, whole_numbers(*points), whole_numbers(*loners)) if any(points) else None


async def save(room: InPerson, visit: Visit, night_id: int, by: Asker) -> web.Response | None:
    """A page about those that were not saved, if there are any. They hold back no others."""
    night, sure = await room.nights.get(night_id), "sure" in visit.form
    entries, questions, refusals = {}, [], []
    for game_id in whole_numbers(*(key[4:] for key in visit.form if key.startswith("was-"))):
        table, was = views.table(night, game_id, by), visit.form.get(f"was-{game_id}", "")
        try:
            if (entry := _typed(visit, game_id)) and entry.figures not in (was, table.seen):
                # Among a whole round's fields, a number is easily typed in the wrong row.
                entries[entry] = was if sure or table.disputed_by or not by.organiser else ""
        except Refusal as fault:
            refusals.append((table, fault))
    night, refused = await room.enter(night_id, by, entries, sure=sure)
    for entry, why in refused.items():
        table = views.table(night, entry.game_id, by)
        if isinstance(why, Questioned):
            questions.append((table, entry, why))
        else:
            refusals.append((table, why))
    if not (questions or refusals):
        return None
    return visit.show("question.html", 409, questions=questions, refusals=refusals)
