"""How a night ended: the podium, the loner prize and the spreadsheet."""

from collections.abc import Iterator
from functools import partial

from bot.chat.widgets import parts
from bot.chat.widgets.parts import Screen, Upload, box, row, text
from bot.core.spreadsheet import csv_bytes
from bot.features.nights import views
from bot.features.nights.model import Night
from bot.features.nights.screens import words as say
from bot.features.nights.screens.places import (
    corrections,
    deals_button,
    manage_button,
    standings_button,
)
from bot.features.nights.screens.sign_up import why_not_played
from bot.gathering.screens.places import LEADERS, names_on, podium_picture, standing_line
from bot.gathering.screens.words import shown, some
from bot.text.words import count
from euchre.tournaments.ranking import Standing


def _prize(winners: list[str], marches: int) -> str:
    if not winners:
        return "Loner prize: nobody made a lone march"
    each = " each" * (len(winners) > 1)
    return f"Loner prize: {some(winners, 2)}, {marches} lone march{'es' * (marches > 1)}{each}"


def podium_screen(night: Night) -> Screen:
    rows = night.standings()
    if not rows:
        when = f"-# <t:{int(night.timetable.starts_at)}:F>" if night.timetable else None
        why = "No game of this night counts." if night.has_voids else why_not_played(night)
        why = why if night.tally is None else "Its tally has been removed."
        mendable = night.has_voids or (night.in_person and night.rounds)
        over = text(f"## {say.title(night)}", when, why, corrections(night))
        return Screen(
            [box(over, row(manage_button(night)) if mendable else None, colour=parts.GREY)]
        )
    lines, placed = views.standings(night), [one for one in rows if one.place]
    winners, marches = views.most_loners(night)
    counted = night.loners or not night.in_person
    footer = _prize(winners, marches) * counted
    podium = podium_picture(say.title(night), lines, footer)
    sheet = Upload(f"night-{night.id}.csv", "Every score of the night", partial(_csv, night, rows))
    played = sum(any(s.sheet.score for s in one.sittings) for one in night.rounds)
    played = played or max((len(line.points) for line in night.tally or ()), default=0)
    early = ", ended early" * (night.ending or played < night.length)
    champions = [names_on(one) for one in lines if one.place == 1]
    headline = f"{some(champions, 2)} won the night" if champions else "The night is over"
    runner_up = next((one for one in placed if one.place != 1), None)
    uploads = [podium]
    if bracket := night.bracket:
        uploads = [podium] * (bracket.champion is not None) + [*say.bracket_uploads(night)]
        headline = "The knockout has no winners" if bracket.champion is None else headline
    elif runner_up and runner_up.merit(night.format)[0] == placed[0].merit(night.format)[0]:
        headline += " on a tie-break"
    screen = box(
        text(f"## 🏆 {headline}", f"-# {say.title(night)} · {count(played, 'round')}{early}"),
        *map(parts.picture, uploads),
        text(*map(standing_line, lines[:LEADERS])),
        text(
            f"🎯 {_prize([*map(shown, winners)], marches)}." * counted,
            say.fairness_rule(night),
            corrections(night),
        ),
        parts.download(sheet),
        row(standings_button(night), deals_button(night), manage_button(night)),
        colour=parts.GOLD,
    )
    return Screen([screen], (*uploads, sheet))


def _csv(night: Night, rows: list[Standing]) -> bytes:
    numbers = range(len(night.rounds) or night.length)

    def cells(one: Standing) -> Iterator[tuple[str, str | float | None]]:
        yield "Place", one.place
        yield "Team" if night.in_teams else "Player", night.name_of(one.entrant)
        if night.secret:
            yield "Percent", round(float(one.percent), 2)
            yield "Matchpoints", one.matchpoints
            yield "Possible", one.possible
        yield "Points", one.points
        yield "Rounds", one.played
        yield "Points per round", round(float(one.average), 3)
        yield "Rounds won", None if night.tally else one.won
        yield "Lone marches", one.loners
        yield "Conceded", None if night.tally else one.conceded
        yield "Byes", one.byes
        yield from ((f"Round {number + 1}", one.by_round.get(number)) for number in numbers)

    table = [dict(cells(one)) for one in rows]
    return csv_bytes(list(table[0]), [list(line.values()) for line in table])
