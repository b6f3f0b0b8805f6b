"""Spreads opponents and computer partners evenly, by swapping seats within a round."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import TypeAlias

#: Players by seat, so partners are two apart. None is a spare seat.
Seats: TypeAlias = tuple[int | None, ...]
_Table: TypeAlias = tuple[int, ...]

# What each earlier meeting adds to the price of another. A repeated partner outweighs the rest.
PARTNER, SPARE_PARTNER, OPPONENT, SPARE_OPPONENT = 1_000_000, 2_000, 10, 2
#: Flat prices, for two spare seats at one table.
SPARES_OPPOSED, SPARES_PARTNERED = 60, 200_000
#: Swaps that are a little worse are taken too, to get out of dead ends.
JITTER = 6
STEPS_PER_TABLE, QUICK_STEPS_PER_TABLE, MOST_STEPS = 150, 6, 4_000


class Mixer:
    """Holds the price of seating any two players together, given every table so far."""

    def __init__(self, players: Sequence[int], earlier: Iterable[Seats]) -> None:
        self._players = [*players, None]
        self._spare = spare = len(players)
        self._index = {player: index for index, player in enumerate(self._players)}
        # One more index, which nothing reads, stands for everyone who has gone home.
        size = spare + 2
        self._with = [[0] * size for _ in range(size)]
        self._against = [[0] * size for _ in range(size)]
        self._with[spare][spare] = SPARES_PARTNERED
        self._against[spare][spare] = SPARES_OPPOSED
        for seats in earlier:
            self._count(self._table(seats), 1)

    def _table(self, seats: Seats) -> _Table:
        return tuple(self._index.get(player, self._spare + 1) for player in seats)

    def _count(self, table: _Table, times: int) -> None:
        a, b, c, d = table
        spare = self._spare
        for prices, links, usual, with_spare in (
            (self._with, ((a, c), (b, d)), PARTNER, SPARE_PARTNER),
            (self._against, ((a, b), (b, c), (c, d), (d, a)), OPPONENT, SPARE_OPPONENT),
        ):
            for x, y in links:
                if x != y:
                    step = with_spare if x == spare or y == spare else usual
                    prices[x][y] = prices[y][x] = prices[x][y] + times * step

    def _price(self, table: _Table) -> int:
        a, b, c, d = table
        north, south = self._against[a], self._against[c]
        return self._with[a][c] + self._with[b][d] + north[b] + north[d] + south[b] + south[d]

    def price(self, tables: Iterable[Seats]) -> int:
        return sum(self._price(self._table(seats)) for seats in tables)

    def add(self, tables: Iterable[Seats]) -> int:
        """Count a round as played, and return its price."""
        total = 0
        for table in map(self._table, tables):
            total += self._price(table)
            self._count(table, 1)
        return total

    def mix(
        self, rounds: Sequence[Sequence[Seats]], source: Random, quick: bool
    ) -> list[list[Seats]]:
        """Improve rounds that have been added. No swap makes a partner repeat sooner."""
        plan = [list(map(self._table, tables)) for tables in rounds]
        spots = [(tables, at) for tables in plan for at in range(len(tables))]
        keep_partners = any(max(row[: self._spare]) > PARTNER for row in self._with[: self._spare])
        each = QUICK_STEPS_PER_TABLE if quick else STEPS_PER_TABLE
        steps = min(each * len(spots), MOST_STEPS) if len(plan[0]) > 1 else 0
        while steps > 0 and (strained := self._strained(spots)):
            for tables, at in source.choices(strained, k=max(len(strained), 40)):
                other = (at + source.randrange(1, len(tables))) % len(tables)
                self._swap(tables, at, other, keep_partners, source)
                steps -= 1
        return [[tuple(self._players[i] for i in table) for table in tables] for tables in plan]

    def _strained(self, spots: list[tuple[list[_Table], int]]) -> list[tuple[list[_Table], int]]:
        """The tables with a meeting that has happened twice more than some other has."""
        spare, against = self._spare, self._against
        rarest = min(against[x][y] for x, y in combinations(range(spare), 2))
        beside = self._with[spare]
        luckiest = min(beside[:spare])

        def is_strained(table: _Table) -> bool:
            for x, y, partner in zip(
                table, table[1:] + table[:1], table[2:] + table[:2], strict=True
            ):
                if x == spare:
                    if spare in (y, partner) or beside[partner] > luckiest + SPARE_PARTNER:
                        return True
                elif y != spare and against[x][y] > rarest + OPPONENT:
                    return True
            return False

        return [(tables, at) for tables, at in spots if is_strained(tables[at])]

    def _swap(
        self, tables: list[_Table], one: int, other: int, keep_partners: bool, source: Random
    ) -> None:
        self._count(tables[one], -1)
        self._count(tables[other], -1)
        price, draw = self._price, source.random
        tables[one], tables[other] = min(
            _reseatings(tables[one], tables[other], keep_partners),
            key=lambda way: price(way[0]) + price(way[1]) + JITTER * draw(),
        )
        self._count(tables[one], 1)
        self._count(tables[other], 1)


def _reseatings(one: _Table, other: _Table, keep_partners: bool) -> Iterator[tuple[_Table, _Table]]:
    (a, b, c, d), (e, f, g, h) = one, other
    yield one, other
    yield (a, e, c, g), (b, f, d, h)
    yield (a, f, c, h), (e, b, g, d)
    if not keep_partners:
        yield (a, c, b, d), other
        yield (a, b, d, c), other
        for w, x, y, z in (one, (b, c, d, a), (c, d, a, b), (d, a, b, c)):
            yield (e, x, y, z), (w, f, g, h)
            yield (f, x, y, z), (e, w, g, h)
            yield (g, x, y, z), (e, f, w, h)
            yield (h, x, y, z), (e, f, g, w)
