"""Typed scores: who may enter, change and dispute one, and which are questioned.

A table is named by the id that its game was given when it was seated. So it can only ever have one
game, and a score that arrives late cannot land on other players. Every form and button says what
score was on show, and replaces no other without asking.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.features.nights.model import Night
from bot.features.nights.rules import corrections
from bot.features.nights.sittings import Sitting
from bot.gathering.model import Stage
from bot.text.words import count, score_words
from euchre.scorebook.in_person import doubt_about_score
from euchre.tournaments.sheets import MOST_POINTS

LONE_MARCH, MOST_LONERS = 4, 9


class Asker(NamedTuple):
    """Whoever gives a command, as a front end knows them."""

    id: int
    name: str
    #: They may run this night.
    organiser: bool = False


class Entry(NamedTuple):
    game_id: int
    #: By side. Seats 0 and 2 are side 0.
    score: tuple[int, ...]
    #: Lone marches, by seat.
    loners: tuple[int, ...] = (0, 0, 0, 0)

    @property
    def figures(self) -> str:
        return ",".join(map(str, (*self.score, *self.loners)))

    @property
    def packed(self) -> str:
        return f"{self.game_id},{self.figures}"

    @classmethod
    def unpacked(cls, packed: str) -> "Entry":
        game_id, *numbers = whole_numbers(*packed.split(","))
        return cls(game_id, tuple(numbers[:2]), tuple(numbers[2:]))


def whole_numbers(*typed: str) -> tuple[int, ...]:
    if not all(one.isdecimal() and len(one) < 16 for one in typed):
        raise Refusal("Both sides need their points, and all must be whole numbers.")
    return tuple(map(int, typed))


class Questioned(Refusal):
    """Nothing was saved. The same entry is taken if it is sent again as `sure`."""


class AlreadyEntered(Refusal):
    """With another score, which this player can dispute but not change."""


def find(night: Night, game_id: int) -> tuple[int, int, Sitting]:
    """Its round, and its place there."""
    for number, played in enumerate(night.rounds if night.in_person else ()):
        for index, sitting in enumerate(played.sittings):
            if sitting.table_id == game_id:
                return number, index, sitting
    raise Refusal("That table has since been seated again. Look up your table once more.")


def entry_at(sitting: Sitting) -> Entry | None:
    sheet = sitting.sheet
    loners = tuple(0 if player is None else sheet.loners.count(player) for player in sheet.players)
    return Entry(sitting.table_id or 0, sheet.score or (), loners) if sheet.counts else None


def side_of(sitting: Sitting, player: int | None) -> int | None:
    players = sitting.sheet.players
    return players.index(player) % 2 if player is not None and player in players else None


def may_enter(night: Night, number: int, sitting: Sitting, by: Asker) -> bool:
    """Anyone at the table enters its score. Their side can change it until the next round, and
    in a dispute until the end, unless a bracket has moved on."""
    side = side_of(sitting, night.player(by.id))
    if by.organiser or side is None or night.stage is not Stage.PLAYING:
        return by.organiser
    latest = number == len(night.rounds) - 1
    if sitting.sheet.score is None:
        return latest or not night.knockout
    open_ = latest or (sitting.disputed and not night.knockout)
    return open_ and sitting.sheet.counts and side == side_of(sitting, sitting.entered_by)


def may_dispute(night: Night, sitting: Sitting, by: Asker) -> bool:
    side = side_of(sitting, night.player(by.id))
    open_ = night.stage is Stage.PLAYING and sitting.sheet.counts and not sitting.disputed
    return open_ and side not in (None, side_of(sitting, sitting.entered_by))


def may_accept(night: Night, sitting: Sitting, by: Asker) -> bool:
    own = side_of(sitting, night.player(by.id)) == side_of(sitting, sitting.disputed_by)
    return sitting.disputed and (own or by.organiser)


def doubt(night: Night, number: int, entry: Entry) -> str | None:
    """Why the round could not have ended so."""
    for side, points in enumerate(entry.score):
        if LONE_MARCH * (made := sum(entry.loners[side::2])) > points:
            return f"{count(made, 'loner')} would be {LONE_MARCH * made} points, not {points}."
    minutes = night.rounds[number].minutes if night.timed else 0
    if minutes and not any(entry.score):
        return "No hand ends 0–0."
    return doubt_about_score(night.rules, entry.score, minutes)


def enter(
    night: Night,
    entry: Entry,
    by: Asker,
    *,
    sure: bool,
    seen: str = "",
    effects: Sequence[str] = (),
) -> Night:
    """`seen` is the figures that they mean to replace, and `effects` are to be warned of."""
    number, index, sitting = find(night, entry.game_id)
    sheet, player, old = sitting.sheet, night.player(by.id), entry_at(sitting)
    if not by.organiser and side_of(sitting, player) is None:
        raise Refusal(f"Only the four at table {index + 1}, or the organiser, can enter its score.")
    if old and not night.loners:
        entry = entry._replace(loners=old.loners)
    _require_a_score(night, entry)
    unseen = old is not None and old.figures != seen
    if entry == old:
        agrees = may_accept(night, sitting, by) and not unseen
        return accept(night, entry, by) if agrees else night
    if not may_enter(night, number, sitting, by):
        if old and may_dispute(night, sitting, by):
            raise AlreadyEntered(*_standing(night, sitting), ". If that is wrong, dispute it.")
        raise Refusal("Only the organiser can change that table's score now.")
    doubts = " ".join(filter(None, (doubt(night, number, entry), *effects)))
    if unseen:
        raise Questioned(*_standing(night, sitting), f", and this replaces it. {doubts}".rstrip())
    if doubts and not sure:
        raise Questioned(doubts)
    seats = zip(sheet.players, entry.loners, strict=True)
    loners = tuple(one for one, made in seats if one is not None for _ in range(made))
    if sheet.void:
        raise Refusal("That game is void. Restore it with /euchre-admin void, and then correct it.")
    if by.organiser and old and entry.score != old.score:
        night = corrections.correct(night, number, index, entry.score, None, entry.game_id)
    sheet = night.rounds[number].sittings[index].sheet._replace(score=entry.score, loners=loners)
    whose = None if by.organiser else player
    return night.with_sitting(
        index, number, sheet=sheet, done=True, entered_by=whose, disputed_by=None
    ).reopened()


def _require_a_score(night: Night, entry: Entry) -> None:
    if len(entry.score) != 2 or not all(0 <= points <= MOST_POINTS for points in entry.score):
        raise Refusal(f"A side's points must be a whole number from 0 to {MOST_POINTS}.")
    if len(entry.loners) != 4 or not all(0 <= made <= MOST_LONERS for made in entry.loners):
        raise Refusal(f"A player's loners must be a whole number from 0 to {MOST_LONERS}.")
    if night.knockout and entry.score[0] == entry.score[1]:
        raise Refusal("A knockout game needs a winner. Play another hand.")


def _standing(night: Night, sitting: Sitting) -> tuple[str | Typed, ...]:
    (who,) = night.entrants_at((sitting.entered_by,))
    entered = f" has already entered {score_words(sitting.sheet.score or ())}"
    loners = f" with {count(made, 'loner')}" if (made := len(sitting.sheet.loners)) else ""
    return Typed(who.name) if who else "The organiser", entered + loners


def _as_seen(night: Night, seen: Entry) -> tuple[int, int, Sitting]:
    found = find(night, seen.game_id)
    if entry_at(found[2]) != seen:
        raise Refusal("That score has since been changed. Look at it again.")
    return found


def dispute(night: Night, seen: Entry, by: Asker) -> Night:
    """The score stands meanwhile, but the night cannot finish."""
    number, index, sitting = _as_seen(night, seen)
    if sitting.disputed:
        return night
    if night.stage is not Stage.PLAYING:
        raise Refusal("The night is over. Ask the organiser, who can still correct it.")
    if not may_dispute(night, sitting, by):
        raise Refusal(f"Only the other side at table {index + 1} can dispute that score.")
    return night.with_sitting(index, number, disputed_by=night.player(by.id))


def accept(night: Night, seen: Entry, by: Asker) -> Night:
    """A disputed score was right after all. The organiser's word makes it the organiser's."""
    number, index, sitting = _as_seen(night, seen)
    if not sitting.disputed:
        return night
    if not may_accept(night, sitting, by):
        raise Refusal("Only the side that disputed it, or the organiser, can let it stand.")
    whose = None if by.organiser else sitting.entered_by
    return night.with_sitting(index, number, disputed_by=None, entered_by=whose)
