"""A game that is being looked back on, and who made each of its moves."""

from typing import NamedTuple

from euchre.conventions import Conventions
from euchre.files.accounts import Account
from euchre.scorebook.results import Event, Participant, Result, standing


class Subject(NamedTuple):
    account: Account
    players: tuple[Participant, ...]
    #: For each move of the game: whether a person chose it. Empty if that was not recorded.
    by_person: tuple[bool, ...] = ()
    #: By side: what the partners had agreed. Empty if neither side had.
    conventions: tuple[Conventions, ...] = ()

    @classmethod
    def of_file(cls, account: Account) -> "Subject":
        return cls(account, tuple(Participant(*seat) for seat in enumerate(account.names)))

    @classmethod
    def of_result(cls, result: Result) -> "Subject":
        names = tuple(player.name for player in result.participants[: result.game.rules.players])
        moves = (entry for entry in standing(result.log) if entry.event is Event.MOVE)
        by_person = tuple(entry.by == "person" for entry in moves)
        return cls(Account(result.game, names), result.participants, by_person)

    def occupant(self, seat: int, hand: int) -> int:
        """An index into `players`: the latest to have taken the seat by that hand."""
        return max(
            index
            for index, player in enumerate(self.players)
            if player.seat == seat and (player.first_hand <= hand or index == seat)
        )

    def names_in(self, hand: int) -> list[str]:
        seats = range(self.account.game.rules.players)
        return [self.players[self.occupant(seat, hand)].name for seat in seats]

    def author(self, seat: int, hand: int, move: int) -> int | None:
        """Who answers for a move of the game. None if a timer or a stand-in made it for them."""
        index = self.occupant(seat, hand)
        theirs = not self.by_person or self.by_person[move] or self.players[index].level
        return index if theirs else None
