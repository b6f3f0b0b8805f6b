"""Results, as people enter them and see them."""

import csv
import io
import re

from db.corrections import set_voided
from tests.support.club import text_of


async def void(db, guild_id, game_id, voided=True):
    async with db.transaction() as tx:
        return await set_voided(tx, guild_id, game_id, voided)


def all_text(reply):
    return text_of(reply).replace("\\", "")


async def records(club, viewer, **options):
    """The leaderboard: each name to its figure, and its record such as "2–1"."""
    said = all_text(await viewer.slash(club.channel, "leaderboard", **options))
    found = re.findall(r"\*\*(\d+)[^*]*\*\* (.+?)(?: ◂ you)?\n-# ([\d–]+)", said)
    return {name: (int(figure), record) for figure, name, record in found}


async def winners(club, viewer):
    """Those who have won a rated game."""
    return {name for name, (_, one) in (await records(club, viewer)).items() if one[0] != "0"}


async def exported(club, admin):
    """The rows of standings.csv and of games.csv."""
    await admin.slash(club.channel, "euchre-admin export")
    files = [await file.read() for file in club.panel(admin).attachments]
    return [list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")))) for data in files]


async def typed_into(person, form, score):
    return await person.submit_modal(form, {f"side{n}": str(one) for n, one in enumerate(score)})


async def record(club, admin, seats, score):
    """`seats` are four people, and the first and the third won."""
    roles = dict(zip(("winner", "loser", "second_winner", "second_loser"), seats, strict=True))
    won, lost = score
    return await admin.slash(
        club.channel, "euchre-admin record", winning_score=won, losing_score=lost, **roles
    )


async def correct(club, admin, game_id, score):
    """Returns what was said beforehand."""
    form = await admin.slash(club.channel, "euchre-admin correct", game=game_id)
    asked = await typed_into(admin, form, score)
    said = all_text(asked)
    await admin.click(asked.response, label="Correct it")
    return said
