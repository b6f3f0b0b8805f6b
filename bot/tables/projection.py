"""What one viewer may see of a table. Front ends draw from this alone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from bot.tables import ending, notices, play, schedule, seating
from bot.tables.offers import Effect, Offer, allowed
from bot.tables.setup import Notice, Owner, Person, Policy, Seat, Status, Vote
from bot.tables.table import Table, saved_values
from euchre.cards import Card
from euchre.moves import Move
from euchre.rules import Rules
from euchre.scorebook.results import Ending, Participant, RatingChange, Result
from euchre.scorecard import Scorecard
from euchre.views import View, open_hands

T = TypeVar("T")

FORFEIT = "The other side never came or walked out, so they forfeit."


@dataclass(frozen=True, slots=True)
class Closing:
    """How a table ended."""

    ending: Ending
    note: str
    conceded_by: int | None
    #: By side, 0 for the winner. None if no side won or lost.
    ranks: tuple[int, ...] | None
    rating_changes: tuple[RatingChange, ...]
    #: Seats. See `Result.winners`.
    winners: tuple[int, ...]


class _Place(NamedTuple):
    """One viewer's. See `Projection`."""

    seat: int | None
    holds_place: bool
    has_played: bool
    kept_seat: int | None
    has_forfeited: bool
    hint_would_cost: bool


def _milestones(table: Table) -> tuple[object, ...]:
    return saved_values(table), table.has_stakes, table.trump_was_made, bool(table.game.hands)


class _Standing:
    """Who sits where and what is at stake. What follows from that is kept from move to move."""

    def __init__(self, table: Table) -> None:
        self.table, self._milestones = table, _milestones(table)
        self.derived: dict[object, Any] = {}
        self._places: dict[int | None, _Place] = {}

    def holds_for(self, table: Table) -> bool:
        return self._milestones == _milestones(table)

    def place_of(self, viewer_id: int | None) -> _Place:
        if viewer_id not in self._places:
            table = self.table
            self._places[viewer_id] = _Place(
                table.seat_of(viewer_id),
                viewer_id is not None and seating.holds_place(table, viewer_id),
                viewer_id in dict(table.sat),
                table.seat_kept_for(viewer_id),
                viewer_id is not None and table.has_forfeited(viewer_id),
                viewer_id is not None and play.hint_would_cost(table, viewer_id),
            )
        return self._places[viewer_id]


@dataclass(slots=True)
class _Shared:
    """What is the same for every viewer, and so is worked out once."""

    id: int
    #: Of two projections of one table, the higher revision is the newer.
    revision: int
    #: What a command about this position must quote.
    decision: int
    guild_id: int
    channel_id: int
    title: str
    policy: Policy
    owner: Owner | None
    is_daily: bool
    rules: Rules
    timer: int
    status: Status
    paused: bool
    stalled: bool
    #: Everyone has left, and it waits a little for one of them to come back.
    deserted: bool
    hurried: bool
    is_rated: bool
    with_guest: bool
    removed: tuple[int, ...]
    has_stakes: bool
    rematch_of: int | None

    host_id: int | None
    seats: tuple[Seat, ...]
    #: By seat, as typed.
    names: tuple[str, ...]
    #: By seat, who made its call in this hand and in the one before. They may since have left.
    callers: tuple[str, ...]
    previous_callers: tuple[str, ...]
    #: Those that a newcomer could take over.
    open_seats: tuple[int, ...]
    participants: tuple[Participant, ...]
    votes: tuple[tuple[int, Vote], ...]
    #: Whose move the game waits for, since when, and when their time runs out.
    awaited: Person | None
    waiting_since: float
    deadline: float | None
    #: When a person last acted, when it closes if none does, and who would count as having left.
    touched_at: float
    closes_at: float | None
    holding_up: tuple[int, ...]

    game: Scorecard
    #: Every seat's cards in practice, and otherwise none.
    open_hands: tuple[tuple[Card, ...], ...]
    closing: Closing | None
    _standing: _Standing = field(repr=False, compare=False)


_shared_values = attrgetter(*(each.name for each in fields(_Shared)))


@dataclass(slots=True, kw_only=True)
class Projection(_Shared):
    #: None for an onlooker.
    viewer_id: int | None
    seat: int | None
    #: They have a seat, or wait for one.
    holds_place: bool
    has_played: bool
    #: A seat that `ComeBack` would give them at no cost, or in a lobby `Join`.
    kept_seat: int | None
    #: They left, and it is a rated loss unless they take `kept_seat`.
    has_forfeited: bool
    #: What has lately happened to the people here, the oldest first.
    notices: tuple[Notice, ...]
    #: None before the first deal.
    view: View | None = field(repr=False)
    #: The moves that the viewer may make now.
    legal: tuple[Move, ...] = field(repr=False)
    may_take_back: bool
    #: A hint now would be the one that makes their win unrated.
    hint_would_cost: bool
    #: The viewer may yet play these cards, so this holds no card, call or score.
    veiled: bool = False
    #: See `once`.
    _derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def allowed(self) -> Mapping[Offer, Effect]:
        """What the table would not refuse the viewer. For an onlooker, what anyone could ask."""
        return _allowed(self)

    @property
    def may_watch(self) -> bool:
        """Whether someone without a seat may follow it outside its channel."""
        return not (self.policy.sealed or self.policy.private)

    def seat_of(self, user_id: int) -> int | None:
        held = (i for i, seat in enumerate(self.seats) if seat.person and seat.person.id == user_id)
        return next(held, None)


def once(derive: Callable[[Projection], T]) -> Callable[[Projection], T]:
    """Worked out once for a viewer and a revision, whichever front end asks first."""

    def derived(table: Projection) -> T:
        found: T | None = table._derived.get(derive)
        if found is None:
            found = table._derived[derive] = derive(table)
        return found

    return derived


def between_moves(derive: Callable[[Projection], T]) -> Callable[[Projection], T]:
    """As `once`, for what no ordinary move changes: it must not look at the cards or the turn."""

    def derived(table: Projection) -> T:
        kept, key = table._standing.derived, (derive, table.viewer_id, table.may_take_back)
        found: T | None = kept.get(key)
        if found is None:
            found = kept[key] = derive(table)
        return found

    return derived


@between_moves
def _allowed(table: Projection) -> dict[Offer, Effect]:
    return allowed(table._standing.table, table.viewer_id)


def _closing(table: Table, result: Result) -> Closing:
    return Closing(
        result.ending,
        table.closing_note if ending.forfeited_by(table) is None else FORFEIT,
        table.conceded_by,
        result.ranks,
        table.rating_changes,
        result.winners,
    )


def _share(table: Table, standing: _Standing) -> _Shared:
    result = ending.result_of(table) if table.ending else None
    names = tuple(map(table.name_of, range(len(table.seats))))
    return _Shared(
        id=table.id,
        revision=table.revision,
        decision=table.decision,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        title=table.title,
        policy=table.policy,
        owner=table.owner,
        is_daily=table.is_daily,
        rules=table.rules,
        timer=table.timer,
        status=table.status,
        paused=table.paused,
        stalled=table.stalled,
        deserted=table.deserted,
        hurried=table.hurried,
        is_rated=table.is_rated and (not result or result.rated or result.ranks is None),
        with_guest=table.with_guest,
        removed=table.removed,
        has_stakes=table.has_stakes,
        rematch_of=table.rematch_of,
        host_id=table.host_id,
        seats=table.seats,
        names=names,
        callers=notices.callers(table, names, 0),
        previous_callers=notices.callers(table, names, 1),
        open_seats=tuple(seating.open_seats(table)),
        participants=result.participants if result else table.participants,
        votes=table.votes,
        awaited=schedule.awaited(table),
        waiting_since=table.waiting_since,
        deadline=schedule.deadline(table),
        touched_at=table.touched_at,
        closes_at=schedule.closes_at(table),
        holding_up=tuple(ending.holding_up(table)),
        game=table.game.scorecard(),
        open_hands=open_hands(table.game) if table.policy.practice and table.game.hands else (),
        closing=_closing(table, result) if result else None,
        _standing=standing,
    )


def _project(table: Table, shared: _Shared, viewer_id: int | None) -> Projection:
    place = shared._standing.place_of(viewer_id)
    seat, awaited, practice = place.seat, shared.awaited, table.policy.practice
    view = table.view(seat) if table.game.hands else None
    seen = Projection(
        *_shared_values(shared),
        notices=notices.current(table, viewer_id),
        viewer_id=viewer_id,
        seat=seat,
        holds_place=place.holds_place,
        has_played=place.has_played,
        kept_seat=place.kept_seat,
        has_forfeited=place.has_forfeited,
        view=view,
        legal=view.legal if view and awaited and awaited.id == viewer_id else (),
        may_take_back=practice and seat is not None and play.last_own_move(table, seat) is not None,
        hint_would_cost=place.hint_would_cost,
    )
    # A private table has no onlookers.
    outsider = seat is None and not seen.has_played and not table.policy.private
    return _veiled(seen) if outsider and table.policy.sealed else seen


def _veiled(table: Projection) -> Projection:
    game, closing = table.game, table.closing
    return replace(
        table,
        veiled=True,
        game=game._replace(score=game.starting_score, boards=(), winner=None),
        view=None,
        notices=tuple(notice for notice in table.notices if notice.move is None),
        closing=closing and replace(closing, ranks=None, winners=()),
    )


def project(table: Table, viewer_id: int | None) -> Projection:
    return _project(table, _share(table, _Standing(table)), viewer_id)


class Snapshot:
    """One revision of a table, as subscribers get it. It gives out only projections."""

    __slots__ = ("_projections", "_shared", "_table", "id")
    _shared: _Shared

    def __init__(self, table: Table, previous: "Snapshot | None" = None) -> None:
        earlier = previous and previous._shared._standing
        standing = earlier if earlier and earlier.holds_for(table) else _Standing(table)
        self.id, self._table, self._shared = table.id, table, _share(table, standing)
        self._projections: dict[int | None, Projection] = {}

    @property
    def public(self) -> Projection:
        return self.seen_by(None)

    def is_of(self, table: Table) -> bool:
        return self._table is table

    def seen_by(self, viewer_id: int | None) -> Projection:
        if viewer_id not in self._projections:
            self._projections[viewer_id] = _project(self._table, self._shared, viewer_id)
        return self._projections[viewer_id]
