"""The leaderboard. Each entry takes two short lines, which a phone shows without wrapping."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from bot.chat.widgets.parts import (
    GOLD,
    Part,
    Screen,
    Style,
    box,
    button,
    divider,
    menu,
    option,
    row,
    safe,
    text,
)
from bot.results.periods import period_title
from bot.text.words import count
from db.boards import ALL_TIME, season_period
from db.seasons import Season
from db.standings import PAGE, PAIRS_LISTED, Line, Order, Page
from euchre.forms import GAME_TYPES
from euchre.scorebook.standings import SETTLED_GAMES, SETTLED_PAIR_GAMES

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


def entry(line: Line, order: Order, mark: str = "") -> str:
    rate, rating = percent(line.won, line.games), rating_text(line)
    wins = count(line.won, "win")
    figure = {
        Order.RATING: rating,
        Order.LONERS: count(line.loners, "loner"),
        Order.EUCHRES: count(line.euchres, "euchre"),
    }.get(order, rate if order in FEWEST_GAMES else wins)
    details = [record_text(line.won, line.lost, line.tied), f"{rate} won"]
    if not order.of_pairs:
        details.append(f"streak {streak_text(line.streak)}")
        details += [f"rating {rating}"] * (order is not Order.RATING)
    place = MEDALS[line.rank or 0] if has_medal(line, order) else f"`{line.rank or '–':>2}`"
    names = " & ".join(map(safe, line.names))
    return f"{place} **{figure}**\u2002{names}{mark}\n-# {' · '.join(details)}"


def _nobody(choice: Choice) -> str:
    if fewest := FEWEST_GAMES.get(choice.order):
        return f"Nobody has played the {fewest} games that this order needs."
    if choice.order.of_pairs:
        return "No two people have played a rated game as partners yet."
    among = " among people only" * choice.people_only
    return (
        f"No rated games{among} yet. `/euchre start` opens a table.\n"
        "-# Practice, games to fewer than 5 and wins with a hint are not rated."
    )


def _own(page: Page, order: Order) -> Part | None:
    own = page.own
    if own is None or own in page.lines:
        return None
    short = own.rank is None and count(FEWEST_GAMES[order] - own.games, "more game")
    return text(entry(own, order, " ◂ you"), f"-# {short} to be ranked here." if short else None)


def _footer(choice: Choice, page: Page) -> Part:
    shown = (*page.lines, *filter(None, [page.own]))
    rated = not choice.order.of_pairs
    provisional = rated and any(one.games < SETTLED_GAMES for one in shown)
    listed = count(page.total, "player" if rated else "partnership")
    if not rated and page.total == PAIRS_LISTED:
        listed = f"the top {listed}"
    return text(
        "-# " + f"Page {page.number} of {page.pages} · " * (page.pages > 1) + listed,
        f"-# ? is provisional: under {SETTLED_GAMES} games." if provisional else None,
        "-# Ratings start afresh in each period." if rated and choice.period != ALL_TIME else None,
        "-# ⏳ Ratings are being recomputed." if page.stale else None,
    )


def _periods(choice: Choice, seasons: Sequence[Season], today: date) -> list[Part]:
    last_month = today.replace(day=1) - timedelta(days=1)
    offered = {ALL_TIME: "", f"{today:%Y-%m}": "This month", f"{last_month:%Y-%m}": "Last month"}
    for season in seasons[:SEASONS_OFFERED]:
        offered[season_period(season.number)] = "Past season" if season.ended_at else "This season"
    offered.setdefault(choice.period, "")
    return [
        option(period_title(period, seasons), period, about, chosen=period == choice.period)
        for period, about in offered.items()
    ]


def _paging(choice: Choice, page: Page) -> Part | None:
    def to(label: str, control: str, number: int) -> Part:
        there = number == page.number or not 1 <= number <= page.pages
        return button(label, choice._replace(page=number).id(control), disabled=there)

    if page.pages == 1:
        return None
    mine = None
    if page.own and page.own.rank and page.own not in page.lines:
        mine = to("My rank", "mine", (page.own.rank - 1) // PAGE + 1)
    return row(to("Previous", "back", page.number - 1), to("Next", "next", page.number + 1), mine)


def leaderboard(
    choice: Choice, page: Page, game_types: Sequence[str], seasons: Sequence[Season], today: date
) -> Screen:
    order, first_page = choice.order, choice._replace(page=1)
    about = [safe(period_title(choice.period, seasons)), ORDER_TITLES[order].lower()]
    about += [f"{FEWEST_GAMES[order]}+ games"] if order in FEWEST_GAMES else []
    about += ["people only"] * choice.people_only
    entries = [entry(line, order, " ◂ you" * (line == page.own)) for line in page.lines]
    own = _own(page, order)
    board = box(
        text(f"### {GAME_TYPES[choice.game_type].title} leaderboard", f"-# {' · '.join(about)}"),
        divider(),
        text(*entries or [_nobody(choice)]),
        divider() if entries or own else None,
        own,
        _footer(choice, page) if entries else None,
        colour=GOLD,
    )
    flipped = first_page._replace(people_only=not choice.people_only)
    switches = row(
        button("All games" if choice.people_only else "People only", flipped.id("people")),
        *(
            button(form.title, first_page._replace(game_type=key).id("game"), Style.PRIMARY)
            for key, form in GAME_TYPES.items()
            if key in game_types and key != choice.game_type
        ),
    )
    orders = [option(title, key, chosen=key is order) for key, title in ORDER_TITLES.items()]
    controls = (
        _paging(choice, page),
        menu(first_page.id("order"), "Order", orders),
        menu(first_page.id("period"), "Period", _periods(choice, seasons, today)),
        switches,
    )
    return Screen([board, *filter(None, controls)])
