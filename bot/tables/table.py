"""A table: a lobby, a game in progress, or one that has just ended. Immutable.

It holds every hand, so a front end never gets one: see `projection`.
"""

from dataclasses import dataclass, fields, replace
from operator import attrgetter

from bot.core.refusal import Refusal
from bot.core.wording import InDiscord, Line
from bot.tables.refusals import START_ANOTHER
from bot.tables.setup import Person, Seat, Setup, Status, computer_name
from euchre.conventions import Conventions
from euchre.game import Game
from euchre.scorebook.results import DAILY, Entry, Event
from euchre.scoring import one_hand_can_decide
from euchre.views import View, view_of

LOWEST_RATED_TARGET = 5
#: With fixed hands or mercy, the length of a game that is about as long as one to 5.
FEWEST_RATED_HANDS = 4
DECISIONS = (Event.DEAL, Event.MOVE, Event.TAKE_BACK)

#: A setup's, or a table's, saved values in order.
saved_values = attrgetter(*(field.name for field in fields(Setup)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Table(Setup):
    """Change one with `dataclasses.replace`, whose arguments mypy checks."""

    game: Game
    #: 0 until the manager opens it.
    id: int = 0
    log: tuple[Entry, ...] = ()
    #: Counts deals, moves and take-backs, so it never repeats.
    decision: int = 0
    #: When the current wait began, and when a person last acted.
    waiting_since: float = 0.0
    touched_at: float = 0.0

    def __repr__(self) -> str:
        return f"Table({self.id})"  # The default would print every hand.

    @classmethod
    def new(cls, setup: Setup) -> "Table":
        return cls(*saved_values(setup), game=Game.new(setup.rules))

    @property
    def revision(self) -> int:
        """Rises with every commit, across restarts too."""
        return self.saves + len(self.log)

    @property
    def held_channel(self) -> int | None:
        """The channel that can have no other game meanwhile."""
        return None if self.policy.private else self.channel_id

    @property
    def is_daily(self) -> bool:
        return self.owner is not None and self.owner.kind == DAILY

    @property
    def people(self) -> list[Person]:
        return [seat.person for seat in self.seats if seat.person]

    @property
    def expected(self) -> set[int]:
        """Those who have a seat, wait for one, or have one kept."""
        return {p.id for s in self.seats for p in (s.person, s.next_person, s.kept_for) if p}

    @property
    def user_ids(self) -> set[int]:
        """Everyone whom it names."""
        named = (notice.person.id for notice in self.notices if notice.person)
        return {*self.expected, *named, *dict(self.sat), *self.removed}

    @property
    def stalled(self) -> bool:
        """No person holds a seat, so play has stopped."""
        return self.policy.idles and not any(seat.player for seat in self.seats)

    @property
    def deserted(self) -> bool:
        """Everyone has left, and it stays open only in case one of them changes their mind."""
        return self.status is Status.PLAYING and self.policy.idles and not self.people

    @property
    def trump_was_made(self) -> bool:
        return self.game.hands_scored > 0 or any(hand.board.trump for hand in self.game.hands)

    @property
    def is_rated(self) -> bool:
        rules = self.rules
        unfair = self.hurried or self.with_guest
        if not self.policy.rated or unfair or 0 < rules.mercy < FEWEST_RATED_HANDS:
            return False
        if rules.hands:
            return rules.hands >= FEWEST_RATED_HANDS
        return rules.target >= LOWEST_RATED_TARGET

    @property
    def has_stakes(self) -> bool:
        """Whether walking away is now a loss."""
        if self.policy.practice or not self.game.hands:
            return False
        # Or one could win in a hand when the cards are good, and quit for free when they are not.
        return self.game.hands_scored > 0 or (self.is_rated and one_hand_can_decide(self.rules))

    def seat_of(self, user_id: int | None) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.person and seat.person.id == user_id:
                return index
        return None

    def seat_kept_for(self, user_id: int | None) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.kept_for and seat.kept_for.id == user_id:
                return index
        return None

    def has_forfeited(self, user_id: int | None) -> bool:
        """Whether they left, at a cost to their rating."""
        return self.is_rated and any(p.left and p.user_id == user_id for p in self.participants)

    def own_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal("You are not seated at this table.")
        return seat

    def name_of(self, seat: int) -> str:
        person = self.seats[seat].person
        return person.name if person else computer_name(seat)

    def conventions_of(self, seat: int | None) -> Conventions:
        return self.agreed[seat] if self.agreed and seat is not None else frozenset()

    def view(self, seat: int | None) -> View:
        return view_of(self.game, seat, self.conventions_of(seat))

    def require(self, status: Status) -> None:
        if self.status is not status:
            raise Refusal(*_NOT_NOW[self.status])

    def require_open(self) -> None:
        if self.status is Status.OVER:
            raise Refusal(*_NOT_NOW[self.status])

    def require_run_by_players(self) -> None:
        if not self.policy.run_by_players:
            kind = self.owner.kind if self.owner else "night"
            if self.is_daily:
                raise Refusal(
                    "Just put this game down.", InDiscord(" /euchre daily brings it back.")
                )
            advice = InDiscord(f" Its organiser can use /{kind} manage.")
            raise Refusal(f"This table is part of a {kind}.", advice)

    def with_seat(self, index: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def with_person(self, index: int, person: Person | None) -> "Table":
        return self.with_seat(index, replace(self.seats[index], person=person, kept_for=None))

    def logged(self, entry: Entry, game: Game | None = None) -> "Table":
        """With one more line in the log. The manager stamps it with the time."""
        decision = self.decision + (entry.event in DECISIONS)
        return replace(self, game=game or self.game, log=(*self.log, entry), decision=decision)


_NOT_NOW: dict[Status, Line] = {
    Status.LOBBY: ("This game has not started yet.",),
    Status.PLAYING: ("This game has already started.",),
    Status.OVER: ("This game is over.", START_ANOTHER),
}
