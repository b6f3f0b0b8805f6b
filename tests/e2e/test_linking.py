"""Someone who was only a name turns out to be a member."""

import pytest

from bot.core.refusal import Refusal
from bot.features.nights.manager import NightManager
from bot.features.nights.rules import entering
from bot.gathering.model import Entrant
from bot.tables.setup import Person
from db import people
from db.pairs import SavedPair, pair_of, save_pairs
from euchre.scorebook.results import Participant
from tests.e2e.test_erasure import board, copy_of, delete, restore
from tests.support.club import text_of
from tests.support.history import played_by
from tests.support.leagues import Season


@pytest.fixture
async def gran(club):
    async with club.bot.db.transaction() as tx:
        made = await people.named(tx, club.guild.id, "Gran")
        assert (
            made
            == await people.named(tx, club.guild.id, "gran")
            != await people.named(tx, 1, "Gran")
        )
    return made


async def link(club, name, member, guild_id=None):
    with club.as_bot():
        await club.bot.erasure.link(guild_id or club.guild.id, name, Person(member.id, member.name))
        await club.bot.replayer.catch_up(club.guild.id)
    await club.env.settle()


async def test_a_name_plays_a_night_unpinged_and_a_link_hands_everything_on(club, gran):
    season, mabel = Season(club), club.person("Mabel")
    await season.organiser.slash(club.channel, "league create", name="Ours", kind="series")
    await season.open(3, hands=1)
    night_id, friend = (await season.night()).id, season.people[0]
    with club.as_bot():
        nights = club.bot.part(NightManager)
        await nights.change(night_id, lambda night: entering.join(night, Entrant(gran, "Gran")))
    await season.organiser.click(season.board(), label="Start")
    with pytest.raises(Refusal, match="playing now"):
        await link(club, gran, mabel)
    await season.force_to_the_end()
    everything = [m for place in (club.channel, *club.channel.threads) for m in place.history()]
    assert str(gran) not in str([*map(text_of, everything)]) + str(club.env.http_requests)
    await played_by(club, Participant(0, "Gran", gran), club.person("Rival"))
    async with club.bot.db.transaction() as tx:
        await save_pairs(tx, club.guild.id, [SavedPair(gran, friend.id)])

    async def seen():
        series = text_of(await season.organiser.slash(club.channel, "league standings"))
        return [series, await season.standings(), await board(club, season.organiser)]

    before = await seen()
    with pytest.raises(Refusal, match="Both played in"):
        await link(club, gran, friend)
    with pytest.raises(Refusal, match="already been linked"):
        await link(club, gran, mabel, guild_id=1)
    await link(club, gran, mabel)
    assert all("Gran" in one for one in before)
    assert [one.split() for one in await seen()] == [
        one.replace("Gran", "Mabel").split() for one in before
    ]
    assert (await pair_of(club.bot.db, club.guild.id, friend.id)).partner_id == mabel.id
    assert await people.names_in(club.bot.db, club.guild.id) == []
    with pytest.raises(Refusal, match="already been linked"):
        await link(club, gran, mabel)


async def test_a_restore_does_not_bring_an_erased_member_back_as_their_old_name(club, gran):
    mabel, bob = club.person("Mabel"), club.person("Bob")
    await played_by(club, Participant(0, "Gran", gran), bob)
    assert "Gran" in await board(club, bob)
    copy = copy_of(club)
    await link(club, gran, mabel)
    await delete(club, mabel)
    await restore(club, copy)
    assert "Gran" not in await board(club, bob)
    assert await people.names_in(club.bot.db, club.guild.id) == []
