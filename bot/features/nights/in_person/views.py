"""What a night with real cards tells people, as data with no markup and no person's id."""

from enum import StrEnum
from typing import NamedTuple

from bot.features.nights.in_person import scores
from bot.features.nights.in_person.course import EXTENSION, Action
from bot.features.nights.in_person.scores import Asker, Entry
from bot.features.nights.model import Night
from bot.features.nights.rules.knockout import about_latecomers, latecomers
from bot.features.nights.rules.rounds import as_if_started, is_played_out
from bot.features.nights.views import names, resting
from bot.gathering.model import Stage
from bot.people.guests import is_marked
from bot.tables.setup import Person
from bot.text.words import count, listed
from euchre.tournaments.charts import FEWEST_PLAYERS

NOBODY = Asker(0, "")


class Table(NamedTuple):
    game_id: int
    #: Both from 1.
    round: int
    number: int
    #: By seat. Seats 0 and 2 are side 0.
    names: tuple[str, ...]
    #: None while it is missing.
    entry: Entry | None
    #: Names. Empty for the organiser's score, and for one that is not disputed.
    entered_by: str
    disputed_by: str
    #: The viewer's, and what they may do.
    seat: int | None
    may_enter: bool
    may_dispute: bool
    may_accept: bool

    def side(self, side: int) -> tuple[str, ...]:
        return self.names[side::2]

    @property
    def seen(self) -> str:
        """For its forms and buttons to carry."""
        return self.entry.figures if self.entry else ""


class Step(StrEnum):
    """The organiser's one next thing to do. Where it is an `Action`, it has that value."""

    ADD = "add"
    SEAT = "seat"
    RUN_CLOCK = "run"
    SCORES = "scores"
    SETTLE = "settle"
    FINISH = "finish"
    NOTHING = "nothing"


def table(night: Night, game_id: int, viewer: Asker = NOBODY) -> Table:
    number, index, one = scores.find(night, game_id)
    players, player = one.sheet.players, night.player(viewer.id)
    who = night.entrants_at((one.entered_by, one.disputed_by if one.disputed else None))
    entered_by, disputed_by = (entrant.name if entrant else "" for entrant in who)
    return Table(
        game_id,
        number + 1,
        index + 1,
        names(night, players),
        scores.entry_at(one),
        entered_by,
        disputed_by,
        players.index(player) if player is not None and player in players else None,
        scores.may_enter(night, number, one, viewer),
        scores.may_dispute(night, one, viewer),
        scores.may_accept(night, one, viewer),
    )


def tables(night: Night, number: int = -1, viewer: Asker = NOBODY) -> list[Table]:
    """Of a round, counted from 0. By default the latest."""
    sittings = night.rounds[number].sittings if night.rounds else ()
    return [table(night, one.table_id or 0, viewer) for one in sittings]


def own_tables(night: Night, viewer: Asker) -> list[Table]:
    """The latest first."""
    player = night.player(viewer.id)
    sittings = (one for played in reversed(night.rounds) for one in played.sittings)
    own = (one for one in sittings if scores.side_of(one, player) is not None)
    return [table(night, one.table_id or 0, viewer) for one in own]


def why_no_table(night: Night, player: int) -> str:
    """Empty if there is nothing to explain."""
    bracket = night.bracket
    if player not in night.present:
        return "You are not being seated."
    if player in latecomers(night):
        return " ".join(["You came after the draw.", *about_latecomers(night)])
    if bracket and night.entry_of(player) not in (*bracket.still_in, bracket.champion):
        return "Your pair is out."
    return "You sit this round out." if night.unfinished and player in resting(night) else ""


def disputed(night: Night, viewer: Asker = NOBODY) -> list[Table]:
    return [table(night, one.table_id or 0, viewer) for one in night.disputes]


def next_step(night: Night) -> Step:
    if night.stage is Stage.OVER:
        return Step.NOTHING
    if night.unsure and not night.unfinished:
        return Step.ADD
    if night.clock and night.clock.left and (night.clock.started or night.may_unseat):
        return Step.RUN_CLOCK
    if night.disputes:
        return Step.SETTLE
    if night.unfinished:
        return Step.SCORES
    if night.rounds and is_played_out(night):
        return Step.FINISH
    return Step.ADD if len(night.here) < FEWEST_PLAYERS else Step.SEAT


def controls(night: Night) -> list[tuple[str, Action, bool]]:
    """The organiser's buttons for the round and its clock, and whether each is the next step."""
    step, clock = next_step(night), night.clock
    waits = step is Step.SETTLE and not (night.unfinished or night.knockout or is_played_out(night))
    seat = f"Seat round {len(night.rounds) + 1}" if night.rounds else "Start"
    run = "Resume the clock" if clock and clock.started else "Start the clock"
    offers = (
        (seat, Action.SEAT, step is Step.SEAT or waits),
        (run, Action.RUN, clock and clock.left),
        ("Pause", Action.PAUSE, clock and clock.ends_at),
        (f"+{EXTENSION} min", Action.EXTEND, clock),
        ("Finish the night", Action.FINISH, step is Step.FINISH),
    )
    return [(label, action, action.value == step) for label, action, offered in offers if offered]


def about_rounds(night: Night) -> str:
    return night.round_length.each + ", and loners are counted" * night.loners


def warnings(night: Night) -> list[str]:
    """For the organiser."""
    playing = night.stage is Stage.PLAYING
    said = about_latecomers(night) if playing else []
    if night.printed_for and night.plan and night.printed_for != as_if_started(night).field:
        said.append("The seating has changed since it was printed.")
    for team in range(len(night.teams) * playing):
        if team not in night.field and _has_forfeited(night, team):
            said.append(f"{night.name_of(team)} need a stand-in, or they forfeit.")
    gone = [p for _, one in night.unfinished for p in one.seated if p not in night.present]
    if gone:
        said.append(f"Gone, but seated in this round: {listed(names(night, tuple(gone)))}.")
    here = [night.entrants[p] for p in night.present if night.stage is not Stage.OVER]
    if guests := [one.name for one in here if is_marked(Person(one.user_id, one.name))]:
        who = guests[0] if len(guests) == 1 else f"the {len(guests)} guests"
        said.append(f"Games with {who} are not rated. To admit a guest, press Invite in Discord.")
    unscored = sum(s.done and not s.sheet.score for one in night.rounds for s in one.sittings)
    return said + [f"No score was entered for {count(unscored, 'table')}."] * bool(unscored)


def _has_forfeited(night: Night, team: int) -> bool:
    rounds = night.bracket.rounds if night.bracket else []
    matches = (slot.match for slots in rounds for slot in slots)
    return any(team == match.sides[side] for match in matches for side in match.forfeited)
