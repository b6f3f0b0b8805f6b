"""A single game with real cards, from when it is reported until it is recorded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cachetools import TTLCache

from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.people.matching import Match, person_called
from bot.results.book import Results
from bot.tables.setup import Person
from db.connection import Database
from db.corrections import reserve_game_id
from db.results import GameSummary
from euchre.scorebook.in_person import result_in_person
from euchre.scorebook.results import Result

KEPT, KEPT_SECONDS, LARGEST_SIDE = 1000, 30 * 60, 3
_BETWEEN = re.compile(r"[&+,/]|\sand\s|(?<=>)|(?=<@)")


def names_of(side: str) -> list[str]:
    names = [name.strip() for name in _BETWEEN.split(side) if name.strip()]
    if not 0 < len(names) <= LARGEST_SIDE:
        raise Refusal(f"A side has 1 to {LARGEST_SIDE} players, as in: Ann & Bo.")
    return names


@dataclass
class Report:
    guild_id: int
    game_type: str
    score: tuple[int, int]
    #: The winners first.
    players: list[Match]
    winners: int

    def result(self, people: Sequence[Person] = ()) -> Result:
        """Without `people`, to show. Those who are new then have ids that are nobody's."""
        people = people or [
            Person(one.person.id or -1 - at, one.person.name) for at, one in enumerate(self.players)
        ]
        sides = people[: self.winners], people[self.winners :]
        return result_in_person(self.game_type, *sides, *self.score)


class Reports:
    """Each is kept under the id that its game will have, so that a second tap adds nothing."""

    def __init__(self, db: Database, results: Results, clock: Clock) -> None:
        self._db, self._results, self._clock = db, results, clock
        self._kept = TTLCache[int, Report](KEPT, KEPT_SECONDS, clock.now)

    async def keep(self, report: Report, game_id: int | None = None) -> int:
        report.result()  # Refuses what is not a game.
        game_id = game_id or await reserve_game_id(self._db)
        self._kept[game_id] = report
        return game_id

    def get(self, guild_id: int, game_id: int) -> Report:
        report = self._kept.get(game_id)
        if report is None or report.guild_id != guild_id:
            raise Refusal(
                "I no longer have that game: I have restarted, or half an hour has passed. "
                "Unless it is in the history, record it again."
            )
        return report

    async def record(self, guild_id: int, channel_id: int, game_id: int) -> GameSummary:
        report = self.get(guild_id, game_id)
        people = [await person_called(self._db, guild_id, one.person) for one in report.players]
        return await self._results.enter(
            guild_id, channel_id, report.result(people), self._clock.now(), game_id
        )
