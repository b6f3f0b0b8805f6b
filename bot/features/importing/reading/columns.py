"""What each column is taken to be, from its heading, its cells and its neighbours."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise

from bot.features.importing.reading.headings import LOST, PEOPLE, RANKS, THEM, US, WON, Topic
from bot.features.importing.reading.model import SCORES, SIDES, Column, Role, Table
from bot.features.importing.reading.values import (
    BETWEEN_SIDES,
    DATE,
    FINAL,
    MARKED,
    NAME_LIKE,
    OTHER_GAMES,
    SAMPLED,
    SEVERAL,
    VERBS,
    WHOLE_MONTH,
    Kind,
    mostly,
    points_in,
)

_GAMES = re.compile(f"euchre|pepper|^bid$|{OTHER_GAMES.pattern}", re.IGNORECASE)
_MARGIN = re.compile(r"\b(?:margin|diff|difference|(?:won|lost) by)\b", re.IGNORECASE)
_OF_A_GAME = {"score", "scores", "game", "final"}
_SUM = re.compile(r"total (?:points|pts|score)", re.IGNORECASE)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)\D*$", re.IGNORECASE)


def propose(table: Table) -> None:
    """Give every column a role."""
    _when_and_what(table)
    for left, column in pairwise(table.columns):
        # A heading that was merged across two columns.
        beside = not column.title and column.index == left.index + 1 and column.kind is left.kind
        if beside and left.heading.topic in (*PEOPLE, Topic.SCORE):
            topic = Topic.PARTNER if left.heading.topic in PEOPLE else Topic.SCORE
            column.heading, column.label = left.heading._replace(topic=topic), left.label
    margins = [c for c in table.columns if c.kind is Kind.NUMBER and _MARGIN.search(c.title)]
    free = [c for c in table.having(Role.IGNORED) if c not in margins]
    scores = [c for c in free if _is_score(c)]
    games = [c.heading.game for c in free if c.heading.game and c.kind is Kind.NUMBER]
    scores = scores or [c for c in free if games.count(c.heading.game) == 2]  # One for each side.
    people = [c for c in free if c.heading.topic in PEOPLE and c.kind in (Kind.TEXT, Kind.EMPTY)]
    counts = [c for c in free if c.heading.topic in PEOPLE and c.kind is Kind.NUMBER]
    unknown = [c for c in free if c.heading.topic is Topic.UNKNOWN and c not in scores]
    names = _names_among(table, unknown)
    asides = _names_among(table, [c for c in free if c.heading.topic is Topic.ASIDE])
    if len(names) < 2 and len(asides) > 3 and not people:  # "Seat 1" to "Seat 4".
        names, unknown = asides, free
    numbers = [c for c in unknown if c.kind in (Kind.NUMBER, Kind.MARK)]

    if not scores and len(people) > 1:  # "Us" and "Them", over numbers.
        scores = [c for c in counts if c.label and not (c.label == WON and _is_side_number(c))]
    elif scores and not any(c.label not in (WON, LOST) for c in people):  # Teams, by number.
        numbered = [c for c in counts if people == [] or c.label not in (WON, LOST)]
        people = sorted(people + numbered, key=lambda c: c.index)
    if not people and not names and len(headed := [c for c in numbers if c.title]) > 1:
        for column in headed:  # A column for each player.
            column.role, table.guessed = Role.POINTS, True
    elif not people:
        people, table.guessed = [c for c in names if mostly(SEVERAL, c.sample)] or names, True
    if not scores and len(people) > 1:
        scores, table.guessed = _likeliest_scores(table, numbers), True

    for column in free:
        marked = column.kind is Kind.MARK and column.heading.topic in PEOPLE
        marked |= column.kind is Kind.MARK and not column.title and {*column.sample} <= VERBS
        said = column.heading.topic is Topic.RESULT or (
            column.label in (WON, LOST) and column in counts and len(people) > 1
        )
        if (marked or said) and column not in scores and column not in people:
            column.role = Role.WHO_WON
    _place_people(table, people, scores)
    for column in counts:
        if column.role is Role.IGNORED and column.heading.topic is Topic.TEAM:
            column.role = Role.TEAM
    _place_scores(table, scores)
    if len(margins) == len(scores) == 1 and scores[0].kind is Kind.NUMBER and len(table.sides) == 2:
        margins[0].role = Role.MARGIN
    table.guessed |= any(not c.heading.plain for c in people + scores if c.role is not Role.IGNORED)


def _is_side_number(column: Column) -> bool:
    return {*column.sample} <= {"1", "2"}


def _names_among(table: Table, columns: Sequence[Column]) -> list[Column]:
    """A column that repeats a name from its row says who won, or who dealt."""
    names = [c for c in columns if c.kind is Kind.TEXT and mostly(NAME_LIKE, c.sample)]
    for column in names[::-1]:
        rows = (cells for _, cells in table.rows[:SAMPLED] if column.at(cells))
        if all(sum(c.at(cells) == column.at(cells) for c in names) > 1 for cells in rows):
            names.remove(column)
    if len(names) == 5:  # The odd one out shares the fewest with the rest.
        seen = Counter(cell for column in names for cell in {*column.sample})
        names.remove(min(names[::-1], key=lambda c: sum(seen[cell] > 1 for cell in c.sample)))
    return names


def _likeliest_scores(table: Table, columns: Sequence[Column]) -> list[Column]:
    """The two neighbours that most often end a game."""
    numbers = [column for column in columns if column.kind is Kind.NUMBER]
    return [*max([*pairwise(numbers)][::-1], key=table.finished, default=numbers)]


def _is_score(column: Column) -> bool:
    topic = column.heading.topic
    if topic is Topic.SCORE or (
        "total" in column.heading.words and column.label and column.kind is Kind.NUMBER
    ):
        return True
    if topic is Topic.RESULT and column.kind is Kind.NUMBER:
        return mostly(MARKED, column.sample)
    # A spreadsheet makes a date of 10-7.
    return (topic is Topic.RESULT and column.kind in (Kind.PAIR, Kind.DATE)) or (
        column.kind is Kind.PAIR and topic in (Topic.UNKNOWN, Topic.ROUND, Topic.SIDE)
    )


def _when_and_what(table: Table) -> None:
    dates = []
    by_parts = any(column.heading.topic is Topic.MONTH for column in table.columns)
    by_parts |= any(map(WHOLE_MONTH.search, table.captions))
    for column in table.columns:
        topic, kind = column.heading.topic, column.kind
        of_month = by_parts and "day" in column.heading.words
        numbered = topic is Topic.ROUND and not column.heading.game
        if (
            (topic is Topic.DATE and not (column.sample and mostly(_WEEKDAY, column.sample)))
            or (kind is Kind.DATE and topic not in (Topic.SCORE, Topic.RESULT, Topic.ASIDE))
            or (topic is Topic.DAY and (kind is Kind.PAIR or (of_month and kind is Kind.NUMBER)))
        ) and not (topic is Topic.ROUND and column.heading.game):
            dates.append(column)
        elif topic in (Topic.TIME, Topic.YEAR, Topic.MONTH, Topic.SEASON):
            column.role = Role[topic.name]
        elif (topic is Topic.GAME or numbered) and any(map(_GAMES.search, column.sample)):
            column.role = Role.GAME
        elif numbered and kind is not Kind.PAIR:
            column.role = Role.ROUND
    # When a form was filled in says less than the date that was put in it.
    dates.sort(key=lambda c: (not c.sample, "date" not in c.heading.words, not c.heading.plain))
    for column in dates[:1]:
        column.role = Role.DATE
        for other in dates[1:]:
            other.doubtful = _days(other) != _days(column) and (
                "date" in other.heading.words or "date" not in column.heading.words
            )


def _days(column: Column) -> list[str]:
    return [found[0] if (found := DATE.search(cell)) else cell for cell in column.sample]


def _place_people(table: Table, people: list[Column], scores: Sequence[Column]) -> None:
    _label_neighbours(people)
    labels = {column.label for column in people}
    if labels >= {WON, THEM} and not labels & {US, ""}:  # Winners, and their opponents.
        for column in (*people, *scores):
            column.label = LOST if column.label == THEM else column.label
    plain = [column for column in people if not column.label]
    named = {column.label for column in people} - {""}
    if THEM in named:
        for column in plain:
            column.label = US
    elif len(named - {WON, LOST}) < 2 and not named >= {WON, LOST}:
        _label_plain(table, plain, scores)

    sides: dict[str, list[Column]] = defaultdict(list)
    for column in people:
        if column.label:
            sides[column.label].append(column)
    if len(set(sides) - {WON, LOST}) > 1 or table.having(Role.PLAYERS):
        for column in sides.pop(WON, []) + sides.pop(LOST, []):
            column.role = Role.WHO_WON
    order = sorted(sides, key=lambda label: RANKS.get(label, 3))
    if len(order) > 3:
        for column in chain(*sides.values()):
            column.role = Role.PLAYERS
        return
    for label, role in zip(order, SIDES, strict=False):
        for column in sides[label]:
            column.role = {WON: Role.WINNERS, LOST: Role.LOSERS}.get(label, role)
        _find_team_name(table, sides[label])
    # "Player 1 A, Player 2 A" has its side last, where "Player 1a, Player 1b" has it first.
    run = [c.label for c in people if c.role in SIDES]
    woven = sum(a != b for a, b in pairwise(run)) >= len(order) and all(
        c.label.isdigit() and c.heading.label and not c.heading.words & {"team", "side", "t"}
        for c in table.having(*SIDES)
    )
    lopsided = sorted(len(table.having(role)) for role in table.sides) == [1, 3]
    table.guessed |= lopsided
    for column in table.having(*table.sides) * (woven or lopsided):
        column.role = Role.PLAYERS


def _label_neighbours(people: list[Column]) -> None:
    """As in "Team 1, Player, Player, Team 2, Player, Player", and "Winner, Partner"."""
    followed = {a.label for a, b in pairwise(people) if a.label and not b.label}
    for left, column in pairwise(people):
        if not column.label and (len(followed) > 1 or column.heading.topic is Topic.PARTNER):
            column.label = left.label


def _label_plain(table: Table, plain: list[Column], scores: Sequence[Column]) -> None:
    """Columns whose headings name no side."""
    units: list[list[Column]] = []
    for column in plain:
        topic, seat = column.heading.topic, column.heading.seat
        same = [unit for unit in units if seat and unit[0].heading.seat == seat]
        if topic is Topic.PARTNER and units and units[-1][0].heading.topic is not Topic.PARTNER:
            (same or units)[-1].append(column)
        elif units and units[-1][0].heading.topic is Topic.TEAM and topic is not Topic.TEAM:
            units[-1].append(column)
        else:
            units.append([column])
    single = len(scores) == 1 and scores[0].kind is Kind.NUMBER
    teams = [column for column in plain if column.heading.topic is Topic.TEAM]
    # One score beside a winner is the losers', unless it runs as high as a winner's.
    high = single and any(points_in(cell) in FINAL for cell in scores[0].sample)
    own = single and all(high and c.kind is Kind.MARK for c in table.having(Role.WHO_WON))
    own |= any(column.label == THEM for column in scores)
    if len(units) == 2 and (len(teams) == 1 or own):
        units = [plain]  # The row is one side's.
    elif len(units) in (4, 6) and len(scores) != len(units):
        apart = [at for at, (a, b) in enumerate(pairwise(plain), 1) if b.index > a.index + 1]
        if apart == [len(units) // 2]:  # By a score, or by "vs".
            units = [plain[: apart[0]], plain[apart[0] :]]
    everyone = len(plain) == 1 and (
        mostly(BETWEEN_SIDES, plain[0].sample)
        or all(len(SEVERAL.split(cell)) > 3 for cell in plain[0].sample[:1] or [""])
    )
    if everyone or len(units) > 3:
        for column in plain:
            column.role = Role.PLAYERS
        return
    seats = [unit[0].heading.seat for unit in units]
    in_turn = list("123"[: len(units)])
    for unit, label in zip(units, seats if sorted(seats) == in_turn else in_turn, strict=True):
        for column in unit:
            column.label = label


def _find_team_name(table: Table, side: list[Column]) -> None:
    """It is a column that does not say "player", beside others that name the whole side."""
    for column in side:
        topic = column.heading.topic
        rest = [c for c in side if c is not column and c.sample]
        whole = len(rest) > 1 or any(mostly(SEVERAL, c.sample) for c in rest)
        players = any(c.heading.topic is Topic.PLAYER for c in rest)
        unlike = any(c.heading.topic is not topic for c in rest)
        named = bool(rest) and "teamname" in column.heading.words
        named |= whole and ((topic is Topic.TEAM and unlike) or (topic is Topic.SIDE and players))
        if named or (topic is Topic.TEAM and players):
            column.role = Role.TEAM
            table.guessed |= not named and bool(table.having(Role.SIDE_2))
            return


def _place_scores(table: Table, scores: list[Column]) -> None:
    both = [c for c in scores if c.kind in (Kind.PAIR, Kind.DATE)]
    each = [c for c in scores if c not in both and c.sample] or [c for c in scores if not both]
    for column in scores:
        column.doubtful = bool(column.sample)
    if len(sums := [c for c in each if _SUM.fullmatch(c.title)]) == 1 < len(each):
        each.remove(sums[0])  # It may be both sides' together.
        sums[0].doubtful &= len(each) != 2
    # League points and totals give way to scores.
    called = [c for c in each if c.heading.words & _OF_A_GAME or c.heading.game]
    each = called if len(called) > 1 else each
    if len(each) < 2 and both:
        if len(both) > 1 and all(c.label.isdigit() for c in both):  # Score 1, Score 2…
            for column in both:
                column.heading, column.label = column.heading._replace(game=column.label), ""
        final = [c for c in both if "final" in c.heading.words]
        for column in [c for c in both if c.heading.game] or final[:1] or both[:1]:
            column.role = Role.BOTH_SCORES
            table.guessed |= bool(column.label) and column.label != WON
        # With "2nd" at the left of "1st", either may come first in "10-7".
        table.guessed |= [column.label for column in table.having(*SIDES)][:1] == ["2"]
        return
    if len(each) == len(table.having(Role.PLAYERS)) > 3:
        for column in each:
            column.role = Role.POINTS
        return
    roles = {table.having(side)[0].label: score for side, score in table.sides.items()}
    left = [*roles.values()] or [*SCORES[:2]]
    words = {c.label: c.heading.words for c in table.having(*SIDES)[::-1]}
    common = {word for word, n in Counter(chain(*words.values())).items() if n > 1}
    ranks = any(column.label in (WON, LOST) for column in each)
    for column in each * (not ranks):  # "Men" and "Men's score".
        alike = {label for label, own in words.items() if own & column.heading.words - common}
        column.label = column.label or (alike.pop() if len(alike) == 1 else "")
    taken: set[tuple[str, Role]] = set()
    for column in sorted(each, key=lambda c: (not c.label, not c.heading.plain)):
        label, game = column.label, column.heading.game
        role = {WON: Role.WINNING_SCORE, LOST: Role.LOSING_SCORE}.get(label) or roles.get(label)
        if label and not role and RANKS.get(label, 3) < 3:
            role = SCORES[RANKS[label]]
            table.guessed |= left != list(SCORES[: len(left)])
        elif not role:
            ranked = {Role.WINNING_SCORE, Role.LOSING_SCORE} - {one for _, one in taken}
            free = [one for one in left if (game, one) not in taken]
            role = next(iter(free if len(ranked) == 2 else ranked), None)
            table.guessed |= bool(label)
        if role and (game, role) not in taken:
            column.role = role
            taken.add((game, role))
    table.guessed |= sum(not column.label for column in each) > max(len(left), 2)
