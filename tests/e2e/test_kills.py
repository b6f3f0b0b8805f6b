"""The process dies after any one commit of a long change. The next start has all of it, or none."""

import shutil
from contextlib import asynccontextmanager
from itertools import count
from unittest.mock import patch

import pytest

from bot.features.leagues.manager import LeagueManager
from bot.features.leagues.rules import entering
from bot.features.leagues.rules.schedule import DAY, WEEK
from bot.gathering.model import Entrant
from db import people
from db.connection import Transaction
from tests.e2e.test_corrections import begin_league, play_a_round
from tests.e2e.test_linking import link
from tests.support.leagues import Season
from tests.support.results import all_text, correct, records


class Kills:
    """Each is a copy of the files as a kill would leave them."""

    def __init__(self, club, folder):
        self.club, self.copies = club, []
        self._folders = (folder / f"kill {number}" for number in count())

    def _files(self):
        path = self.club.settings.database
        return [path, path.with_name(f"{path.name}-wal")]

    def now(self):
        (folder := next(self._folders)).mkdir()
        for file in self._files():
            shutil.copy(file, folder)
        self.copies.append(folder)

    @asynccontextmanager
    async def at_each_commit(self):
        execute, log = Transaction.execute, self._files()[1]

        async def watched(tx, sql, parameters=()):
            await execute(tx, sql, parameters)
            if sql == "COMMIT" and log.read_bytes() != (self.copies[-1] / log.name).read_bytes():
                self.now()

        self.now()
        with patch.object(Transaction, "execute", watched):
            yield

    async def start_from(self, copy, down_for=0):
        await self.club.bot.close()
        for file in self.club.settings.database.parent.glob("euchre.db*"):
            file.unlink()
        shutil.copytree(copy, self.club.settings.database.parent, dirs_exist_ok=True)
        await self.club.restart(down_for)
        await self.club.env.advance_time(1)


@pytest.fixture
def kills(club, tmp_path):
    return Kills(club, tmp_path)


async def seen(club, viewer, *commands):
    said = [all_text(await viewer.slash(club.channel, command)) for command in commands]
    return said, await records(club, viewer)


async def test_a_correction_reaches_its_night_its_ended_series_and_the_ratings(club, kills):
    season, admin = Season(club), club.person("Admin", manage_guild=True)
    await season.organiser.slash(club.channel, "league create", name="Ours", kind="series", weeks=1)
    await season.wait(1)
    table = await play_a_round(season)
    await season.wait(WEEK)
    commands = "night standings", "league standings"
    score = (0, 16) if (await club.stored(table.id)).game.winner == 0 else (16, 0)
    before = await seen(club, admin, *commands)
    async with kills.at_each_commit():
        await correct(club, admin, table.id, score)
    after = await seen(club, admin, *commands)
    assert all(old != new for old, new in zip(*(one[0] for one in (before, after)), strict=True))
    assert len(kills.copies) > 3 and before[1] != after[1]
    for copy in kills.copies[1:]:
        await kills.start_from(copy)
        assert await seen(club, admin, *commands) == after


async def test_a_link_reaches_a_leagues_pair_its_open_fixture_and_the_ratings(club, kills):
    season, mabel = Season(club), club.person("Mabel")
    await begin_league(season, playoffs=2)
    async with club.bot.db.transaction() as tx:
        gran = Entrant(await people.named(tx, club.guild.id, "Gran"), "Gran")
    with club.as_bot():
        await club.bot.part(LeagueManager).change(
            1, lambda league: entering.replace_member(league, 0, 0, gran)
        )
    await season.enter_score(0, (10, 4))
    await club.env.settle()
    before = await records(club, mabel)
    async with kills.at_each_commit():
        await link(club, gran.user_id, mabel)
    assert len(kills.copies) > 3
    for copy in kills.copies[1:]:
        await kills.start_from(copy)
        assert await records(club, mabel) == {
            name.replace("Gran", "Mabel"): row for name, row in before.items()
        }
        assert "Ready" in str((await season.options(mabel, 1)).response.components)


async def test_a_deadline_gets_back_the_time_since_the_last_sign_of_life(club, kills):
    season = Season(club)
    await begin_league(season)
    await season.wait(WEEK - DAY / 2)
    await club.bot.outages.save(club.bot.db)  # As a running bot does each minute.
    kills.now()
    await kills.start_from(kills.copies[0], down_for=DAY)
    await season.wait(0.49 * DAY)
    assert await season.open_fixtures() == [0]
    await season.wait(0.02 * DAY)
    assert await season.open_fixtures() == []
