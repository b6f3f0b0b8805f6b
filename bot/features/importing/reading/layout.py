"""A table's columns as the manager has set them, the shape that they make, and what is in doubt."""

from dataclasses import replace

from bot.core.names import spelling_of
from bot.features.importing.reading.columns import propose
from bot.features.importing.reading.headings import LOST, PEOPLE, THEM, WON, Topic, heading_of
from bot.features.importing.reading.model import (
    NAMING,
    SCORES,
    SCORING,
    SIDES,
    SWAPPED,
    Column,
    Reading,
    Role,
    Shape,
    Table,
)
from bot.features.importing.reading.values import (
    BETWEEN_PARTNERS,
    FINAL,
    NAME_LIKE,
    Kind,
    mark_in,
    mostly,
    points_in,
)
from euchre.errors import quote

_NO_PART = Topic.ASIDE, Topic.ROUND, Topic.TIME, Topic.YEAR, Topic.MONTH, Topic.SEASON


def lay_out(table: Table, reading: Reading) -> None:
    propose(table)
    shape, sides = _shape_of(table), len(table.sides)
    odd = sides == 3 < len(table.having(*NAMING)) or (shape is Shape.GROUPED and sides > 1)
    if odd or shape in (Shape.TALLY, Shape.NO_SCORES, Shape.NO_PLAYERS):
        _go_by_cells(table)
    if reading.answers.get(f"{table.key}:right") == SWAPPED:
        for column in table.having(*SCORES[:2]):
            column.role = SCORES[column.role is Role.SCORE_1]
    chosen = {
        column: Role[name]
        for column in table.columns
        if (name := reading.answers.get(table.role_key(column), "")) in Role.__members__
    }
    for column, role in chosen.items():
        if role in (Role.DATE, *SCORING) and role is not Role.POINTS:
            for other in table.having(role):  # It takes that one's place.
                if other not in chosen and other.heading.game == column.heading.game:
                    other.role, other.doubtful = Role.IGNORED, True
        column.role = role
    table.shape = _shape_of(table)


def _go_by_cells(table: Table) -> None:
    """Headings that make no games are set aside if the cells plainly do. The manager confirms."""
    if any(c.heading.game or c.heading.words & {"wins", "losses"} for c in table.columns):
        return
    blind = replace(table, columns=[*map(_unheaded, table.columns)])
    propose(blind)
    even = len(blind.having(*NAMING)) % 2 == 0
    if even and _shape_of(blind) is Shape.SIDES and blind.finished(blind.having(*SCORING)) > 0.8:
        table.columns, table.guessed = blind.columns, True


def _unheaded(column: Column) -> Column:
    heading = column.heading
    kept = heading.plain and not column.label and heading.topic in _NO_PART and column.title != "#"
    if not (kept or column.role is Role.DATE):
        heading = heading._replace(topic=Topic.UNKNOWN, label="", seat="")
    return replace(column, heading=heading, role=Role.IGNORED, label="", doubtful=False)


def _shape_of(table: Table) -> Shape:
    if {"game id", "side 1 result"} <= {column.title.casefold() for column in table.columns}:
        return Shape.EXPORT
    sides, scores = [*table.sides], table.having(*SCORING)
    if sum(column.heading.topic is Topic.HAND for column in table.columns) > 1:
        return Shape.HANDS
    if table.having(Role.POINTS):
        return Shape.SEATS
    if (
        [column.role for column in scores] == [Role.SCORE_1]
        and sides == [*SIDES[:2]]
        and any(column.label == THEM for column in table.columns)
    ):
        return Shape.GROUPED  # Each side's score is in its own row.
    if len(sides) > 1 or table.having(Role.PLAYERS):
        return Shape.SIDES if scores else Shape.NO_SCORES
    if not sides:
        return Shape.NO_PLAYERS
    if _is_tally(table):
        return Shape.TALLY
    if scores:
        return Shape.GROUPED
    return Shape.ROSTER if table.having(Role.TEAM) else Shape.NO_PLAYERS


def _is_tally(table: Table) -> bool:
    """Rows name one side only, and have numbers that nothing ties to a game."""
    named = table.having(*NAMING)
    if not table.having(*SCORING):
        return any(c.kind in (Kind.NUMBER, Kind.PAIR) for c in table.having(Role.IGNORED))
    if any(c.heading.topic is Topic.TOTAL or c.heading.game for c in table.columns):
        return True
    pairs = len(named) > 1 or mostly(BETWEEN_PARTNERS, named[0].sample)
    rounds = [c for c in table.having(Role.ROUND) if pairs or "week" not in c.heading.words]
    return not (rounds or (pairs and table.having(Role.DATE)))


def _may_be_scores(table: Table, column: Column) -> bool:
    scores, topic = table.having(*SCORING), column.heading.topic
    if column.kind is not Kind.NUMBER:
        return column.doubtful or (topic in (Topic.UNKNOWN, *PEOPLE) and column.kind is Kind.PAIR)
    points = [points_in(cell) or 0 for cell in column.sample]
    idle = len({*points}) == 1 or (max(points) < FINAL[0] / 2 and len(scores) > 1)
    if idle and len(points) > 1 and table.finished(scores) == 1 and not column.heading.game:
        return False  # A target, a stake or league points.
    final = 3 * sum(one in FINAL for one in points) > len(points)
    if [one.kind for one in scores] == [Kind.NUMBER] and table.shape is Shape.SIDES:
        return final or topic is not Topic.ASIDE  # One side has no score.
    return column.doubtful or (final and topic is Topic.UNKNOWN)


def _may_name_winners(table: Table, column: Column) -> bool:
    named = table.having(*NAMING, Role.TEAM)
    sides = {
        cell for one in named for cell in one.sample if len(named) < 4 or one.role is Role.TEAM
    }
    labels = {one.label for one in named} - {""}
    return any(
        cell in sides or said.label in (WON, LOST) or (said.plain and said.label in labels)
        for cell, said in zip(column.sample, map(heading_of, column.sample), strict=True)
    )


def _is_always_ticked(table: Table, column: Column) -> bool:
    return len(table.rows) > 2 and all(mark_in(column.at(row)) for _, row in table.rows)


def _lacks_players(table: Table) -> bool:
    """Then no heading is reason enough to leave out a column of them."""
    sizes = [
        sum(1 + mostly(BETWEEN_PARTNERS, column.sample) for column in table.having(side))
        for side in table.sides
    ]
    return len(sizes) == 1 or len({*sizes}) > 1


def ask_about_left_out(table: Table, reading: Reading) -> None:
    """A column of names, scores or winners is never left out in silence."""
    players = {
        spelling_of(name)
        for column in table.having(*NAMING, Role.TEAM)
        for cell in column.sample
        for name in BETWEEN_PARTNERS.split(cell)
    }
    other = Role.LOSERS if table.having(Role.WINNERS) else SIDES[bool(table.having(Role.SIDE_1))]
    sides = [*dict.fromkeys([*table.sides, other])][:2]
    named = table.having(*NAMING)
    lacks_partners = len(named) <= 2 and not any(mostly(BETWEEN_PARTNERS, c.sample) for c in named)
    short = _lacks_players(table)
    unjudged = table.having(Role.BOTH_SCORES) and not table.having(Role.WINNERS, Role.WHO_WON)
    for column in table.having(Role.IGNORED):
        topic, kind = column.heading.topic, column.kind
        if table.role_key(column) in reading.answers or kind is Kind.EMPTY:
            continue
        likely: list[Role] = []
        has_players = kind is Kind.TEXT and any(
            spelling_of(name) in players
            for cell in column.sample
            for name in (*BETWEEN_PARTNERS.split(cell), *cell.split())
        )
        name_like = kind is Kind.TEXT and mostly(NAME_LIKE, column.sample)
        if column.doubtful and kind is Kind.DATE and topic is not Topic.SCORE:
            likely = [Role.DATE]
        elif _may_be_scores(table, column):
            paired = table.having(Role.WINNING_SCORE, Role.LOSING_SCORE)
            each = [Role.WINNING_SCORE, Role.LOSING_SCORE] if paired else [*SCORING[:2]]
            likely = each if kind is Kind.NUMBER else [Role.BOTH_SCORES]
        elif unjudged and kind in (Kind.TEXT, Kind.MARK) and _may_name_winners(table, column):
            likely = [Role.WHO_WON]
        elif "status" in column.heading.words and kind is Kind.TEXT:
            column.role = Role.COUNTS
        elif name_like and short and (has_players or mostly(BETWEEN_PARTNERS, column.sample)):
            likely = [*sides, Role.WHO_WON]
        elif topic not in (Topic.UNKNOWN, *PEOPLE) or _is_always_ticked(table, column):
            continue
        elif kind is Kind.MARK or column.label in (WON, LOST):
            likely = [Role.WHO_WON] + [Role.COUNTS] * (kind is Kind.MARK)
        elif (
            has_players or (kind is Kind.TEXT and topic in PEOPLE) or (name_like and lacks_partners)
        ):
            likely = [*sides, Role.WHO_WON]
        if likely:
            reading.ask(
                table.role_key(column),
                f"What is under {quote(column.name)}?",
                {role.name: role.value for role in likely} | {Role.IGNORED.name: "Leave it out"},
                f"It has {', '.join(map(quote, column.sample[:3]))}.",
                *(
                    f"Side {SCORES.index(score) + 1} is under {quote(table.having(side)[0].name)}."
                    for side, score in table.sides.items()
                    if (side in likely and side in SIDES) or score in likely
                ),
            )
