"""People who study, by what their messages show them."""

import re

from euchre.ai.levels import Level
from tests.support.club import buttons_of
from tests.support.games import position
from tests.support.looking_back import finished, latest, words_of

HANDS = ["JH JD AH KH QH", "9C TC QC KC 9S", "9D TD QD KD TS", "JC AC AD QS KS"]
#: Seat 0 passes with five sure tricks.
BLUNDER = position(HANDS, "9H", "pass, call H, discard QS, play JH")
STRONG = {"cards": "JH jd A♥ king of hearts Qh", "seat": "first", "up_card": "9h"}


async def blundered(club, person, **how):
    return await finished(club, [person, *[Level.CLUB] * 3], BLUNDER, **how)


async def study(club, person, what, channel=None, **options):
    await person.slash(channel or club.channel, f"study {what}", **options)
    return (channel or club.channel).history(viewer=person)[-1]


async def press(club, person, label):
    await person.click(latest(club, person), label=label)
    return latest(club, person)


def picks_of(message, prefix="puzzle-pick:"):
    return [one for one in buttons_of(message).values() if one.startswith(prefix)]


def standing_in(message):
    """The rating and the streak."""
    return tuple(map(int, re.search(r"Rating (\d+).*? streak (\d+)", words_of(message)).groups()))
