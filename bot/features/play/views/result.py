"""How a game ended. It reads the same from its table and, later, from the stored game."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.wording import Line, Piece, Typed, series
from bot.features.play.rematches import why_no_rematch
from bot.tables.projection import Closing, Projection, once
from bot.tables.setup import Happening, computer_name
from bot.text.words import SIDE_NAMES
from db.results import StoredGame
from euchre.scorebook.results import DAILY, Ending, Participant
from euchre.scorecard import Scorecard

_FOR_NOBODY = "It counts for nobody."


class Ended(NamedTuple):
    headline: Line
    #: Sides. The daily deal has none: it is played against other people's scores.
    winners: tuple[int, ...]
    #: The viewer did.
    won: bool
    #: By seat.
    names: tuple[str, ...]
    score: tuple[int, ...]
    #: Its last hand decided it, and is worth telling. Otherwise `how` says why it stopped.
    played_out: bool
    how: Line
    #: What it counts for, besides `ratings`: each name, before and after.
    stakes: Line
    ratings: list[tuple[str, int, int]]
    where_next: str
    has_rematch: bool


def _stakes(game: Scorecard, closing: Closing, stays: Sequence[Participant], rated: bool) -> Line:
    if closing.ending is Ending.CALLED_OFF:
        return (_FOR_NOBODY,)
    if not rated:
        return ("Unrated.",)
    said: list[str | Piece] = []
    for place, p in enumerate(stays):
        if p.left:
            said += " ", Typed(p.name), " left, which is a loss."
        elif p.helped and closing.ranks and closing.ranks[game.rules.side(p.seat)] == 0:
            why = "sat in" if place >= game.rules.players else "had a hint or a computer's help"
            said += " ", Typed(p.name), f" {why}, so the win is unrated."
    return tuple(said[1:])


def _ended(
    game: Scorecard,
    closing: Closing,
    stays: Sequence[Participant],
    owner_kind: str | None,
    viewer_id: int | None,
    rated: bool,
) -> Ended:
    rules, daily = game.rules, owner_kind == DAILY
    # A computer finished the game for whoever left, unless nobody finished it.
    last = {p.seat: p for p in stays if not closing.ranks} | {
        p.seat: p for p in stays if p.last_hand is None
    }
    names = tuple(last[s].name if s in last else computer_name(s) for s in range(rules.players))
    own = next((s for s, p in last.items() if viewer_id and p.user_id == viewer_id), None)

    def named(seats: Sequence[int]) -> Line:
        return series(["You"] * (own in seats) + [Typed(names[s]) for s in seats if s != own])

    ranks, seats = closing.ranks or (), () if daily else closing.winners
    first = tuple(side for side, rank in enumerate(ranks) if not rank and any(ranks) and not daily)
    if not first:
        headline: Line = (
            "Table closed" if not ranks else "All hands played" if daily else "It's a tie",
        )
    elif first[1:] and seats[1:]:
        headline = *named(seats), " share first place"
    else:
        verb = " win" if seats[1:] or own in seats else " wins"
        headline = *(named(seats) or (SIDE_NAMES[first[0]],)), verb
    how: Line = (closing.note,) if closing.note else ()
    gave_up = [s for s, p in last.items() if rules.side(s) == closing.conceded_by and not p.level]
    if gave_up:
        how = *named(sorted(gave_up)), " conceded."
    name_of = {p.user_id: p.name for p in stays}
    return Ended(
        headline,
        first,
        own in seats,
        names,
        game.score if game.boards else (),
        closing.ending is Ending.PLAYED,
        how,
        _stakes(game, closing, stays, rated) if game.boards and not daily else (),
        [(name_of[who], old, new) for who, old, new in closing.rating_changes if who in name_of],
        f"The standings are in the {owner_kind}'s channel." if owner_kind and not daily else "",
        not why_no_rematch(owner_kind, bool(game.boards), stays, viewer_id),
    )


@once
def ended(table: Projection) -> Ended:
    assert table.closing is not None
    kind, viewer_id = table.owner.kind if table.owner else None, table.viewer_id
    told = _ended(table.game, table.closing, table.participants, kind, viewer_id, table.is_rated)
    for notice in table.notices:
        if notice.what is Happening.ENDED and (who := notice.person):
            return told._replace(
                how=("You" if who.id == viewer_id else Typed(who.name), " ended the game.")
            )
    return told


def stored_end(stored: StoredGame, viewer_id: int) -> Ended:
    result, kind = stored.result, stored.owner.kind if stored.owner else None
    ranks, game = result.ranks, result.game.scorecard()
    gave_up = ranks.index(max(ranks)) if ranks and result.ending is Ending.CONCEDED else None
    changes = () if stored.voided else stored.rating_changes
    closing = Closing(result.ending, "", gave_up, ranks, changes, result.winners)
    told = _ended(game, closing, result.participants, kind, viewer_id, result.rated)
    if stored.first_score:
        told = told._replace(
            score=stored.score, played_out=False, how=("The score was corrected.",)
        )
    return told._replace(stakes=(_FOR_NOBODY,)) if stored.voided else told
