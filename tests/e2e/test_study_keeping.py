"""What study stores: a stock that is ready and stops growing, and nothing of a server that left."""

import pytest

from bot.features.study.personal import KEPT
from bot.features.study.puzzles import Puzzles
from bot.features.study.stock import QUIET
from bot.thinking import warming
from db.people import named
from db.puzzles import stocked
from euchre.study.themes import Theme
from tests.support.study import STRONG, blundered, picks_of, press, study


@pytest.fixture(scope="module", autouse=True)
def expert_is_ready():
    warming.wait()


def limit(monkeypatch, **constants):
    for name, value in constants.items():
        monkeypatch.setattr(f"bot.features.study.stock.{name}", value)


def host(club):
    with club.as_bot():
        for begin in club.bot.when_hosted:
            begin()


async def test_every_theme_is_stocked_once_and_only_while_the_tables_are_quiet(club, monkeypatch):
    limit(monkeypatch, SPARE=1)
    people = club.people(4)
    await club.start(people)
    host(club)
    await club.env.advance_time(QUIET + 1)
    await club.move(club.whose_turn(people))
    await club.env.advance_time(QUIET - 1)
    await club.env.advance_time(2)
    assert await stocked(club.bot.db) == {}
    await club.dispatch("guild_channel_delete", club.in_discord(club.channel))
    await club.env.advance_time(QUIET)
    for _ in range(2):
        await club.env.advance_time(2 * QUIET)
        assert await stocked(club.bot.db) == dict.fromkeys(Theme, 1)
        await club.restart()
        host(club)


async def test_a_level_that_no_puzzle_has_does_not_grow_the_stock_for_ever(club, monkeypatch):
    limit(monkeypatch, SPARE=0, MORE=2, PLENTY=2, NEAR=-1)
    (ann,) = club.people(1)
    for _ in range(2):
        asked = await study(club, ann, "puzzle", theme="the discard")
        await ann.click(asked, custom_id=picks_of(asked)[0])
        await club.env.advance_time(5)
    assert await stocked(club.bot.db) == {"the discard": 3}


async def test_a_server_that_is_erased_takes_its_study_along_and_leaves_the_rest(club, monkeypatch):
    limit(monkeypatch, SPARE=0, MORE=0)
    (ann,) = club.people(1)
    other, erasure = club.env.create_guild("Other"), club.bot.erasure
    there, channel = other.add_member(ann.user), other.create_text_channel("euchre")
    async with club.bot.db.transaction() as tx:
        gran = await named(tx, club.guild.id, "Gran")
    with club.as_bot():
        puzzles = club.bot.part(Puzzles)
        asked = await puzzles.next(club.guild.id, gran, Theme.DISCARD)
        await puzzles.answer(club.guild.id, gran, asked.try_id, 0, None)
    for guild, person, place in ((club.guild, ann, club.channel), (other, there, channel)):
        club.channel = place
        await blundered(club, ann, guild_id=guild.id)
        await study(club, person, "insights")
        await study(club, person, "hand", **STRONG)
        await person.click(await press(club, person, "Share"), label="Pass")
    await study(club, there, "puzzle")
    await press(club, there, "Pass")

    async def kept(user_id):
        data = await erasure.data_of(user_id)
        return [len(data[key]) for key, _, _ in KEPT.values()]

    assert (await kept(ann.id), await kept(gran)) == ([1, 1, 2, 2, 2, 2], [1, 1, 0, 0, 0, 0])
    with club.as_bot():
        await erasure.erase_guild(club.guild.id)
    assert (await kept(ann.id), await kept(gran)) == ([1] * 6, [0] * 6)
    assert str(club.guild.id) not in str(await erasure.data_of(ann.id))
