"""Changing a night's results after the fact: a corrected score, or a void game."""

from collections.abc import Collection
from dataclasses import replace

from bot.core.refusal import Refusal
from bot.features.nights.model import Night
from bot.gathering.event import Stage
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
    night: Night, number: int, index: int, points: tuple[int, ...], hand: int | None
) -> Night:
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
    # A finished night opens again, for as long as it takes to redraw its podium.
    return replace(night.with_sitting(index, sitting, number), closed=False)


def with_voids(night: Night, voided: Collection[int]) -> Night:
    for number, played in enumerate(night.rounds):
        for index, sitting in enumerate(played.sittings):
            if sitting.done and sitting.sheet.void != (sitting.table_id in voided):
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
