"""Changing a night's results after the fact: a corrected score, or a void game."""

from collections.abc import Collection, Iterator

from bot.core.refusal import Refusal
from bot.features.nights.model import Night
from bot.features.nights.sittings import Sitting
from bot.gathering.games import Scored
from bot.gathering.model import Entrant, Stage
from bot.results import consequences
from euchre.tournaments.sheets import Sheet


def correctable(night: Night, number: int) -> dict[int, Sheet]:
    """By table. A duplicate round is corrected hand by hand, and only once it is no secret."""
    if not 0 <= number < len(night.rounds) or (night.secret and not night.rounds[number].complete):
        return {}
    return {
        index: sitting.sheet
        for index, sitting in enumerate(night.rounds[number].sittings)
        if sitting.done and (not night.secret or (sitting.sheet.lines and not sitting.sheet.void))
    }


def sheet_to_correct(night: Night, number: int, index: int) -> Sheet:
    sheet = correctable(night, number).get(index)
    if sheet is None:
        raise Refusal("That table has no score to correct yet.")
    return sheet


def correct(
    night: Night, number: int, index: int, points: tuple[int, ...], hand: int | None, game_id: int
) -> Night:
    """`game_id` is a spare one, in case the table has no game that can take the score."""
    sheet = sheet_to_correct(night, number, index).correct(points, hand)
    table_id = night.rounds[number].sittings[index].table_id
    if night.knockout:
        _require_met(night, sheet)
        if points[0] == points[1]:
            raise Refusal("A knockout game needs a winner. Nothing was changed.")
        sheet = sheet._replace(absent=())
    if sheet.void:
        # The organiser's score stands in place of the game, which stays void.
        sheet, table_id = Sheet(sheet.players, sheet.teams).correct(points), None
    night = night.with_sitting(index, number, entered_by=None, disputed_by=None)
    return night.with_sitting(index, number, sheet=sheet, table_id=table_id or game_id).reopened()


def _require_met(night: Night, sheet: Sheet) -> None:
    if night.bracket and night.bracket.round_of(sheet.teams) is None:
        raise Refusal("These two pairs no longer meet in the knockout.")


def require_met(night: Night, game_id: int) -> None:
    _require_met(night, place_of(night, game_id)[2].sheet)


def with_score(night: Night, game_id: int, score: tuple[int, ...]) -> Night:
    if night.secret:
        raise Refusal("A duplicate night is corrected hand by hand, in /night manage.")
    number, index, _ = place_of(night, game_id)
    return correct(night, number, index, score, None, game_id)


def finished(night: Night) -> Iterator[tuple[int, int, Sitting]]:
    """Each with its round, and its place there."""
    for number, played in enumerate(night.rounds):
        yield from ((number, index, s) for index, s in enumerate(played.sittings) if s.done)


def place_of(night: Night, game_id: int) -> tuple[int, int, Sitting]:
    return next(found for found in finished(night) if found[2].table_id == game_id)


def scores(night: Night) -> dict[int, Scored]:
    return {s.table_id: _scored(night, n, s) for n, _, s in finished(night) if s.table_id}


def _scored(night: Night, number: int, sitting: Sitting) -> Scored:
    sheet, minutes = sitting.sheet, night.rounds[number].minutes
    seats = enumerate(sheet.players if night.in_person else ())
    loners = tuple(seat for seat, player in seats for one in sheet.loners if one == player)
    by_player = sitting.entered_by is not None
    return Scored(sheet.score, sheet.corrected, sheet.void, loners, minutes, by_player)


def players_of(night: Night, game_id: int) -> list[Entrant | None]:
    return night.entrants_at(place_of(night, game_id)[2].sheet.players)


def with_voids(night: Night, voided: Collection[int]) -> Night:
    for number, index, sitting in finished(night):
        if sitting.sheet.void != (sitting.table_id in voided):
            sheet = sitting.sheet._replace(void=not sitting.sheet.void)
            night = night.with_sitting(index, number, sheet=sheet)
    return night


def changes(before: Night, after: Night) -> list[str]:
    old, new = before.bracket, after.bracket
    if old is None or new is None:
        places = ({row.entrant: row.place for row in n.standings()} for n in (before, after))
        return consequences.moves(next(places), next(places), after.name_of)
    said = consequences.bracket_changes(old, new, after.name_of)
    if {match.sides for match in new.playable} - {match.sides for match in old.playable}:
        over = "The night is over, so its organiser would have to enter the missing score."
        said.append(over if after.stage is Stage.OVER else "The match is played in the next round.")
    return said
