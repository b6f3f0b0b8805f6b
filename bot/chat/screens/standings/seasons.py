"""Seasons, and corrections to the record."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import partial

from bot.art.podium import draw_podium
from bot.chat.screens.common import parts
from bot.chat.screens.common.parts import (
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
from bot.chat.screens.standings.leaderboard import Choice, entry, rating_text, record_text
from bot.text.words import count, listed
from db.boards import season_period
from db.results import GameSummary
from db.seasons import Season
from db.standings import Order, Page
from euchre.forms import GAME_TYPES

SEASONS_LISTED = 25
ON_THE_PODIUM = 3


def _day(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%d %b %Y}".lstrip("0")


def _span(season: Season) -> str:
    start = _day(season.started_at)
    return f"{start} to {_day(season.ended_at)}" if season.ended_at else f"Since {start}"


def seasons_screen(seasons: Sequence[Season]) -> Screen:
    current = seasons[0] if seasons and seasons[0].ended_at is None else None
    if current:
        now = f"**{safe(current.name)}** has been open since <t:{current.started_at:.0f}:D>."
        action = button("Close the season", "season:close", Style.DANGER)
    else:
        now = "No season is open. In a new one everybody starts level; all-time standings go on."
        action = button("Start a season", "season:start", Style.GOOD)
    offered = [option(s.name, str(s.number), _span(s)) for s in seasons[:SEASONS_LISTED]]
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


def podium(season: Season, pages: Mapping[str, Page]) -> Screen:
    """`pages` has the first page of each game type that was played."""
    sections: list[Part | None] = []
    uploads = []
    for game_type, page in pages.items():
        title = GAME_TYPES[game_type].title
        top = [line for line in page.lines if (line.rank or 0) <= ON_THE_PODIUM]
        places = [
            (
                line.rank or 0,
                line.names[0],
                f"{rating_text(line)} · {record_text(line.won, line.lost, line.tied)}",
            )
            for line in top
        ]
        footer = f"{title} · {count(page.total, 'player')}"
        leaders = listed([name for rank, name, _ in places if rank == 1])
        draw = partial(draw_podium, season.name, places, footer)
        uploads.append(Upload(f"podium-{game_type}.png", f"{title}: {leaders} on top.", draw))
        standings = Choice(game_type, season_period(season.number)).id("podium")
        sections += [
            parts.picture(uploads[-1]),
            text(*(entry(line, Order.RATING) for line in top[: 2 * ON_THE_PODIUM])),
            parts.row(button(f"{title} standings", standings)),
        ]
    state = "final standings" if season.ended_at else "so far"
    heading = text(f"### {safe(season.name)}: {state}", f"-# {_span(season)}")
    body = sections or [text("No rated games were played.")]
    return Screen([box(heading, *body, colour=GOLD)], tuple(uploads))


def sides_of(game: GameSummary) -> list[tuple[str, int]]:
    """Each side's names, as they were typed, and its score."""
    seats_of = game.rules.seats_of
    return [
        (" & ".join(game.names[seat] for seat in seats_of(side)), points)
        for side, points in enumerate(game.score)
    ]


def suggestion(game: GameSummary) -> str:
    sides = " v ".join(f"{names} {points}" for names, points in sides_of(game))
    return f"#{game.id}{' (void)' * game.voided} · {_day(game.ended_at)} · {sides}"[:100]


def _described(game: GameSummary) -> list[str]:
    return [
        f"-# {game.rules.type.title} · game {game.id} · <t:{game.ended_at:.0f}:f>",
        *(f"**{points}**\u2002{safe(names)}" for names, points in sides_of(game)),
    ]


def confirm_voiding(game: GameSummary) -> Screen:
    if game.voided:
        question = "This game is void. Make it count again?"
        action = button("Restore it", f"void:{game.id}:0", Style.GOOD)
    else:
        question = "Void this game? It will count for nobody, and later ratings are recomputed."
        action = button("Void it", f"void:{game.id}:1", Style.DANGER)
    return parts.notice(question, *_described(game), buttons=[action])


def corrected(game: GameSummary, voided: bool, *, done: bool) -> Screen:
    news = f"Game {game.id} {'is void' if voided else 'counts again'}."
    if not done:
        return parts.notice(f"⏳ {news} Recomputing the ratings…", *_described(game))
    return parts.notice(
        f"✅ {news} The standings have been recomputed.",
        *_described(game),
        buttons=[button("Undo", f"void:{game.id}:{not voided:d}")],
    )


def recorded(game: GameSummary) -> Screen:
    changes = [
        f"{safe(game.participant(user_id).name)}: {before} → **{after}**"
        for user_id, before, after in game.rating_changes
    ]
    return Screen(
        [box(text("### Played in person", *_described(game)), parts.divider(), text(*changes))]
    )
