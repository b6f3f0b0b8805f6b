"""The tables in a sheet: under titles, one below another, or side by side."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import islice, pairwise, zip_longest

from bot.features.importing.reading.cells import MOST_COLUMNS, Grid, Row
from bot.features.importing.reading.headings import LOST, PEOPLE, WON, Topic, among, heading_of
from bot.features.importing.reading.model import LASTING, Column, Reading, Table
from bot.features.importing.reading.values import (
    BETWEEN_PARTNERS,
    BETWEEN_SIDES,
    DATE,
    NAME_LIKE,
    SAMPLED,
    TOTAL,
    Kind,
    kind_of,
    kind_of_most,
    mostly,
)

_VALUES = Kind.NUMBER, Kind.PAIR, Kind.DATE
_FORENAME = re.compile(r"(?i)(?:first|given|fore)[ _]?name|\bfirst$")
_SURNAME = re.compile(r"(?i)(?:last|family|sur)[ _]?name|\blast$")
_SCORE_AFTER = re.compile(r" \(?(\d\d?(?:[-–]\d\d?)?)\)?(?:[,;] |$)")


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _has_values(cells: Sequence[str]) -> bool:
    return any(kind_of(cell) in _VALUES for cell in cells if cell)


def _are_dates(cells: Sequence[str]) -> bool:
    return all(kind_of(cell) is Kind.DATE for cell in cells if cell)


def _is_headings(cells: Sequence[str], first: bool) -> bool:
    """A fixture of Team 1 against Team 2 looks much like them, so later ones need more proof."""
    if not first and _has_values(cells):
        return False
    filled = _filled(cells)
    known = [one for one in map(heading_of, filled) if one.plain]
    topics = {one.topic for one in known}
    telling = topics - {Topic.TEAM, Topic.SIDE, Topic.ROUND, Topic.ASIDE, Topic.RESULT}
    if _has_values(cells):  # Such as "Player, 1, 2, 3, Total", or dates.
        opens = heading_of(filled[0]).topic in (Topic.PLAYER, Topic.TOTAL)
        return opens and bool(topics & {Topic.PLAYER, Topic.TEAM})
    proven = first or bool(telling) or (len(known) > 3 and {WON, LOST} <= {h.label for h in known})
    return proven and len(known) >= 2 and 3 * len(known) >= len(filled)


def _is_upper(cells: Sequence[str]) -> bool:
    """The upper row of two, as in "Team 1" merged over "Player, Player, Score"."""
    filled = _filled(cells)
    known = [cell for cell in filled if heading_of(cell).plain]
    return 2 * len(known) > len(filled) and (len(filled) > 1 or not cells[0])


def _combined(upper: list[str], lower: list[str]) -> list[str]:
    starts = [at for at, cell in enumerate(upper) if cell]
    # Nothing shows where the last merged cell ends, so it is as wide as the widest before it.
    widest = max((b - a for a, b in pairwise(starts)), default=2)
    titles = []
    for at, (top, own) in enumerate(zip_longest(upper, lower, fillvalue="")):
        start = max((one for one in starts if one <= at), default=None)
        if own and start is not None and at - start < max(widest, 2):
            top = upper[start]
            if start < at and heading_of(top).topic in (Topic.DATE, Topic.ASIDE):
                top = ""
        titles.append(" ".join(dict.fromkeys(_filled([top, own]))))
    return titles


def _sections(grid: Grid, reading: Reading) -> Iterator[tuple[list[Row], list[str], list[Row]]]:
    """The rows above each set of headings, the headings, and the rows below."""
    above: list[Row] = []
    rows: list[Row] = []
    titles: list[str] = []
    repeated: list[list[str]] = []
    for number, cells in reading.each(grid.rows):
        if [cell.casefold() for cell in cells] in repeated or not "".join(cells).strip("-=:"):
            continue
        if _is_headings(cells, first=not rows):
            upper = titles if not rows else []
            before = rows if rows or titles else above
            if not upper and before and before[-1][0] == number - 1 and _is_upper(before[-1][1]):
                upper = before.pop()[1]
            if rows:
                captions: list[Row] = []
                while rows and len(_filled(rows[-1][1])) <= 2 and len(captions) < 3:
                    captions.insert(0, rows.pop())
                yield above, titles, rows
                above, rows = captions, []
            titles = _combined(upper, cells) if upper else cells
            repeated = [[cell.casefold() for cell in one] for one in (upper, cells)]
        elif titles or rows:
            rows.append((number, cells))
        elif len(_filled(cells)) >= 3 and _has_values(cells) and not _are_dates(cells):
            # Whatever is just above the first values is their headings, in words that I lack.
            if above and len(above[-1][1]) >= 3 and len(_filled(above[-1][1])) >= 2:
                titles = above.pop()[1]
            rows.append((number, cells))
        else:
            above.append((number, cells))
    yield (above, titles, rows) if titles or rows else ([], [], above)


def _holds_games(columns: Sequence[Column]) -> bool:
    people = [c for c in columns if c.heading.topic in PEOPLE and c.kind is Kind.TEXT]
    counts = [c for c in columns if c.heading.topic in PEOPLE and c.kind is Kind.NUMBER]
    scores = [c for c in columns if c.heading.topic in (Topic.SCORE, Topic.RESULT)]
    # Numbers under "Home" are a team's where the scores are elsewhere, and otherwise its score.
    people, scores = (people or counts, scores) if scores else (people, counts)
    sides = len(people) + sum(mostly(BETWEEN_SIDES, c.sample) for c in people)
    return sides > 1 and (len(scores) > 1 or any(c.kind is Kind.PAIR for c in scores))


def _is_standings(columns: Sequence[Column]) -> bool:
    counts = [c.heading for c in columns if c.kind is Kind.NUMBER]
    return any(c.kind is Kind.TEXT and c.heading.topic is not Topic.ASIDE for c in columns) and any(
        one.topic in (Topic.TOTAL, Topic.SCORE) or one.label in (WON, LOST) for one in counts
    )


def _blocks(columns: list[Column]) -> Iterator[list[Column]]:
    """Split where a whole table is followed by a gap, or by its headings again."""
    start = 0
    for at in range(1, len(columns)):
        column, before, after = columns[at], columns[start:at], columns[at:]
        gap = column.index > columns[at - 1].index + 1
        opening = next((c for c in before if c.heading.topic in PEOPLE), None)
        again = column.heading.topic in (*PEOPLE, Topic.DATE) and any(
            c.heading[:3] == column.heading[:3] and (c is opening or c.heading.topic is Topic.DATE)
            for c in before
        )
        again |= column.heading[:2] == (Topic.TEAM, "3")
        listing = column.heading.topic in (Topic.PLAYER, Topic.TEAM) and not column.heading.label
        aside = (gap or (listing and not column.heading.seat)) and _is_standings(after)
        aside |= gap and listing and column.heading.topic is Topic.TEAM  # A roster.
        if (_holds_games(before) and (aside or ((gap or again) and _holds_games(after)))) or (
            gap and _holds_games(after) and any(c.heading.topic is Topic.TOTAL for c in before)
        ):
            yield before
            start = at
    yield columns[start:]


def _uncrossed(titles: list[str], rows: list[Row]) -> list[Row]:
    """A row for each cell of a grid that has the same teams down its side and along its top."""
    teams = {cells[0] for _, cells in rows} & set(_filled(titles[1:]))
    return [
        (number, [cells[0], title, cell])
        for number, cells in (rows if len(teams) > 1 else ())
        for title, cell in zip(titles, cells, strict=False)
        if title in teams and title != cells[0] and cell
    ]


def _unpacked(titles: list[str], rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Columns of their own for the scores in "Ann & Bo (10)" and "Ann & Bo 10, Cy & Di 7"."""
    first = rows[0][1] if rows else []
    scored = [_SCORE_AFTER.split(cell)[:-1] * bool(BETWEEN_PARTNERS.search(cell)) for cell in first]
    widths = {
        at: len(parts) for at, parts in enumerate(scored) if parts and not DATE.search(first[at])
    }
    headings = {2: ["Score"], 4: ["Score", "Team", "Score"]}
    fits = len(titles) >= len(first) and {*widths.values()} <= {*headings}
    if not (widths and fits) or _has_values(first[min(widths) :]):
        return titles, rows

    def spread(cells: list[str]) -> Iterator[str]:
        for at, cell in enumerate(cells):
            yield from (
                [*_SCORE_AFTER.split(cell), *[""] * 3][: widths[at]] if at in widths else [cell]
            )

    titles = [
        one
        for at, title in enumerate(titles)
        for one in ("Team" if widths.get(at) == 4 else title, *headings.get(widths.get(at, 0), ()))
    ]
    return titles, [(number, [*spread(cells)]) for number, cells in rows]


def _names_joined(titles: list[str], rows: list[Row]) -> tuple[list[str], list[Row]]:
    """One column for "First name" and "Last name", which are not two partners."""
    for at, pair in enumerate(pairwise(titles)):
        for step in (1, -1):
            first, last = pair[::step]
            if _FORENAME.search(first) and _SURNAME.search(last):
                return _names_joined(
                    [*titles[:at], _FORENAME.sub("Name", first), *titles[at + 2 :]],
                    [
                        (n, [*c[:at], " ".join(_filled(c[at : at + 2][::step])), *c[at + 2 :]])
                        for n, c in rows
                    ],
                )
    return titles, rows


def tables_in(grid: Grid, sheet: str, reading: Reading) -> Iterator[Table]:
    for above, titles, rows in _sections(grid, reading):
        titles, rows = _names_joined(titles, rows)
        written = titles
        if crossed := _uncrossed(titles, rows):
            titles, rows = ["Team", "Opponent", "Score"], crossed
        elif not any(heading_of(title).topic is Topic.SCORE for title in titles):
            titles, rows = _unpacked(titles, rows)
        typical = [cells for _, cells in rows if not TOTAL.fullmatch(_filled(cells)[0])]
        columns = []
        for at in range(min(max([len(titles), *map(len, typical)]), MOST_COLUMNS)):
            filled = (cells[at] for cells in typical if at < len(cells) and cells[at])
            columns.append(_column(at, titles, [*islice(filled, SAMPLED)]))
        dates: list[Column] = []
        for block in _blocks([column for column in columns if column.title or column.sample]):
            own = [(n, c) for n, c in rows if any(c[block[0].index : block[-1].index + 1])]
            if not own:
                continue
            left, right = block[0].index, block[-1].index + 1
            captions = [cell for _, cells in above for cell in _filled(cells[left:right])]
            captions = captions or [cell for _, cells in above for cell in _filled(cells)]
            # Tables side by side may share the date at the left.
            if found := [column for column in block if column.heading.topic is Topic.DATE]:
                dates = found
            elif _holds_games(block):
                block = [*(_column(c.index, titles, c.sample) for c in dates), *block]
            # Headings may be people's names, so only their digest is kept.
            named = [(column.index, column.title.casefold()) for column in block]
            key = f"{LASTING}:{sha256(ascii(named).encode()).hexdigest()[:16]}"
            key = key if titles else f"unheaded:{sheet}:{left}"
            yield Table(sheet, [grid.title, *captions], block, own, key, guessed=titles != written)


def _column(index: int, titles: Sequence[str], sample: list[str]) -> Column:
    title = titles[index] if index < len(titles) else ""
    heading = among(title, titles)
    rest = [cell for cell in sample if not DATE.search(cell)]
    if heading.topic in (*PEOPLE, Topic.ROUND) and 2 * len(rest) >= len(sample):
        sample = rest  # A night's date may have a row of its own.
    kind = kind_of_most(sample)
    if heading.topic in (Topic.ROUND, Topic.RESULT) and mostly(BETWEEN_SIDES, sample):
        heading = heading_of("players")
    if heading.words & {"v", "vs", "versus"} and len(heading.words) == 1 and kind is Kind.TEXT:
        heading = heading_of("opponents")
    if heading.topic is Topic.PLAYER and kind is not Kind.MARK and mostly(NAME_LIKE, sample):
        kind = Kind.TEXT
    return Column(index, title, heading, sample, kind, label=heading.label)
