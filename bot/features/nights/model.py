"""Everything that a night remembers. Immutable. These are saved by their names: see `saving`."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar

from bot.core.refusal import Refusal
from bot.features.nights.dates import Closing, Step, Timetable
from bot.features.nights.sittings import Round, Sitting
from bot.features.nights.venue import RoundClock, RoundLength, Unit, Where
from bot.gathering.model import Entrant, Gathering, Stage, with_item
from euchre.rules import Rules
from euchre.scorebook.results import NIGHT
from euchre.tournaments.bracket import Bracket, draw
from euchre.tournaments.charts import Seating
from euchre.tournaments.formats import Format
from euchre.tournaments.matches import Leg, Match
from euchre.tournaments.mixing import Seats
from euchre.tournaments.ranking import Scores, Standing, Tallied, rank, rank_tally
from euchre.tournaments.teams import ranked_with, whole_teams

COMPUTER = "computer"


class Seeding(StrEnum):
    RATING = "rating"
    STANDINGS = "standings"
    RANDOM = "random"


@dataclass(frozen=True)
class Night(Gathering):
    noun = NIGHT
    not_now: ClassVar = {
        Stage.SIGN_UP: "This night has not started yet.",
        Stage.PLAYING: "This night has already started.",
        Stage.OVER: "This night is over.",
    }

    opened_at: float
    format: Format
    #: In rounds. 0 leaves it to the head count at the start.
    length: int
    #: Those left over sit out in turn, instead of playing with computers.
    byes: bool

    rounds: tuple[Round, ...] = ()
    #: The rounds to come, which hold for as long as the field is `planned_for`.
    plan: tuple[Seating, ...] = ()
    planned_for: tuple[int, ...] = ()
    #: When the break ends. None while a round is being played.
    next_at: float | None = None
    paused: bool = False
    #: The organiser has ended it, and its tables are closing.
    ending: bool = False
    #: Every thread that has yet to be archived.
    threads: tuple[int, ...] = ()

    started_at: float = 0.0
    #: Seconds by which a sign-up with no time set lasts longer, because the bot was away.
    given_back: float = 0.0
    #: None for a night that the organiser starts.
    timetable: Timetable | None = None
    closing: Closing | None = None
    #: The last night that was played in its channel.
    previous_id: int | None = None
    seeding: Seeding = Seeding.RATING
    #: Teams that came after a knockout's draw, each with the team whose bye it took.
    late: tuple[tuple[int, int], ...] = ()

    where: Where = Where.ONLINE
    #: Its rules when it was last held in the other place.
    other_rules: Rules | None = None
    #: These are for real cards. Until the organiser chooses a length, the rules give it.
    chosen_length: RoundLength | None = None
    loners: bool = False
    #: Pasted lines with a name that the organiser has yet to explain. A partner may be an id.
    unsure: tuple[tuple[str | int, ...], ...] = ()
    #: The field for which the seating was last printed.
    printed_for: tuple[int, ...] = ()
    #: Of an imported night, which has no rounds: by player or team. Empty once it is removed.
    tally: tuple[Tallied, ...] | None = None

    @property
    def in_person(self) -> bool:
        return self.where is Where.IN_PERSON

    @property
    def was_played(self) -> bool:
        return bool(self.rounds) or self.tally is not None

    @property
    def unsure_names(self) -> list[str]:
        return [one for line in self.unsure for one in line if isinstance(one, str)]

    @property
    def round_length(self) -> RoundLength:
        unit = Unit.HANDS if self.rules.hands else Unit.TARGET
        return self.chosen_length or RoundLength(unit, self.rules.hands or self.rules.target)

    @property
    def timed(self) -> bool:
        return self.in_person and self.round_length.unit is Unit.MINUTES

    @property
    def clock(self) -> RoundClock | None:
        """While the round is being played."""
        return self.rounds[-1].clock if self.unfinished else None

    @property
    def disputes(self) -> list[Sitting]:
        return [one for played in self.rounds for one in played.sittings if one.disputed]

    @property
    def has_byes(self) -> bool:
        return self.byes or self.in_person

    def teams_now(self) -> tuple[Seats, ...]:
        if not self.in_person:
            return super().teams_now()
        wishes = {p: self.player(self.entrants[p].wish) for p in self.present}
        return self.teams if self.seeds else whole_teams(self.teams, wishes)

    @property
    def secret(self) -> bool:
        return self.format.same_deals

    @property
    def in_teams(self) -> bool:
        return self.format.fixed_pairs

    @property
    def knockout(self) -> bool:
        return self.format is Format.KNOCKOUT

    @property
    def checking_in(self) -> bool:
        plan = self.timetable
        return self.stage is Stage.SIGN_UP and plan is not None and plan.step is Step.CHECK_IN

    @property
    def checked_in(self) -> list[int]:
        return [player for player in self.present if self.entrants[player].checked_in]

    @property
    def here(self) -> list[int]:
        """Those who would play if it started now."""
        return self.checked_in if self.checking_in else self.present

    @property
    def field(self) -> tuple[int, ...]:
        """Who needs a place in the next round: players, or teams."""
        present = self.present
        if self.in_teams:
            fewest = 2 if self.in_person else 1  # Or a computer is their partner.
            return tuple(
                n for n, one in enumerate(self.teams) if len({*one} & {*present}) >= fewest
            )
        return tuple(present)

    @property
    def sittings(self) -> tuple[Sitting, ...]:
        """Those of the latest round."""
        return self.rounds[-1].sittings if self.rounds else ()

    @property
    def unfinished(self) -> list[tuple[int, Sitting]]:
        return [(index, sitting) for index, sitting in enumerate(self.sittings) if not sitting.done]

    @property
    def may_unseat(self) -> bool:
        return bool(self.unfinished) and not any(sitting.done for sitting in self.sittings)

    @property
    def has_voids(self) -> bool:
        return any(s.sheet.void for played in self.rounds for s in played.sittings)

    @cached_property
    def bracket(self) -> Bracket | None:
        """Of a knockout that has been drawn. Each round plays one game of every open match."""
        if not self.seeds:
            return None
        begun: dict[Seats, Match] = {}
        for sitting in (sitting for played in self.rounds for sitting in played.sittings):
            sheet = sitting.sheet
            if sheet.counts or not sitting.done:
                match = begun.get(sheet.teams, Match(sheet.teams, self.best_of))
                legs = (Leg(sheet.score, absent=sheet.absent),) if sheet.score else ()
                begun[sheet.teams] = match._replace(legs=match.legs + legs)
        out = set(range(len(self.teams))) - set(self.field)
        return draw(self.seeds, begun.values(), self.best_of, out, self.late)

    @property
    def scores(self) -> list[Scores]:
        return [Scores([s.sheet for s in r.sittings], r.byes, r.complete) for r in self.rounds]

    def standings(self) -> list[Standing]:
        """Of those who have played a round, or are here to play one."""
        if self.tally is not None:
            return rank_tally(self.tally)
        everyone = range(len(self.teams if self.in_teams else self.entrants))
        field = self.field if self.stage is not Stage.OVER else ()
        rows = rank(self.format, everyone, self.scores)
        if bracket := self.bracket:
            by_team = {row.entrant: row for row in rows}
            return [replace(by_team[team], place=place) for team, place in bracket.places().items()]
        return [row for row in rows if row.played or row.entrant in field]

    def entrants_at(self, seats: Seats) -> list[Entrant | None]:
        return [None if player is None else self.entrants[player] for player in seats]

    def members(self, entrant: int) -> Seats:
        return self.teams[entrant] if self.in_teams else (entrant,)

    @cached_property
    def _ranked_with(self) -> dict[int, int]:
        return ranked_with(self.teams, [s.sheet for one in self.rounds for s in one.sittings])

    def ranked_as(self, player: int | None) -> int | None:
        """At real tables, people keep the rounds that they played for a team that broke up."""
        if self.in_person and self.in_teams and player is not None:
            return self._ranked_with.get(player)
        return self.entry_of(player)

    def named(self, entrant: int) -> Seats:
        """The players on its line in the standings."""
        if not (self.in_person and self.in_teams):
            return self.members(entrant)
        sheets = (s.sheet for one in self.rounds for s in one.sittings)
        pairs = [s.players[s.teams.index(entrant) :: 2] for s in sheets if entrant in s.teams]
        ever = dict.fromkeys(p for one in (*pairs, self.teams[entrant]) for p in one)
        ever.pop(None, None)
        return tuple(p for p in ever if self.ranked_as(p) == entrant) or tuple(ever)

    def name_of(self, entrant: int) -> str:
        """Of a player or a team, as typed."""
        players = self.named(entrant)
        return " & ".join(COMPUTER if p is None else self.entrants[p].name for p in players)

    def round_name(self, number: int) -> str:
        """`number` is from 1. Nobody knows how many a knockout will take."""
        return f"Round {number}" + f" of {self.length}" * (not self.knockout)

    def match_name(self, index: int) -> str:
        """What a table of the latest round is playing, in a knockout."""
        teams, bracket = self.sittings[index].sheet.teams, self.bracket
        if bracket is None or (number := bracket.round_of(teams)) is None:
            return ""
        earlier = (s.sheet for played in self.rounds[:-1] for s in played.sittings)
        game = 1 + sum(sheet.teams == teams and sheet.counts for sheet in earlier)
        return bracket.round_name(number) + f", game {game}" * (self.best_of > 1)

    def entry_of(self, player: int | None) -> int | None:
        """What a player is seated as: themself, or their team."""
        return self.team_with(player) if self.in_teams else player

    def require(self, *stages: Stage) -> None:
        if self.ending:
            raise Refusal(self.not_now[Stage.OVER])
        super().require(*stages)

    def misprinted(self) -> "Night":
        """Any seating that was printed is out of date, whatever the field becomes."""
        return replace(self, printed_for=self.printed_for and (-1,))

    def with_round(self, round_: Round, number: int = -1) -> "Night":
        return replace(self, rounds=with_item(self.rounds, number, round_))

    def with_sitting(self, index: int, number: int = -1, /, **changes: Any) -> "Night":
        old = self.rounds[number]
        sittings = with_item(old.sittings, index, replace(old.sittings[index], **changes))
        return self.with_round(replace(old, sittings=sittings), number)
