"""What differs between the game types and between the table sizes, as data."""

from dataclasses import dataclass

from euchre.cards import DOUBLE_DECK


@dataclass(frozen=True, slots=True)
class Bid:
    name: str
    label: str
    tricks: int
    #: Points when made, or None for one a trick taken.
    made: int | None
    #: Points lost when set.
    set: int
    alone: bool = False


@dataclass(frozen=True, slots=True)
class Auction:
    #: From low to high. The last ends the auction.
    bids: tuple[Bid, ...]
    #: Each player speaks once and the dealer may be stuck. Otherwise it goes round and round.
    once_round: bool
    #: When both sides reach the target, bidders who made their bid win.
    bidders_go_out: bool

    def find(self, name: str) -> Bid:
        return next(bid for bid in self.bids if bid.name == name)


@dataclass(frozen=True, slots=True)
class GameType:
    title: str
    hand_size: int
    target: int
    #: None where an up-card and two rounds of calls make trump.
    auction: Auction | None = None


def _bid_euchre(title: str, tricks: int, target: int) -> GameType:
    bids = (
        *(Bid(str(n), str(n), n, made=None, set=n) for n in range(3, tricks + 1)),
        Bid("moon", "Moon", tricks, made=2 * tricks, set=2 * tricks, alone=True),
    )
    return GameType(title, tricks, target, Auction(bids, once_round=True, bidders_go_out=True))


GAME_TYPES = {
    "euchre": GameType("Euchre", hand_size=5, target=10),
    "bid": _bid_euchre("Bid Euchre", tricks=6, target=32),
    "pepper": GameType(
        "Pepper",
        hand_size=6,
        target=30,
        auction=Auction(
            bids=(
                *(Bid(str(n), str(n), n, made=None, set=6) for n in range(1, 6)),
                Bid("6", "Little pepper", 6, made=None, set=6),
                Bid("big", "Big pepper", 6, made=12, set=12),
            ),
            once_round=False,
            bidders_go_out=False,
        ),
    ),
}
#: By game and deck, where the deck changes the hands, the bids or the target.
_BY_DECK = {("bid", DOUBLE_DECK): _bid_euchre("Double-deck Bid Euchre", tricks=12, target=50)}
BID_NAMES = frozenset(
    bid.name
    for form in (*GAME_TYPES.values(), *_BY_DECK.values())
    if form.auction
    for bid in form.auction.bids
)


def game_type(game: str, deck: int) -> GameType:
    return _BY_DECK.get((game, deck)) or GAME_TYPES[game]


@dataclass(frozen=True, slots=True)
class TableSize:
    sides: int
    deck: int
    march: int
    #: None where nobody has a partner to leave out.
    lone_march: int | None


TABLE_SIZES = {
    2: TableSize(sides=2, deck=24, march=2, lone_march=None),
    3: TableSize(sides=3, deck=24, march=3, lone_march=None),
    4: TableSize(sides=2, deck=24, march=2, lone_march=4),
    6: TableSize(sides=2, deck=32, march=2, lone_march=5),
}
