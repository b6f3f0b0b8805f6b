"""People who play the daily deal by its buttons, and a check on what the computers replied."""

import json
from pathlib import Path

from db.files import look_at
from euchre.deals import Deal
from euchre.hands import apply_move, start_hand
from euchre.moves import parse_move
from euchre.tournaments import daily
from tests.wire.players import Party, Tally
from tests.wire.world import World


class DailyParty(Party):
    """One person at a time. Whoever has seen their result makes way for a newcomer."""

    def __init__(self, world: World, guild: int, tally: Tally, number: int = 0) -> None:
        super().__init__(world, world.add_channel(guild), [700_000 + number], tally)
        #: How many have seen their result.
        self.finished = 0

    async def catch_up(self) -> None:
        """`/euchre daily` begins an attempt, resumes it, or shows its result."""
        (user,) = self.people
        self.channel.panels.clear()
        answer = await self.slash(user, "euchre daily")
        if answer and answer.buttons("daily-share:"):
            self.finished += 1
            self.people = [user + 1_000_000]
            await self.catch_up()


def daily_parties(world: World, count: int, tally: Tally, servers: int = 1) -> list[DailyParty]:
    """Each server has its own deals."""
    return [DailyParty(world, 800 + number % servers, tally, number) for number in range(count)]


def changed_replies(path: Path) -> int:
    """Positions in finished attempts at which a computer made more than one move."""
    replies: dict[tuple, set[str]] = {}
    with look_at(path) as connection:
        for day_id, deals, hands in connection.execute(
            """SELECT id, deals, hands FROM daily_days JOIN daily_attempts ON day_id = id
               WHERE hands NOT NULL"""
        ):
            for deal, (_, moves) in zip(json.loads(deals), json.loads(hands), strict=True):
                dealer, cards, kitty = deal
                hand = start_hand(daily.RULES, Deal(dealer, tuple(map(tuple, cards)), tuple(kitty)))
                for made, move in enumerate(moves):
                    if hand.board.turn != daily.SEAT:
                        replies.setdefault((day_id, dealer, *moves[:made]), set()).add(move)
                    hand = apply_move(hand, parse_move(move))
    return sum(len(moves) > 1 for moves in replies.values())
