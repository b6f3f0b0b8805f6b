"""What is written beside a game, and may mean that it does not count as it stands."""

import re
from itertools import filterfalse

from bot.features.importing.reading.model import SCORING, Column, Role, Table
from bot.features.importing.reading.values import SAMPLED, Kind, is_blank

OFF = re.compile(
    r"\b(?:no (?:games?|play|euchre|show)|cancel|postpone|ppd|resched|not played|dnp|dnf|abandon"
    r"|forfeit|walkover|default|void|practice|unfinished|in progress|ff\b"
    r"|(?:not|(?:do|does|did|wo|ca|\w+ould)n['’]?t) (?:be )?(?:count|finish|rate|official)"
    r"|(?:sub\w*|fill\w*|sat) (?:in )?for\b"
    r"|(?:example|sample|template|test)(?![\w.@])|exhibition|scrimmage|unrated|unofficial|replay"
    r"|duplicate|ignore|delete|exclude|disput|reject|pending|invalid|disqualif|dq\b|withdr|concede"
    r"|backwards|revers|wrong|error|mistake|typo|should be|actually)",
    re.IGNORECASE,
)
_NOTES = {"note", "notes", "comment", "comments", "remarks"}


def marks_of(table: Table) -> list[Column]:
    """The columns that say which games count, if they do not say the same of all."""
    return [column for column in table.having(Role.COUNTS) if _varies(table, column)]


def _varies(table: Table, column: Column) -> bool:
    scoring = table.having(*SCORING)
    scored = (row for _, row in table.rows if not all(is_blank(c.at(row)) for c in scoring))
    return len({*filterfalse(OFF.search, (column.at(row).casefold() for row in scored))}) > 1


def notes_of(table: Table) -> list[Column]:
    """Left out, and so headed or mostly empty."""
    rows = min(len(table.rows), SAMPLED)
    worded = (c for c in table.having(Role.IGNORED) if c.kind in (Kind.TEXT, Kind.DATE))
    return [c for c in worded if c.heading.words & _NOTES or 2 * len(c.sample) <= rows]
