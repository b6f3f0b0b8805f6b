"""Changes to the record: adding a game played in person, and correcting or voiding one."""

from collections.abc import Sequence
from datetime import tzinfo

import discord

from bot.chat.widgets.forms import form
from bot.chat.widgets.parts import (
    GOLD,
    GREY,
    Part,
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
from bot.chat.widgets.table_ids import review
from bot.features.standings.views.leaderboard import Choice
from bot.people.accounts import accounts, mentions
from bot.results.book import News
from bot.tables.setup import computer_name
from bot.text.words import day, listed, score_words
from db.boards import season_period
from db.results import GameSummary
from euchre.scorebook.in_person import doubt_about_score, typed_game
from euchre.scorebook.results import Result, rank_sides

CANCEL = button("Cancel", "scorebook-cancel")
TOLD = "-# I will announce it, and tell its players."


def suggestion(game: GameSummary, zone: tzinfo) -> str:
    sides = " v ".join(f"{side} {n}" for side, n in named_sides(game.rules, game.names, game.score))
    return f"#{game.id}{' (void)' * game.voided} · {day(game.ended_at, zone)} · {sides}"[:100]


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
        TOLD,
    )
    asked = text(f"### {question}", *_described(game))
    return Screen([box(asked, divider(), effects, row(action, CANCEL), colour=GOLD)])


def _verdict(game: GameSummary, ranks: Sequence[int] | None) -> str:
    if ranks is None:
        return "It has no result."
    first = [side for side, rank in enumerate(ranks) if not rank]
    if len(first) == len(ranks):
        return "It is a tie."
    stayed = {one.seat: one.name for one in game.participants if one.last_hand is None}
    seats = (seat for side in first for seat in game.rules.seats_of(side))
    names = [safe(stayed.get(seat) or computer_name(seat)) for seat in seats]
    if first[1:]:
        return f"{listed(names)} share first place."
    return f"{listed(names)} {'win' if names[1:] else 'wins'}."


def _correct_id(game: GameSummary, score: Sequence[int]) -> str:
    return f"corrected:{game.id}:{','.join(map(str, (*score, *game.score)))}"


def score_form(game: GameSummary) -> discord.ui.Modal:
    sides = enumerate(named_sides(game.rules, game.names, game.score))
    fields = {f"side{n}": (f"{side[:37]}: points", str(points)) for n, (side, points) in sides}
    return form(f"Correct game {game.id}", f"correcting:{game.id}", fields, longest=4)


def hand_by_hand(game: GameSummary, custom_id: str) -> Screen:
    return notice(
        f"Game {game.id} was part of a duplicate night, which is scored hand by hand.",
        buttons=[button("Correct a hand", custom_id, Style.PRIMARY)],
    )


def confirm_correcting(game: GameSummary, score: Sequence[int], warnings: Sequence[str]) -> Screen:
    ranks = rank_sides(typed_game(game.rules, score))
    if (score, ranks) == (game.score, game.ranks):
        return notice(f"Game {game.id} already has that score. Nothing has changed.")
    asked = text(f"### Correct game {game.id}?", *score_lines(game.rules, game.names, score))
    doubt = doubt_about_score(game.rules, score, game.minutes)
    effects = text(
        f"{_verdict(game, ranks)} It was {score_words(game.score)}.",
        *(f"⚠️ {safe(warning)}" for warning in filter(None, (doubt, *warnings))),
        TOLD,
    )
    action = button("Correct it", _correct_id(game, score), Style.DANGER)
    return Screen([box(asked, divider(), effects, row(action, CANCEL), colour=GOLD)])


def _what_became(before: GameSummary, after: GameSummary) -> str:
    if before.voided == after.voided:
        return f"Game {after.id} is corrected"
    return f"Game {after.id} {'is void' if after.voided else 'counts again'}"


def amended(before: GameSummary, after: GameSummary, *, done: bool) -> Screen:
    news = _what_became(before, after)
    if not done:
        return notice(f"⏳ {news}. Recomputing the ratings…", *_described(after))
    back = button("Undo", f"void:{after.id}:{before.voided:d}")
    if before.voided == after.voided:
        back = button("Correct again", f"correct:{after.id}")
    said = f"✅ {news}. The standings have been recomputed."
    return notice(said, *_described(after), buttons=[back])


def announcement(news: News) -> Screen:
    before, game, by = news.before, news.after, safe(news.by or "The organiser")
    how = f"{by} {'voided' if game.voided else 'restored'} it."
    if before.voided == game.voided:
        how = f"{_verdict(game, game.ranks)} {by} changed it from {score_words(before.score)}."
    changed = standings = None
    if closed := news.closed:
        changed = f"⚠️ The final standings of **{safe(closed.name)}** have changed."
        board = Choice(game.rules.game, season_period(closed.number))
        standings = button("See the standings", board.id("podium"))
    players = accounts(person.user_id for person in game.participants)
    told = text(f"{how} Standings and ratings follow.", changed, mentions(players))
    said = text(f"### {_what_became(before, game)}", *_described(game)), divider(), told
    return Screen([box(*said, row(standings), colour=GREY)], pings=players)


def confirm_report(result: Result, new: Sequence[str], custom_id: str) -> Screen:
    game, names = result.game, [person.name for person in result.participants]
    doubt = doubt_about_score(game.rules, game.score)
    asked = text(
        "### Is this score right?" if doubt else "### Record this game?",
        *score_lines(game.rules, names, game.score),
        doubt and f"⚠️ {doubt}",
        f"-# New to this server: {listed([*map(safe, new)])}" if new else None,
    )
    record = button("Record it", custom_id, Style.PRIMARY)
    return Screen([box(asked, row(record, CANCEL), colour=GOLD)])


def recorded(game: GameSummary) -> Screen:
    changes = [
        f"{safe(game.participant(user_id).name)}: {before} → **{after}**"
        for user_id, before, after in game.rating_changes
    ]
    said = text("### Played in person", *_described(game)), divider(), text("Ratings", *changes)
    return Screen([box(*said, _buttons(game))])


def as_it_stands(game: GameSummary) -> Screen:
    """In place of the result that was first posted."""
    heading = f"Game {game.id} is void" if game.voided else _verdict(game, game.ranks).rstrip(".")
    note = game.first_score and f"-# Corrected from {score_words(game.first_score)}."
    said = text(f"### {heading}", *_described(game), note or None)
    return Screen([box(said, _buttons(game), colour=GREY if game.voided else GOLD)])


def _buttons(game: GameSummary) -> Part | None:
    if game.hands:
        return row(review(game.id), button("Replay", f"replay:{game.id}"))
    buttons = button("Correct", f"correct:{game.id}"), button("Undo", f"record-undo:{game.id}")
    return None if game.voided else row(*buttons)
