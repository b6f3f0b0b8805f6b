"""Seasons, and their podiums."""

from collections.abc import Mapping, Sequence
from datetime import tzinfo
from functools import partial

from bot.art.podium import draw_podium
from bot.chat.widgets import parts
from bot.chat.widgets.parts import (
    GOLD,
    Part,
    Screen,
    Style,
    Upload,
    box,
    button,
    menu,
    option,
    safe,
    text,
)
from bot.core.refusal import Refusal
from bot.features.standings.screens.leaderboard import entry
from bot.features.standings.views.leaderboard import (
    Choice,
    has_medal,
    rating_text,
    record_text,
    row_of,
)
from bot.text.words import count, day, listed
from db.boards import Board, season_period
from db.connection import Reader
from db.seasons import Season, seasons_of
from db.settings import zone_of
from db.standings import Order, Page, page_of
from euchre.forms import GAME_TYPES

SEASONS_LISTED = 25
ON_THE_PODIUM = 3


def _span(season: Season, zone: tzinfo) -> str:
    start = day(season.started_at, zone)
    return f"{start} to {day(season.ended_at, zone)}" if season.ended_at else f"Since {start}"


def seasons_screen(seasons: Sequence[Season], zone: tzinfo) -> Screen:
    current = seasons[0] if seasons and seasons[0].ended_at is None else None
    if current:
        now = f"**{safe(current.name)}** has been open since <t:{current.started_at:.0f}:D>."
        action = button("Close the season", "season:close", Style.DANGER)
    else:
        now = "No season is open. In a new one everybody starts level; all-time standings go on."
        action = button("Start a season", "season:start", Style.GOOD)
    offered = [option(s.name, str(s.number), _span(s, zone)) for s in seasons[:SEASONS_LISTED]]
    look_up = menu("season-podium", "Look up a season", offered) if offered else None
    return Screen([box(text("### Seasons", now), look_up, parts.row(action))])


def started(season: Season) -> Screen:
    news = "Everybody starts level, and every rated game counts from now."
    look = "-# `/leaderboard period:This season` shows the standings."
    return Screen([box(text(f"### {safe(season.name)} has begun", news, look), colour=GOLD)])


def confirm_closing(season: Season) -> Screen:
    return parts.notice(
        f"Close **{safe(season.name)}** and post its podium here? It cannot be reopened, "
        "and games still being played will not count in it.",
        buttons=[
            button("Close it", f"season-close:{season.number}", Style.DANGER),
            button("Keep it open", "season:list"),
        ],
    )


async def podium(db: Reader, guild_id: int, number: int) -> Screen:
    season = next((one for one in await seasons_of(db, guild_id) if one.number == number), None)
    if season is None:
        raise Refusal("There is no such season.")
    boards = {key: Board(guild_id, key, season_period(number)) for key in GAME_TYPES}
    pages = {key: await page_of(db, board, Order.RATING) for key, board in boards.items()}
    played = {key: page for key, page in pages.items() if page.lines}
    return _podium(season, played, await zone_of(db, guild_id))


def _podium(season: Season, pages: Mapping[str, Page], zone: tzinfo) -> Screen:
    """`pages` has the first page of each game type that was played."""
    sections: list[Part | None] = []
    uploads = []
    for game_type, page in pages.items():
        title = GAME_TYPES[game_type].title
        top = [line for line in page.lines if has_medal(line, Order.RATING)]
        if not top:
            continue
        places = [
            (
                line.rank or 0,
                line.names[0],
                f"{rating_text(line)} · {record_text(line.won, line.lost, line.tied)}",
            )
            for line in top
        ]
        footer = f"{title} · {count(page.total, 'player')}"
        leaders = listed([name for rank, name, _ in places if rank == places[0][0]])
        draw = partial(draw_podium, season.name, places, footer)
        uploads.append(Upload(f"podium-{game_type}.png", f"{title}: {leaders} on top.", draw))
        standings = Choice(game_type, season_period(season.number)).id("podium")
        sections += [
            parts.picture(uploads[-1]),
            text(*(entry(row_of(line, Order.RATING)) for line in top[: 2 * ON_THE_PODIUM])),
            parts.row(button(f"{title} standings", standings)),
        ]
    state = "final standings" if season.ended_at else "so far"
    heading = text(f"### {safe(season.name)}: {state}", f"-# {_span(season, zone)}")
    body = sections or [
        text("Nobody won a rated game." if pages else "No rated games were played.")
    ]
    return Screen([box(heading, *body, colour=GOLD)], tuple(uploads))
