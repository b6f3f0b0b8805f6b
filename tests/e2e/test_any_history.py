"""After anything at all, every board is a count of the results. The count shares no code with the
bot: it knows only what was entered, and rates with OpenSkill itself."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random
from types import SimpleNamespace

import pytest
from openskill.models import PlackettLuce

from db.results import games_of
from tests.support.club import buttons_of
from tests.support.history import played_by, random_game
from tests.support.leagues import Season
from tests.support.results import correct, record, records, typed_into

MODEL = PlackettLuce(
    mu=1500, sigma=120, beta=800 / math.log(10) / math.sqrt(2), tau=4, gamma=lambda *_: 1.0
)


@dataclass
class Fact:
    id: int
    seats: list
    score: tuple
    #: Of an imported game, which is older than any other.
    day: date | None = None
    fixture: int | None = None
    night: bool = False
    void: bool = False


def count(facts):
    """Each name to its rating and record, and each two partners to their record."""
    ratings, results = defaultdict(MODEL.rating), defaultdict(Counter)
    for fact in sorted(facts, key=lambda fact: (fact.day or date.max, fact.id)):
        sides = [[person.name for person in fact.seats[side::2]] for side in (0, 1)]
        rated = MODEL.rate([[ratings[n] for n in side] for side in sides], scores=[*fact.score])
        for side, new, points in zip(sides, rated, fact.score, strict=True):
            for name, rating in zip(side, new, strict=True):
                ratings[name] = MODEL.rating(rating.mu, min(rating.sigma, 120))
            for who in (*side, frozenset(side)):
                results[who][None if len({*fact.score}) == 1 else points == max(fact.score)] += 1
    said = {
        who: f"{one[True]}–{one[False]}" + f"–{one[None]}" * (None in one)
        for who, one in results.items()
    }
    people = {name: (round(rating.mu), said[name]) for name, rating in ratings.items()}
    return people, {who: one for who, one in said.items() if who not in people}


class Story:
    def __init__(self, club, source):
        self.club, self.source, self.season = club, source, Season(club)
        self.admin = club.person("Admin", manage_guild=True)
        self.facts, self.erased = [], set()

    async def begin(self):
        await self.admin.slash(self.club.channel, "euchre-admin season", name="Spring")
        await self.season.create(weeks=1, playoffs=0, preset="Beginner")
        await self.season.enter(3)
        await self.season.organiser.click(self.season.board("league-"), label="Start")
        self.people = [*self.season.people]
        self.seats = [await self.season.four(index) for index in range(3)]
        for seats in (self.people[:4], self.people[2:]):  # An import then knows every name.
            await self.play(seats)

    def four(self):
        return self.source.sample([p for p in self.people if p.name not in self.erased], 4)

    def score(self):
        return tuple(self.source.sample([10, self.source.randrange(10)], 2))

    async def note(self, seats, score, **more):
        stored = await games_of(self.club.bot.db, self.club.guild.id, None, limit=99)
        (game_id,) = {game.id for game in stored if game.ranks} - {fact.id for fact in self.facts}
        self.facts.append(Fact(game_id, seats, score, **more))

    async def play(self, seats=None):
        seats, game = seats or self.four(), random_game(self.source.randrange(6), target=5)
        await played_by(self.club, *seats, played=game, ranks=(game.winner, 1 - game.winner))
        await self.note(seats, game.score)

    async def play_a_night(self):
        """One round, dealt and played at a table, and then it is ended."""
        season = self.season
        await season.start(self.four(), hands=4)
        (table,) = season.tables()
        await season.play_table(table, click=False)
        await season.manage("End the night", "End the night")
        season.people = self.people
        by_id, score = {p.id: p for p in self.people}, (await self.club.stored(table.id)).game.score
        self.facts.append(Fact(table.id, [by_id[p.id] for p in table.people], score, night=True))

    async def enter(self):
        seats, score = self.four(), (10, self.source.randrange(10))
        await record(self.club, self.admin, seats, score)
        await self.note(seats, score)

    async def type_in_the_league(self):
        index, score, organiser = self.source.randrange(3), self.score(), self.season.organiser
        counted = [f for f in self.facts if f.fixture == index and not f.void]
        if counted and counted[-1].score == score:
            return
        options = await self.season.options(organiser, index)
        offers = [label for label in buttons_of(options) if label.startswith("Correct")]
        form = await organiser.click(options.response, label=["Enter a score", *offers][-1])
        await organiser.click((await typed_into(organiser, form, score)).response, label="Enter it")
        if counted:
            counted[-1].score = score
        else:
            stranger = SimpleNamespace(name=f"Stranger {len(self.facts)}")
            seats = [stranger if p.name in self.erased else p for p in self.seats[index]]
            self.erased |= {stranger.name}
            await self.note(seats, score, fixture=index)

    async def correct(self):
        counted = [fact for fact in self.facts if not fact.void]
        fact = self.source.choice(counted + [one for one in counted if one.night] * 4)
        score = self.score()
        if score != fact.score:
            await correct(self.club, self.admin, fact.id, score)
            fact.score = score

    async def void_or_restore(self):
        if self.facts[2:]:
            fact = self.source.choice(self.facts[2:])
            await self.season.void(fact.id)
            fact.void = not fact.void

    async def import_a_game(self):
        (a, b, c, d), lost = self.four(), self.source.randrange(10)
        day = date(2024, 1, 1) + timedelta(self.source.randrange(20) * 30 + len(self.facts))
        row = f"{day},{a.name} & {c.name},{b.name} & {d.name},10-{lost}"
        file = "old.csv", f"Date,Winners,Losers,Score\n{row}\n".encode()
        await self.admin.slash(self.club.channel, "euchre-admin import", file=file)
        await self.admin.click(self.club.panel(self.admin), label="Import")
        await self.note([a, b, c, d], (10, lost), day=day)

    async def erase(self):
        person = self.four()[0]
        await self.club.force_click(person, self.club.public()[-1], "privacy-delete")
        self.erased.add(person.name)

    async def restart(self):
        await self.season.restart()

    async def check(self):
        club, admin, gone = self.club, self.admin, self.erased
        counted = [fact for fact in self.facts if not fact.void]
        recent = [fact for fact in counted if not fact.day]
        for facts, options in (
            (counted, {}),
            (counted, {"people_only": True}),
            (recent, {"period": "season"}),
        ):
            people = {name: row for name, row in count(facts)[0].items() if name not in gone}
            assert await records(club, admin, **options) == people
        pairs = {pair: one for pair, one in count(counted)[1].items() if not pair & gone}
        shown = {}
        for page in range(1, 2 + len(pairs) // 10):
            shown |= await records(club, admin, order="pairs", page=page)
        assert {frozenset(pair.split(" & ")): row[1] for pair, row in shown.items()} == pairs

        for fact in (fact for fact in self.facts if fact.night):
            lines = re.findall(r"\*\*(\d+) points?\*\* · (\w+)", await self.season.standings())
            assert {(int(points), name) for points, name in lines} == {
                (fact.score[seat % 2], "Anonymous" if person.name in gone else person.name)
                for seat, person in enumerate(fact.seats)
                if not fact.void
            }

        # A fixture is its first game that counts.
        decided = {fact.fixture: fact for fact in reversed(counted) if fact.fixture is not None}
        league = await self.season.league()
        assert {
            index: one.match.score for index, one in enumerate(league.fixtures) if one.match.score
        } == {index: fact.score for index, fact in decided.items()}


@pytest.mark.parametrize("seed", range(3))
async def test_every_board_is_a_count_of_the_results(club, seed):
    story = Story(club, source := Random(seed))
    await story.begin()
    steps = [story.play, story.enter, story.import_a_game] * 2 + [story.erase, story.restart]
    steps += [story.play_a_night]
    steps += [story.type_in_the_league, story.correct, story.void_or_restore] * 4
    for number, step in enumerate(source.sample(steps, len(steps)), 1):
        await step()
        await club.env.advance_time(30)
        if number % 4 == 0:
            await story.check()
