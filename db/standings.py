"""Reading a leaderboard."""

import math
from collections.abc import AsyncIterator, Iterable
from enum import StrEnum
from typing import NamedTuple

from db.boards import ALL_TIME, Board, find_board
from db.connection import Reader, Row
from db.people import ANONYMOUS
from euchre.scorebook.ladder import SETTLED_GAMES, SETTLED_PAIR_GAMES

PAGE = 10
LINES_AT_ONCE = 500
#: Partnerships grow with the square of the players, and nobody pages further than this.
PAIRS_LISTED = 1000
_GAMES = "won + lost + tied"
_WIN_RATE = f"1.0 * won / ({_GAMES})"
PARTNERSHIPS_OF_USER = """
    SELECT * FROM partnerships WHERE board_id = :board AND user_id = :user UNION ALL
    SELECT * FROM partnerships WHERE board_id = :board AND other_id = :user"""


class Order(StrEnum):
    RATING = "rating"
    WINS = "wins"
    WIN_RATE = "rate"
    LONERS = "loners"
    EUCHRES = "euchres"
    PAIR_WINS = "pairs"
    PAIR_WIN_RATE = "pair-rate"

    @property
    def of_pairs(self) -> bool:
        return self in (Order.PAIR_WINS, Order.PAIR_WIN_RATE)


class _Sorting(NamedTuple):
    #: Equal merit shares a rank.
    merit: str
    then: str = "mu DESC, user_id"
    admitted: str = _GAMES
    table: str = "standings"


_PAIR = "user_id, other_id"
_SORTINGS = {
    Order.RATING: _Sorting("rating"),
    Order.WINS: _Sorting("won", "lost, mu DESC, user_id"),
    Order.WIN_RATE: _Sorting(_WIN_RATE, "won DESC, user_id", f"{_GAMES} >= {SETTLED_GAMES}"),
    Order.LONERS: _Sorting("loners"),
    Order.EUCHRES: _Sorting("euchres"),
    Order.PAIR_WINS: _Sorting("won", f"lost, tied, {_PAIR}", "1", "partnerships"),
    Order.PAIR_WIN_RATE: _Sorting(
        _WIN_RATE,
        f"won DESC, {_PAIR}",
        # The first half lets SQLite use the partial index.
        f"{_GAMES} > 1 AND {_GAMES} >= {SETTLED_PAIR_GAMES}",
        "partnerships INDEXED BY partnerships_by_games",
    ),
}


class Line(NamedTuple):
    """A player, or a partnership, which has only a record."""

    #: None with too few games for this order.
    rank: int | None
    users: tuple[int, ...]
    names: tuple[str, ...]
    won: int
    lost: int
    tied: int
    rating: int = 0
    peak: int = 0
    streak: int = 0
    best_streak: int = 0
    loners: int = 0
    euchres: int = 0

    @property
    def games(self) -> int:
        return self.won + self.lost + self.tied


class Page(NamedTuple):
    lines: tuple[Line, ...] = ()
    #: The asker's line, or that of their best partnership.
    own: Line | None = None
    #: From 1.
    number: int = 1
    total: int = 0
    #: Ratings are being replayed.
    stale: bool = False

    @property
    def pages(self) -> int:
        return max(1, math.ceil(self.total / PAGE))


def name_sql(column: str) -> str:
    """The name under which someone last played, for a query with a `:guild` parameter."""
    return f"""(SELECT name FROM participants AS p WHERE p.user_id = {column}
        AND p.guild_id = :guild ORDER BY p.rated_at DESC, p.turn DESC LIMIT 1)"""


def shown_name(column: str) -> str:
    """For a moment during a chore, someone can have a standing and no games."""
    return f"coalesce({name_sql(column)}, '{ANONYMOUS}')"


async def name_of(db: Reader, guild_id: int, user_id: int) -> str | None:
    rows = await db.fetch(f"SELECT {name_sql(':user')}", {"guild": guild_id, "user": user_id})
    name: str | None = rows[0][0]
    return name


async def game_types(db: Reader, guild_id: int, user_id: int | None = None) -> list[str]:
    """Those with standings here: the one that the user last played, then the latest played."""
    rows = await db.fetch(
        f"""SELECT game_type FROM boards
            WHERE guild_id = :guild AND period = '{ALL_TIME}' AND NOT people_only
            AND EXISTS (SELECT 1 FROM standings WHERE board_id = id)
            ORDER BY game_type IS NOT (
                SELECT game_type FROM participants WHERE user_id = :user AND guild_id = :guild
                AND counted ORDER BY rated_at DESC, turn DESC LIMIT 1
            ), last_at DESC, last_turn DESC""",
        {"guild": guild_id, "user": user_id},
    )
    return [game_type for (game_type,) in rows]


async def page_of(
    db: Reader, board: Board, order: Order, number: int = 1, user_id: int | None = None
) -> Page:
    """A number past either end gives the page at that end."""
    found = await find_board(db, board)
    if found is None:
        return Page()
    ladder = _Ladder(db, board.guild_id, found["id"], order)
    page = Page(total=await ladder.count(), stale=bool(found["stale"]))
    number = min(max(number, 1), page.pages)
    lines = await ladder.lines((number - 1) * PAGE, PAGE)
    own = next((line for line in lines if line.users == (user_id,)), None)
    if own is None and user_id is not None:
        own = await ladder.line_of(user_id)
    return page._replace(lines=lines, own=own, number=number)


async def line_of(db: Reader, board: Board, user_id: int) -> tuple[Line | None, int]:
    """Where someone stands by rating, and among how many."""
    found = await find_board(db, board)
    if found is None:
        return None, 0
    ladder = _Ladder(db, board.guild_id, found["id"], Order.RATING)
    return await ladder.line_of(user_id), await ladder.count()


async def whole_board(db: Reader, board: Board) -> AsyncIterator[tuple[Line, ...]]:
    """By rating, a part at a time."""
    if found := await find_board(db, board):
        ladder = _Ladder(db, board.guild_id, found["id"], Order.RATING)
        for offset in range(0, await ladder.count(), LINES_AT_ONCE):
            yield await ladder.lines(offset, LINES_AT_ONCE)


class _Ladder:
    def __init__(self, db: Reader, guild_id: int, board_id: int, order: Order) -> None:
        self._db, self._where = db, {"guild": guild_id, "board": board_id}
        self._of_pairs, self._sorting = order.of_pairs, _SORTINGS[order]
        merit, then, admitted, table = self._sorting
        self._source = f"{table} WHERE board_id = :board AND {admitted}"
        self._order = f"ORDER BY {merit} DESC, {then}"

    async def _fetch(self, sql: str, **parameters: object) -> list[Row]:
        return await self._db.fetch(sql, self._where | parameters)

    async def count(self) -> int:
        listed = self._source
        if self._of_pairs:
            listed = f"(SELECT 1 FROM {listed} LIMIT {PAIRS_LISTED})"
        return int((await self._fetch(f"SELECT count(*) FROM {listed}"))[0][0])

    async def _rank(self, merit: float) -> int:
        better = f"SELECT count(*) FROM {self._source} AND {self._sorting.merit} > :merit"
        return int((await self._fetch(better, merit=merit))[0][0]) + 1

    async def _describe(self, keys: str, **parameters: object) -> list[Row]:
        """Whole rows, with names, for a query that gives their keys."""
        table, key = ("partnerships", _PAIR) if self._of_pairs else ("standings", "user_id")
        names = ", ".join(f"{shown_name(f't.{one}')} AS {one}_name" for one in key.split(", "))
        merit, _, admitted, _ = self._sorting
        return await self._fetch(
            f"""SELECT t.*, {names}, {merit} AS merit, {admitted} AS admitted
                FROM ({keys}) CROSS JOIN {table} AS t USING ({key})
                WHERE board_id = :board AND {_GAMES} {self._order}""",
            **parameters,
        )

    async def lines(self, offset: int, limit: int) -> tuple[Line, ...]:
        key = _PAIR if self._of_pairs else "user_id"
        rows = await self._describe(
            f"SELECT {key} FROM {self._source} {self._order} LIMIT :limit OFFSET :offset",
            limit=limit,
            offset=offset,
        )
        first = await self._rank(rows[0]["merit"]) if rows and offset else 1
        return tuple(self._ranked(rows, first, offset))

    def _ranked(self, rows: list[Row], rank: int, offset: int) -> Iterable[Line]:
        for index, row in enumerate(rows):
            if index and row["merit"] != rows[index - 1]["merit"]:
                rank = offset + index + 1
            yield self._line(row, rank)

    async def line_of(self, user_id: int) -> Line | None:
        keys = "SELECT :user AS user_id"
        if self._of_pairs:
            keys = f"""SELECT {_PAIR} FROM ({PARTNERSHIPS_OF_USER})
                WHERE {self._sorting.admitted} {self._order} LIMIT 1"""
        for row in await self._describe(keys, user=user_id):
            return self._line(row, await self._rank(row["merit"]) if row["admitted"] else None)
        return None

    def _line(self, row: Row, rank: int | None) -> Line:
        record = row["won"], row["lost"], row["tied"]
        if self._of_pairs:
            names = row["user_id_name"], row["other_id_name"]
            return Line(rank, (row["user_id"], row["other_id"]), names, *record)
        rest = (row[field] for field in Line._field_defaults)
        return Line(rank, (row["user_id"],), (row["user_id_name"],), *record, *rest)
