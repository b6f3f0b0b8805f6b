"""A league's standings: as text, as a picture and as a spreadsheet."""

from functools import partial

from bot.art.league_table import draw_league_table
from bot.chat.widgets import parts
from bot.chat.widgets.parts import Part, Screen, Upload, box, button, row, text
from bot.core.spreadsheet import csv_bytes
from bot.features.leagues import views
from bot.features.leagues.model import Kind, League
from bot.features.leagues.screens.fixture import team_names
from bot.gathering.screens.bracket import bracket_lines, bracket_picture
from bot.gathering.screens.places import standing_line
from bot.gathering.screens.words import shown
from euchre.tournaments.league import FIRST_PLACE, LAST_PLACE

PAGE = 32


def tie_breaks(league: League) -> str:
    if league.kind is Kind.SERIES:
        return (
            f"-# A night is worth {FIRST_PLACE} to its winner, falling evenly to {LAST_PLACE} for "
            f"last. Your best {league.best_nights} count. Ties: best night, then next best."
        )
    return (
        "-# Ranked by wins, in this league's fixtures only. Ties: wins among those level, "
        "point difference, points scored."
    )


def standings_button(league: League) -> Part:
    return button("Standings", f"league-standings:{league.id}:0")


def sheet_of(league: League) -> Upload:
    return Upload(f"league-{league.id}.csv", "The standings", partial(_csv, league))


def _csv(league: League) -> bytes:
    rows: list[tuple[object, ...]] = []
    if league.kind is Kind.SERIES:
        earned = [{p.user_id: p.points for p in night.placings} for night in league.nights]
        header = "Place,Player,Points,Nights"
        header += "".join(f",Night {number}" for number in range(1, len(earned) + 1))
        for place, one in league.series:
            points = (night.get(one.player) for night in earned)
            rows.append((place, league.name_of(one.player), one.total, len(one.nights), *points))
    else:
        final = league.places() if league.ended_at else {}
        header = "Place,Pair,Players,Won,Lost,Forfeited,Scored,Conceded,Difference,Final place"
        for place, r in league.table:
            names = league.name_of(r.team), league.players_of(r.team)
            record = r.won, r.lost, r.forfeited, r.scored, r.conceded, r.difference
            rows.append((place, *names, *record, final.get(r.team)))
    return csv_bytes(header.split(","), rows)


def standings_screen(league: League, user_id: int, page: int = 0) -> Screen:
    everyone, series = views.standings(league), league.kind is Kind.SERIES
    heading = text(f"### {shown(league.name)}")
    if not everyone:
        return Screen([box(heading, text("Nobody has played yet.", tie_breaks(league)))])
    last = (len(everyone) - 1) // PAGE
    page = max(0, min(page, last))
    lines, own = everyone[page * PAGE :][:PAGE], user_id if series else league.team_of(user_id)
    headings = ("Points", "Nights") if series else ("Won", "Lost", "+/-")
    rows = [(line.place or 0, line.name, line.details) for line in lines]
    draw = partial(
        draw_league_table, league.name, headings, rows, 0 if series else league.playoff_places
    )
    picture = Upload("standings.png", "The standings, as listed below.", draw)
    sheet = sheet_of(league)
    turn = f"league-standings:{league.id}"
    screen = box(
        heading,
        parts.picture(picture),
        text(*(standing_line(one, own) for one in lines)),
        text(tie_breaks(league)),
        parts.download(sheet),
        row(
            button("Previous", f"{turn}:{page - 1}") if page else None,
            button("Next", f"{turn}:{page + 1}") if page < last else None,
            button("Play-offs", f"league-bracket:{league.id}") if league.seeds else None,
        ),
    )
    return Screen([screen], (picture, sheet))


def bracket_screen(league: League) -> Screen:
    if (bracket := league.bracket) is None:
        return parts.notice("The play-offs are drawn once every other fixture is settled.")
    names = team_names(league)
    drawn = bracket_picture(league.name, bracket, names)
    said = text(f"### {shown(league.name)}: play-offs", *bracket_lines(bracket, names))
    return Screen([box(parts.picture(drawn), said, row(standings_button(league)))], (drawn,))
