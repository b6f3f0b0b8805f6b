"""People who play the daily deal, by its buttons."""

from datetime import UTC, datetime, time, timedelta

from bot.features.daily.manager import DailyDeals
from bot.tables.commands import MakeMove
from euchre.moves import parse_move
from tests.support.club import moves_of
from tests.support.web import actor


def meek(offered):
    return "pass" if "pass" in offered else offered[0]


def bold(offered):
    return next((move for move in offered if "alone" in move), offered[-1])


def attempt_of(club, person):
    """Their table, while they play."""
    return next((t for t in club.tables() if t.policy.private and person.id in t.user_ids), None)


def latest(club, person):
    return [m for m in club.channel.history(viewer=person) if m.flags.ephemeral][-1]


async def play(club, person, style=meek, moves=100):
    """Begin or resume. Returns the panel after that many moves, or at the end."""
    await person.slash(club.channel, "euchre daily")
    while moves and (offered := moves_of(panel := latest(club, person))):
        await person.click(panel, custom_id=offered[style(sorted(offered))])
        moves -= 1
    return latest(club, person)


async def finish(club, person, style=meek):
    """Returns their result."""
    await person.click(await play(club, person, style), label="See how you did")
    return latest(club, person)


async def finish_unseen(club, person, style=meek):
    """As `finish`, but through the managers, which costs SimCord much less."""
    who = actor(club, person)
    with club.as_bot():
        table_id = (await club.bot.part(DailyDeals).begin(who)).table_id
    await club.env.settle()
    while (table := club.table_by_id(table_id)) and not table.game.over:
        move = parse_move(style(sorted(map(str, table.game.legal()))))
        with club.as_bot():
            await club.bot.tables.submit(table_id, who, MakeMove(table.decision, move))
        await club.env.settle()
    await person.slash(club.channel, "euchre daily")
    return latest(club, person)


async def go_to(club, hour, minute=0, zone=UTC):
    """The next time that the clocks there show this."""
    now = datetime.fromtimestamp(club.clock.now(), zone)
    then = datetime.combine(now.date(), time(hour, minute), zone)
    await club.env.advance_time((then + timedelta(then <= now)).timestamp() - now.timestamp())
