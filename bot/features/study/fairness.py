"""Analysis must help nobody in a game that counts, and give no sealed deal away."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.core.refusal import Refusal
from bot.tables.manager import TableManager
from bot.tables.setup import Status
from db import study as stored
from db.connection import Reader
from euchre.cards import Card
from euchre.deals import Deal
from euchre.files.records import from_record
from euchre.views import View

NOT_NOW = "Hands are not analysed while you are in {}, in any server. Ask when it is over."


def _could_be_from(view: View, deal: Deal) -> bool:
    """With one card changed too, since that would disguise nothing."""
    board = view.board
    plays = [*(play for trick in board.tricks for play in trick.plays), *board.trick]
    played = (card for seat, card in plays if seat == view.seat)
    known = Counter([*view.cards, *view.discards, *played])
    up_card: Card | None = deal.kitty[0] if board.up_card and deal.kitty else None
    leeway = int(up_card == board.up_card)
    return any((Counter(dealt) - known).total() <= leeway for dealt in deal.cards)


@dataclass(eq=False)
class Fairness:
    db: Reader
    tables: TableManager
    is_in_a_night: Callable[[int], bool]

    async def require_free(self, user_id: int) -> None:
        if self.is_in_a_night(user_id):
            raise Refusal(NOT_NOW.format("a night"))
        for table in await self.tables.naming(user_id):
            # Someone who has just left may come back to the same cards.
            seats = table.seat_of(user_id), table.seat_kept_for(user_id)
            if table.status is not Status.PLAYING or seats == (None, None):
                continue
            if table.is_daily:
                raise Refusal(NOT_NOW.format("an unfinished daily deal"))
            if table.is_rated or table.owner:
                what = f"a {table.owner.kind}'s game" if table.owner else "a rated game"
                raise Refusal(NOT_NOW.format(what))

    async def require_unsealed(self, user_id: int, view: View) -> None:
        """Only deals that they have played are compared, so a refusal tells them nothing new."""
        games = [*map(from_record, await stored.sealed_records(self.db, user_id))]
        games += [table.game for table in await self.tables.naming(user_id) if table.policy.sealed]
        deals: Iterable[Deal] = (hand.deal for game in games for hand in game.hands)
        if any(_could_be_from(view, deal) for deal in deals):
            raise Refusal(
                "That looks like a hand from a daily deal or a duplicate night that others may "
                "still play. Share it when that has closed."
            )
