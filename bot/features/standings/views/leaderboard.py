"""The leaderboard."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from bot.core.times import local
from bot.results.periods import period_title
from bot.text.words import count
from db.boards import ALL_TIME, Board, season_period
from db.connection import Reader
from db.seasons import Season, seasons_of
from db.settings import zone_of
from db.standings import PAGE, PAIRS_LISTED, Line, Order, Page, game_types, page_of
from euchre.forms import GAME_TYPES
from euchre.rules import Rules
from euchre.scorebook.ladder import SETTLED_GAMES, SETTLED_PAIR_GAMES

PERIOD = re.compile(rf"{ALL_TIME}|s[1-9]\d{{0,8}}|[1-9]\d{{3}}-(0[1-9]|1[0-2])", re.ASCII)
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
SEASONS_OFFERED = 20
ORDER_TITLES = {
    Order.RATING: "By rating",
    Order.WINS: "By wins",
    Order.WIN_RATE: "By win rate",
    Order.LONERS: "By loners made",
    Order.EUCHRES: "By euchres given",
    Order.PAIR_WINS: "Partnerships by wins",
    Order.PAIR_WIN_RATE: "Partnerships by win rate",
}
FEWEST_GAMES = {Order.WIN_RATE: SETTLED_GAMES, Order.PAIR_WIN_RATE: SETTLED_PAIR_GAMES}
UNRATED = "Practice, games to fewer than 5 and wins with a hint are not rated."


class Choice(NamedTuple):
    """What the reader is looking at. Each button carries the choice that it leads to."""

    game_type: str
    period: str = ALL_TIME
    people_only: bool = False
    order: Order = Order.RATING
    page: int = 1

    def id(self, control: str) -> str:
        game_type, period, people_only, order, page = self
        return f"board:{control}:{game_type}:{period}:{people_only:d}:{order}:{page}"


class Row(NamedTuple):
    #: Empty for a line that has none.
    medal: str
    rank: str
    #: What the order goes by.
    figure: str
    names: tuple[str, ...]
    details: str
    is_own: bool


class Leaderboard(NamedTuple):
    choice: Choice
    title: str
    #: The period first, as it was typed.
    about: list[str]
    rows: list[Row]
    #: Said in place of rows, and its small print.
    nobody: tuple[str, str]
    #: The reader's, if it is not among the rows, with why it has no rank or else its page.
    own: Row | None
    unranked: str
    own_page: int | None
    notes: list[str]
    pages: int
    #: Those that have standings here.
    game_types: Sequence[str]
    #: Each one's title, and what it is to today.
    periods: dict[str, tuple[str, str]]


def record_text(won: int, lost: int, tied: int) -> str:
    return f"{won}–{lost}" + f"–{tied}" * (tied > 0)


def percent(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "–"


def streak_text(streak: int) -> str:
    return f"{'W' if streak > 0 else 'L'}{abs(streak)}" if streak else "–"


def rating_text(line: Line) -> str:
    return f"{line.rating}" + "?" * (line.games < SETTLED_GAMES)


def has_medal(line: Line, order: Order) -> bool:
    """A top place, with something to show for it."""
    feats = {Order.LONERS: line.loners, Order.EUCHRES: line.euchres}.get(order, line.won)
    return line.rank in MEDALS and feats > 0


def row_of(line: Line, order: Order, is_own: bool = False) -> Row:
    rate, rating = percent(line.won, line.games), rating_text(line)
    figure = {
        Order.RATING: rating,
        Order.LONERS: count(line.loners, "loner"),
        Order.EUCHRES: count(line.euchres, "euchre"),
    }.get(order, rate if order in FEWEST_GAMES else count(line.won, "win"))
    details = [record_text(line.won, line.lost, line.tied), f"{rate} won"]
    if not order.of_pairs:
        details.append(f"streak {streak_text(line.streak)}")
        details += [f"rating {rating}"] * (order is not Order.RATING)
    medal = MEDALS[line.rank or 0] if has_medal(line, order) else ""
    return Row(medal, str(line.rank or "–"), figure, line.names, " · ".join(details), is_own)


def _nobody(choice: Choice) -> tuple[str, str]:
    if fewest := FEWEST_GAMES.get(choice.order):
        return f"Nobody has played the {fewest} games that this order needs.", ""
    if choice.order.of_pairs:
        return "No two people have played a rated game as partners yet.", ""
    return f"No rated games{' among people only' * choice.people_only} yet.", UNRATED


def _notes(choice: Choice, page: Page) -> list[str]:
    shown = (*page.lines, *filter(None, [page.own]))
    rated = not choice.order.of_pairs
    provisional = rated and any(one.games < SETTLED_GAMES for one in shown)
    listed = count(page.total, "player" if rated else "partnership")
    if not rated and page.total == PAIRS_LISTED:
        listed = f"the top {listed}"
    notes = {
        f"Page {page.number} of {page.pages} · " * (page.pages > 1) + listed: True,
        f"? is provisional: under {SETTLED_GAMES} games.": provisional,
        "Ratings start afresh in each period.": rated and choice.period != ALL_TIME,
        "⏳ Ratings are being recomputed.": page.stale,
    }
    return [note for note, applies in notes.items() if applies and page.lines]


def _periods(choice: Choice, seasons: Sequence[Season], today: date) -> dict[str, tuple[str, str]]:
    last_month = today.replace(day=1) - timedelta(days=1)
    offered = {ALL_TIME: "", f"{today:%Y-%m}": "This month", f"{last_month:%Y-%m}": "Last month"}
    for season in seasons[:SEASONS_OFFERED]:
        offered[season_period(season.number)] = "Past season" if season.ended_at else "This season"
    offered.setdefault(choice.period, "")
    return {period: (period_title(period, seasons), about) for period, about in offered.items()}


def leaderboard_view(
    choice: Choice, page: Page, played: Sequence[str], seasons: Sequence[Season], today: date
) -> Leaderboard:
    order, own = choice.order, None if page.own in page.lines else page.own
    about = [period_title(choice.period, seasons), ORDER_TITLES[order].lower()]
    about += [f"{FEWEST_GAMES[order]}+ games"] if order in FEWEST_GAMES else []
    about += ["people only"] * choice.people_only
    short = own and own.rank is None and count(FEWEST_GAMES[order] - own.games, "more game")
    return Leaderboard(
        choice._replace(page=page.number),
        f"{GAME_TYPES[choice.game_type].title} leaderboard",
        about,
        [row_of(line, order, line == page.own) for line in page.lines],
        _nobody(choice),
        row_of(own, order, is_own=True) if own else None,
        f"{short} to be ranked here." if short else "",
        (own.rank - 1) // PAGE + 1 if own and own.rank else None,
        _notes(choice, page),
        page.pages,
        played,
        _periods(choice, seasons, today),
    )


async def open_leaderboard(
    db: Reader, guild_id: int, user_id: int, choice: Choice, now: float
) -> Leaderboard:
    """With no game type chosen, it takes the first that has something to show."""
    played = await game_types(db, guild_id, user_id)
    candidates = [choice.game_type] if choice.game_type else played or [Rules().game]
    shown, page = candidates[0], Page()
    for game_type in candidates:
        board = Board(guild_id, game_type, choice.period, choice.people_only)
        found = await page_of(db, board, choice.order, choice.page, user_id)
        if found.total:
            shown, page = game_type, found
            break
    seasons = await seasons_of(db, guild_id)
    today = local(now, await zone_of(db, guild_id)).date()
    return leaderboard_view(choice._replace(game_type=shown), page, played, seasons, today)
