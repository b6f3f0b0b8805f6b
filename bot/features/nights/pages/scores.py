"""Scores that are posted from a page, a player's or the organiser's.

A phone sends one again until it is answered, perhaps much later. So each names its table's game,
and says what score was on show, and it replaces no other without asking.
"""

from aiohttp import web

from bot.core.refusal import Refusal
from bot.features.nights.in_person import views
from bot.features.nights.in_person.scores import Asker, Entry, Questioned
from bot.features.nights.room import InPerson
from bot.web.site import Visit


def _numbers(*typed: str) -> tuple[int, ...]:
    if not all(one.isdecimal() and len(one) < 16 for one in typed):
        raise Refusal("Both sides need their points, and all must be whole numbers.")
    return tuple(map(int, typed))


def as_shown(entry: Entry | None) -> str:
    return ",".join(map(str, (*entry.score, *entry.loners))) if entry else ""


def seen_in(visit: Visit) -> Entry:
    """The score that they dispute, or let stand."""
    game_id, *numbers = _numbers(*visit.form.get("seen", "").split(","))
    return Entry(game_id, tuple(numbers[:2]), tuple(numbers[2:]))


def _typed(visit: Visit, game_id: int) -> Entry | None:
    points = [visit.form.get(f"points-{game_id}-{side}", "").strip() for side in range(2)]
    loners = [visit.form.get(f"loners-{game_id}-{seat}", "").strip() or "0" for seat in range(4)]
    return Entry(game_id, _numbers(*points), _numbers(*loners)) if any(points) else None


async def save(room: InPerson, visit: Visit, night_id: int, by: Asker) -> web.Response | None:
    """A page about those that were not saved, if there are any. They hold back no others."""
    questions, refusals = [], []
    for game_id in _numbers(*(key[4:] for key in visit.form if key.startswith("was-"))):
        was = visit.form.get(f"was-{game_id}")
        table = views.table(await room.nights.get(night_id), game_id, by)
        unchanged = was == as_shown(table.entry)
        try:
            entry = _typed(visit, game_id)
            if entry and as_shown(entry) not in (was, as_shown(table.entry)):
                sure = unchanged and "sure" in visit.form
                # Among a whole round's fields, a number is easily typed in the wrong row.
                seen = table.entry if unchanged and not by.organiser else None
                await room.enter(night_id, by, entry, sure=sure, seen=seen)
        except Questioned as why:
            questions.append((table, entry, why))
        except Refusal as why:
            refusals.append((table, why))
    if not (questions or refusals):
        return None
    return visit.show("question.html", 409, questions=questions, refusals=refusals)
