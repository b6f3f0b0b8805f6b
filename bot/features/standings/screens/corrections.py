"""Corrections to the record: voiding a game, and adding one that was played in person."""

import base64
import struct
from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.widgets.parts import (
    GOLD,
    GREY,
    Screen,
    Style,
    box,
    button,
    divider,
    notice,
    row,
    safe,
    text,
)
from bot.chat.widgets.phrases import named_sides, score_lines
from bot.features.standings.screens.leaderboard import Choice
from bot.text.words import day
from db.boards import season_period
from db.results import GameSummary
from db.seasons import Season
from euchre.forms import GAME_TYPES
from euchre.scorebook.results import Result

CANCEL = button("Cancel", "scorebook-cancel")


class Report(NamedTuple):
    """A game played in person, in few enough characters to ride in a custom_id."""

    #: Taken in advance, so that a second tap records nothing more.
    game_id: int
    game_type: str
    winning_score: int
    losing_score: int
    winners: tuple[int, ...]
    losers: tuple[int, ...]

    def packed(self) -> str:
        users, kind = (*self.winners, *self.losers), [*GAME_TYPES].index(self.game_type)
        about = self.game_id, kind, self.winning_score, self.losing_score, len(self.winners)
        return base64.urlsafe_b64encode(
            struct.pack(f">QBhhB{len(users)}Q", *about, *users)
        ).decode()

    @classmethod
    def unpack(cls, packed: str) -> "Report":
        data = base64.urlsafe_b64decode(packed)
        layout = f">QBhhB{(len(data) - struct.calcsize('>QBhhB')) // 8}Q"
        game_id, kind, won, lost, winners, *users = struct.unpack(layout, data)
        sides = tuple(users[:winners]), tuple(users[winners:])
        return cls(game_id, [*GAME_TYPES][kind], won, lost, *sides)


def suggestion(game: GameSummary) -> str:
    sides = " v ".join(f"{side} {n}" for side, n in named_sides(game.rules, game.names, game.score))
    return f"#{game.id}{' (void)' * game.voided} · {day(game.ended_at)} · {sides}"[:100]


def _described(game: GameSummary) -> list[str]:
    return [
        *score_lines(game.rules, game.names, game.score),
        f"-# {game.rules.type.title} · game {game.id} · <t:{game.ended_at:.0f}:f>",
    ]


def confirm_voiding(game: GameSummary, warnings: Sequence[str]) -> Screen:
    if game.voided:
        question, effect = "Make this void game count again?", "It will count for its players"
        action = button("Restore it", f"void:{game.id}:0", Style.GOOD)
    else:
        question, effect = "Void this game?", "It will count for nobody"
        action = button("Void it", f"void:{game.id}:1", Style.DANGER)
    effects = text(
        f"{effect}, and later ratings are recomputed.",
        *(f"⚠️ {safe(warning)}" for warning in warnings),
        "-# I will announce it in this channel.",
    )
    asked = text(f"### {question}", *_described(game))
    return Screen([box(asked, divider(), effects, row(action, CANCEL), colour=GOLD)])


def corrected(game: GameSummary, voided: bool, *, done: bool) -> Screen:
    news = f"Game {game.id} {'is void' if voided else 'counts again'}."
    if not done:
        return notice(f"⏳ {news} Recomputing the ratings…", *_described(game))
    return notice(
        f"✅ {news} The standings have been recomputed.",
        *_described(game),
        buttons=[button("Undo", f"void:{game.id}:{not voided:d}")],
    )


def announcement(game: GameSummary, voided: bool, by: str, closed: Season | None) -> Screen:
    news = f"{safe(by)} {'voided' if voided else 'restored'} it. Ratings have been recomputed."
    changed = standings = None
    if closed:
        changed = f"⚠️ The final standings of **{safe(closed.name)}** have changed."
        board = Choice(game.rules.game, season_period(closed.number))
        standings = button("See the standings", board.id("podium"))
    heading = f"### Game {game.id} {'is void' if voided else 'counts again'}"
    said = text(heading, *_described(game)), divider(), text(news, changed)
    return Screen([box(*said, row(standings), colour=GREY)])


def confirm_recording(result: Result, doubt: str, report: Report) -> Screen:
    game, names = result.game, [person.name for person in result.participants]
    asked = text("### Is this score right?", *score_lines(game.rules, names, game.score), doubt)
    record = button("Record it", f"record:{report.packed()}", Style.PRIMARY)
    return Screen([box(asked, row(record, CANCEL), colour=GOLD)])


def recorded(game: GameSummary) -> Screen:
    changes = [
        f"{safe(game.participant(user_id).name)}: {before} → **{after}**"
        for user_id, before, after in game.rating_changes
    ]
    said = text("### Played in person", *_described(game)), divider(), text("Ratings", *changes)
    return Screen([box(*said, row(button("Undo", f"record-undo:{game.id}")))])
