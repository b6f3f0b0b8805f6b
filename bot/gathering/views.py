"""A gathering's standings, as data with no markup."""

from typing import NamedTuple


class Line(NamedTuple):
    #: None for someone who has yet to earn one.
    place: int | None
    #: A player or a team, or in a series a user.
    entrant: int
    #: As typed. A pair has one for each player, unless it goes by one name.
    names: tuple[str, ...]
    #: What it is ranked by, in words. Empty until there is a score.
    figure: str
    #: Such as "left".
    note: str = ""
    #: The rest of its record: a night's in words, and a league's by column.
    details: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return " & ".join(self.names)
