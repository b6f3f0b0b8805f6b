"""How a file was read: a question about it, why it has no games, or the games to check."""

from collections import Counter
from zlib import crc32

from bot.chat.widgets.parts import (
    GOLD,
    GREY,
    RED,
    Part,
    Screen,
    Style,
    box,
    button,
    divider,
    row,
    rows,
    safe,
    text,
)
from bot.features.importing.preview import Draft, Preview
from bot.features.importing.reading.model import Question
from bot.features.importing.screens.columns import brief_columns, columns_of
from bot.features.importing.screens.tally import tally_part
from bot.features.importing.screens.words import closed_warning, few, fitted, games_words, page_of
from bot.people.matching import TypedName
from bot.text.words import count, listed
from euchre.scorebook.in_person import doubt_about_score

NAMES_SHOWN, LEADERS_SHOWN, ROWS_SHOWN = 8, 3, 15


def mark_of(question: Question) -> int:
    """For its buttons, so that a second click cannot answer the question after it."""
    return crc32(ascii(question[:3]).encode())


def unreadable(reason: str, *actions: Part | None) -> Screen:
    lines = fitted(map(safe, reason.split("\n")), 3500)
    return Screen([box(text("### Nothing was imported", *lines), row(*actions), colour=RED)])


def _revising(draft: Draft) -> list[Part]:
    columns = [button("Columns", f"import-columns:{draft.key}:0")] * bool(columns_of(draft))
    columns *= draft.reading.tally is None
    return columns + [button("Undo answer", f"import-unanswer:{draft.key}")] * bool(draft.answers)


def _last_row(key: str, style: Style = Style.PLAIN, *, ready: bool) -> Part | None:
    go = button("Import", f"import-go:{key}", style, disabled=not ready)
    return row(go, button("Cancel", f"import-cancel:{key}"))


def _question_screen(draft: Draft, question: Question) -> Screen:
    about = f"{draft.key}:{mark_of(question)}"
    answers = [
        button(
            label,
            f"import-answer:{about}:{at}",
            Style.PLAIN if "leave" in label.casefold() or question.typed else Style.PRIMARY,
        )
        for at, label in enumerate(question.choices.values())
    ]
    if question.typed:
        answers.insert(0, button("Type it", f"import-type:{about}", Style.PRIMARY))
    asked = text(
        f"### {safe(question.text)}",
        *fitted((f"{'> ' * (' · ' in one)}{safe(one)}" for one in question.details), 3000),
    )
    actions = row(*_revising(draft)), _last_row(draft.key, ready=False)
    return Screen([box(asked, *rows(answers, 2), colour=GOLD), *filter(None, actions)])


def _left_out(draft: Draft) -> list[str]:
    every = (*draft.reading.faults, *draft.reading.skipped, *draft.reading.notes)
    return [f"{safe(place)}: {safe(why)}" for place, why in every]


def skipped_screen(draft: Draft, page: int) -> Screen:
    shown, more = page_of(_left_out(draft), page, ROWS_SHOWN)
    actions = row(
        button("More rows", f"import-skipped:{draft.key}:{page + 1}") if more else None,
        button("Back", f"import-preview:{draft.key}"),
    )
    return Screen([box(text("### Left out", *fitted(shown, 3800)), actions)])


def _matched(person: TypedName) -> str:
    same = person.match is None or person.match.name == person.name
    return person.name if same or not person.match else f"{person.name} → {person.match.name}"


def _games_part(preview: Preview) -> list[str]:
    games = preview.games
    shown = [games[at] for at in sorted({0, len(games) // 2, len(games) - 1}) if games]
    shown += [change.game for change in preview.corrections[: 3 - len(shown)]]
    leaders = [f"{safe(n)} {won}–{lost}" for n, won, lost in preview.leaders(LEADERS_SHOWN)]
    return [
        *fitted((f"-# {safe(game.place)}\n{safe(game.sentence())}" for game in shown), 900),
        *[f"🏆 **Most wins:** {', '.join(leaders)}"] * bool(leaders),
    ]


def _warnings(preview: Preview) -> list[str | None]:
    """A score that no game to its target ends on stands out, unless the club plays otherwise."""
    typed = [game for game in preview.games if not game.exported]
    kinds = {(game.rules, game.score) for game in typed}
    doubted = {kind for kind in kinds if doubt_about_score(*kind)}
    odd = [game.place for game in typed if (game.rules, game.score) in doubted]
    seasons = few(preview.unknown_seasons, 3)
    return [
        preview.clash and f"⛔ {safe(preview.clash)} Change one of them.",
        f"⚠️ Check {few(odd, 3)}: an unusual final score."
        if 0 < 2 * len(odd) <= len(typed)
        else None,
        seasons and f"⚠️ This server has no season called {seasons}. Those games go by their dates.",
        closed_warning(preview.closed),
    ]


def _names(preview: Preview) -> list[str]:
    people = preview.people
    groups = {
        "✅ **Members:**": [p for p in people.values() if p.is_member],
        "📝 **Staying as names:**": [p for p in people.values() if p.settled and not p.is_member],
        "❓ **Not matched:**": (unasked := [p for p in people.values() if not p.settled]),
    }
    names = (f"{title} {few(map(_matched, g), NAMES_SHOWN)}" for title, g in groups.items() if g)
    later = "-# Anyone not matched stays a name, and can be linked later."
    return [*fitted(names, 700), *[later] * bool(unasked)]


def _actions(preview: Preview, *more: Part) -> list[Part]:
    draft, key = preview.draft, preview.draft.key
    unasked = [one for one in preview.people.values() if not one.settled]
    matching = [button("All names" if unasked else "Check the names", f"import-names:{key}:0")]
    if unasked:
        first = next(at for at, one in enumerate(draft.people.values()) if one is unasked[0])
        label = f"Match {count(len(unasked), 'name')}"
        matching.insert(0, button(label, f"import-who:{key}:{first}", Style.PRIMARY))
    go = _last_row(key, Style.PLAIN if unasked else Style.GOOD, ready=not preview.clash)
    return [*filter(None, (row(*matching), row(*_revising(draft), *more), go))]


def preview_screen(preview: Preview) -> Screen:
    draft, games, people = preview.draft, preview.games, preview.people
    if preview.question:
        return _question_screen(draft, preview.question)
    if draft.reading.problem:
        hint = "\nIf I have taken a column wrongly, press Columns." * bool(columns_of(draft))
        return unreadable(draft.reading.problem + hint, *_revising(draft))
    if tally := draft.reading.tally:
        return Screen([tally_part(preview, tally, text(*_names(preview))), *_actions(preview)])
    key, corrected, left_out = draft.key, len(preview.corrections), _left_out(draft)
    repeats = len(draft.reading.games) - len(games) - corrected
    skipped = [f"The server already has {games_words(repeats)}."] * bool(repeats)
    skipped += ["**Left out**", *fitted(left_out[:3], 400)] * bool(left_out)
    more = [button(f"All {len(left_out):,} left out", f"import-skipped:{key}:0")] * bool(
        left_out[3:]
    )
    if not (games or corrected):
        said = text("### Nothing new to import", *skipped)
        return Screen([box(said, row(*_revising(draft), *more), colour=GREY)])

    doing = [f"import {games_words(len(games))}"] * bool(games)
    doing += [f"correct {count(corrected, 'score')}"] * bool(corrected)
    kinds = Counter(game.rules.type.title for game in games)
    counts = [f"{games_words(n)} of {title}" for title, n in kinds.items()]
    summary = box(
        text(
            f"### {listed(doing).capitalize()}?",
            f"{' · '.join(counts)} · {len(people):,} people" if games else None,
            *_games_part(preview),
        ),
        divider(),
        text(
            *_names(preview),
            None if games else "No games are added.",
            *fitted(filter(None, _warnings(preview)), 700),
            *skipped,
        ),
        divider(),
        text(
            *["**Columns**", *fitted(brief_columns(draft), 700)] * bool(columns_of(draft)),
            "Ratings will be recomputed, and I will announce it here.",
        ),
        colour=GOLD,
    )
    return Screen([summary, *_actions(preview, *more)])
