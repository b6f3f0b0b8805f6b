"""A game that a file has more than once: in each player's own row, or on a summary sheet."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from bot.features.importing.reading.headings import THEM
from bot.features.importing.reading.model import PastGame, Reading, Table
from bot.features.importing.reading.scores import Entry

_PLAYOFF = re.compile("play.?off|final|semi|tourn|champ|knock|cup", re.IGNORECASE)
_SAME = {"yes": "The same game", "no": "Separate games"}


def _sides(game: PastGame) -> list[frozenset[str]]:
    count = len(game.score)
    return [frozenset(p.who for p in game.players if p.seat % count == s) for s in range(count)]


def _fixture(game: PastGame) -> object:
    return game.day, frozenset(_sides(game))


def _result(game: PastGame) -> object:
    return game.day, frozenset(zip(_sides(game), game.score, strict=True))


def once_a_table(
    table: Table, found: Sequence[tuple[Entry, PastGame]], reading: Reading
) -> list[PastGame]:
    alike: dict[object, list[tuple[Entry, PastGame]]] = defaultdict(list)
    fixtures: dict[object, list[tuple[Entry, PastGame]]] = defaultdict(list)
    for entry, game in found:
        alike[entry.line.round, _result(game)].append((entry, game))
        fixtures[entry.line.round, _fixture(game)].append((entry, game))

    def by_both_sides(rows: Sequence[tuple[Entry, PastGame]]) -> bool:
        firsts = {entry.first for entry, _ in rows}
        return len(firsts) > 1 and all(side & firsts for side in _sides(rows[0][1]))

    repeated = [rows for rows in alike.values() if len({entry.line for entry, _ in rows}) > 1]
    own_rows = any(column.label == THEM for column in table.columns)
    # Both sides may fill in a form, and a list of the best games may follow the rest.
    resent = any("timestamp" in column.heading.words for column in table.columns)
    resent |= any(len({entry.line.section for entry, _ in rows}) > 1 for rows in repeated)
    if own_rows:
        doubted = [rows for rows in fixtures.values() if len({e.first for e, _ in rows}) > 1]
        certain = 2 * sum(len(rows) for rows in repeated if by_both_sides(rows)) > len(found)
    else:
        doubted, certain = repeated * (resent or sum(map(len, repeated)) > 0.7 * len(found)), False
    if not doubted:
        return [game for _, game in found]
    one, other = (entry.line for entry, _ in (repeated or doubted)[0][:2])
    asked = f"Are {one.where} and row {other.number} the same game?"
    details = one.words(), other.words(), "I will read the others like them."
    if not (certain or reading.agrees(f"twice:{table.key}", asked, *details, **_SAME)):
        return [game for _, game in found]

    kept: set[int] = set()
    for rows in fixtures.values():
        # Whoever is named first most often has a row for each of these games.
        ((first, _),) = Counter(entry.first for entry, _ in rows).most_common(1)
        games = [game for entry, game in rows if entry.first == first]
        if not own_rows and (resent or len(games) == len(rows)):
            games = list({_result(game): game for _, game in reversed(rows)}.values())
        results = {*map(_result, games)}
        if odd := next((game for _, game in rows if _result(game) not in results), None):
            reading.fault(odd.place, f"Its score differs from that of {games[0].place.lower()}.")
            continue
        kept.update(map(id, games))
        for _, game in rows:
            if id(game) not in kept:
                reading.skip(game.place, "the same game again")
    return [game for _, game in found if id(game) in kept]


def _is_whole_day(games: Sequence[PastGame], others: Sequence[PastGame]) -> bool:
    days = {game.day for game in games if not _PLAYOFF.search(game.place)}
    return sum(game.day in days for game in others) == len(games)


def once_a_file(tables: Iterable[list[PastGame]], reading: Reading) -> list[PastGame]:
    """`tables` are the games of each sheet. The fullest comes first, since it has their order."""
    kept: list[PastGame] = []
    results: Counter[object] = Counter()
    fixtures: dict[object, PastGame] = {}
    sheets = list(tables)
    if len(sheets) == 1:
        return sheets[0]
    for games in sorted(sheets, key=lambda games: -len(games)):
        own = Counter(map(_result, games))
        shared = next((game for game in games if _fixture(game) in fixtures), None)
        # One game may be a playoff that ended as that day's other game did.
        same = own <= results and (len(games) > 1 or _is_whole_day(games, kept))
        if shared and not same:
            other = fixtures[_fixture(shared)]
            asked = "Do these two sheets hold the same games?"
            details = (f"{game.place}: {game.sentence()}" for game in (other, shared))
            choices = _SAME | {"all yes": "The same, on every sheet"}
            same = reading.ask_each("sheets", shared.place, asked, choices, *details) == "yes"
        left, fresh = results.copy() if same else Counter(), []
        for game in games:
            if left[_result(game)]:
                left[_result(game)] -= 1
                reading.skip(game.place, "also on another sheet")
            elif (
                same
                and (other_one := fixtures.get(_fixture(game)))
                and _result(other_one) not in own
            ):
                reading.fault(game.place, f"Its score differs from that of {other_one.place}.")
            else:
                fresh.append(game)
        kept += fresh
        results.update(map(_result, fresh))
        fixtures |= {_fixture(game): game for game in fresh}
    return kept
