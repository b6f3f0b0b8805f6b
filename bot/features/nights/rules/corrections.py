"""Changing a night's results after the fact: a corrected score, or a void game."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from bot.core.refusal import Refusal
from bot.features.nights.model import Night, Sitting
from bot.gathering.games import participants
from bot.gathering.model import Stage
from bot.results import consequences
from euchre.scorebook.in_person import typed_result
from euchre.scorebook.results import Result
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
    sitting = replace(night.rounds[number].sittings[index], sheet=sheet)
    if night.knockout:
        if points[0] == points[1]:
            raise Refusal("A knockout game needs a winner. Nothing was changed.")
        sitting = replace(sitting, sheet=sheet._replace(absent=()))
    if sheet.void:
        # The organiser's score stands in place of the game, which stays void.
        entered = Sheet(sheet.players, sheet.teams).correct(points)
        sitting = replace(sitting, sheet=entered, table_id=None)
    sitting = replace(sitting, table_id=sitting.table_id or game_id)
    # A finished night opens again, for as long as it takes to redraw its podium.
    return replace(night.with_sitting(index, sitting, number), closed=False)


def finished(night: Night) -> Iterator[tuple[int, int, Sitting]]:
    """Each with its round, and its place there."""
    for number, played in enumerate(night.rounds):
        yield from ((number, index, s) for index, s in enumerate(played.sittings) if s.done)


def place_of(night: Night, game_id: int) -> tuple[int, int, Sitting]:
    return next(found for found in finished(night) if found[2].table_id == game_id)


def typed(night: Night, sheet: Sheet) -> Result:
    assert sheet.score is not None
    seated = [None if player is None else night.entrants[player] for player in sheet.players]
    return typed_result(night.rules, participants(seated), sheet.score)


def with_voids(night: Night, voided: Collection[int]) -> Night:
    for number, index, sitting in finished(night):
        if sitting.sheet.void != (sitting.table_id in voided):
            sheet = sitting.sheet._replace(void=not sitting.sheet.void)
            night = night.with_sitting(index, replace(sitting, sheet=sheet), number)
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
