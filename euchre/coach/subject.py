"""A game that is being looked back on, and who made each of its moves."""

from typing import NamedTuple

from euchre.conventions import Conventions, from_written
from euchre.files.accounts import Account
from euchre.scorebook.results import Entry, Event, Participant, Result, standing


def _agreements(log: tuple[Entry, ...]) -> tuple[dict[int | None, Conventions], ...]:
    agreed: dict[int | None, Conventions] = {}
    at_deal = {}
    for entry in log:
        if entry.event is Event.AGREE:
            agreed = agreed | {entry.seat: from_written(entry.text)}
        elif entry.event is Event.DEAL:
            at_deal[entry] = agreed
    return tuple(at_deal[entry] for entry in standing(log) if entry.event is Event.DEAL)


class Subject(NamedTuple):
    account: Account
    players: tuple[Participant, ...]
    #: For each move of the game: whether a person chose it. Empty if that was not recorded.
    by_person: tuple[bool, ...] = ()
    #: For each hand, by seat: what it had agreed with its partner. Empty if that was not recorded.
    conventions: tuple[dict[int | None, Conventions], ...] = ()

    @classmethod
    def of_file(cls, account: Account) -> "Subject":
        return cls(account, tuple(Participant(*seat) for seat in enumerate(account.names)))

    @classmethod
    def of_result(cls, result: Result) -> "Subject":
        names = tuple(player.name for player in result.participants[: result.game.rules.players])
        moves = (entry for entry in standing(result.log) if entry.event is Event.MOVE)
        by_person = tuple(entry.by == "person" for entry in moves)
        account = Account(result.game, names)
        return cls(account, result.participants, by_person, _agreements(result.log))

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
