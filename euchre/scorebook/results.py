"""How a game ended and for whom: everything that ratings and statistics derive from."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from euchre.ai.levels import Level
from euchre.game import Game

#: What a game can belong to. Each is also the name of its command.
NIGHT, LEAGUE, DAILY = "night", "league", "daily"


class GameOwner(NamedTuple):
    """The night, league or daily deal that a finished game belonged to."""

    kind: str
    id: int


class Ending(StrEnum):
    PLAYED = "played"
    CONCEDED = "conceded"
    #: By agreement, by a moderator, or before a hand was scored. It counts for nobody.
    CALLED_OFF = "called off"
    #: Everyone left, or the table stood idle. It counts only against those who left.
    ABANDONED = "abandoned"


class Event(StrEnum):
    DEAL = "deal"
    MOVE = "move"
    TAKE_BACK = "take back"
    HINT = "hint"
    #: The seat changed hands. `text` is "left", "away", "back" or "taken".
    SEAT = "seat"
    #: From the next deal, the seat keeps the conventions in `text`.
    AGREE = "agree"
    #: With real cards, the seat made a lone march. Such a game logs nothing else.
    LONER = "loner"


class Entry(NamedTuple):
    """One line of a game's log. It names seats, never people, so it needs no anonymising."""

    event: Event
    seat: int | None = None
    #: A move as records write it, or a deal as a record's JSON.
    text: str = ""
    #: Who made a move: "person", "timer", "auto" (a last card), or a computer's level.
    by: str = ""
    #: Seconds since the epoch.
    at: float = 0.0


@dataclass(frozen=True, slots=True)
class Participant:
    """One person's, or one computer's, stay in a seat. A seat may have several in turn."""

    seat: int
    name: str
    #: None for a computer.
    user_id: int | None = None
    #: None for a person.
    level: Level | None = None
    #: Indexes into the game's hands. `last_hand` is None for whoever stayed to the end.
    first_hand: int = 0
    last_hand: int | None = None
    #: Left once a hand had been scored: a loss, whatever their side did.
    left: bool = False
    #: Took a hint, or a computer made over a quarter of their moves: only a loss counts.
    helped: bool = False
    #: Their data was deleted, and the id is a stand-in's.
    erased: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    game: Game
    ending: Ending
    #: By side, 0 for the winner; level sides share a rank. None if no side won or lost.
    ranks: tuple[int, ...] | None
    #: Each seat's first occupant, in seat order, then those who took a seat over.
    participants: tuple[Participant, ...]
    #: False for practice, for games to fewer than 5, and for games that count for nobody.
    rated: bool
    #: Someone took over a computer's seat, so the game can lower ratings but not raise them.
    no_gain: bool = False
    practice: bool = False
    log: tuple[Entry, ...] = ()
    #: With real cards, a time limit, which ends the game in place of the rules' target.
    minutes: int = 0

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats in first place, which two of three sides can share. Empty if all are level.

        Whoever left and sat in again has lost, whatever their side did.
        """
        rules, ranks = self.game.rules, self.ranks or ()
        lost = {p.seat for p in self.participants if p.left and p.last_hand is None}
        first = (seat for seat in range(rules.players) if not ranks[rules.side(seat)])
        return tuple(seat for seat in first if seat not in lost) if any(ranks) else ()


class RatingChange(NamedTuple):
    """In the points that the leaderboard shows."""

    user_id: int
    before: int
    after: int


def rank_sides(game: Game, conceded_by: int | None = None) -> tuple[int, ...]:
    """The winner first, a side that conceded last, and the rest by score."""
    merit = [(s != conceded_by, s == game.winner, points) for s, points in enumerate(game.score)]
    return tuple(sum(other > own for other in merit) for own in merit)


def standing(log: Iterable[Entry]) -> list[Entry]:
    """The deals and moves that have not been taken back."""
    entries: list[Entry] = []
    for entry in log:
        if entry.event is Event.MOVE or entry.event is Event.DEAL:
            entries.append(entry)
        elif entry.event is Event.TAKE_BACK:
            del entries[int(entry.text) :]
    return entries
