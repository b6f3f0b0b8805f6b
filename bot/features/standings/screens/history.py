"""A player's finished games, a page at a time."""

from collections.abc import Sequence

from bot.chat.widgets.parts import Screen, box, button, menu, notice, option, row, safe, text
from bot.people.accounts import mention
from bot.text import words
from db.results import GameSummary
from euchre.scorebook.results import Ending
from euchre.scorebook.standings import Finish

PAGE = 6
_MARKS = {Finish.WON: "🏆", Finish.LOST: "▫️", Finish.TIED: "🤝", None: "▫️"}


def _result(game: GameSummary, user_id: int) -> str:
    """Such as "Won 10–6", with the player's own score first."""
    own = game.rules.side(game.participant(user_id).seat)
    score = [game.score[own], *(points for side, points in enumerate(game.score) if side != own)]
    finish = game.finish(user_id)
    shown = words.score_words(score)
    return f"{'Void' if game.voided else (finish or game.ending).capitalize()} {shown}"


def _company(game: GameSummary, user_id: int) -> str:
    seat = game.participant(user_id).seat
    partners = game.rules.partners(seat)
    others = [s for s in range(game.rules.players) if s != seat and s not in partners]
    said = [("with", partners)] * bool(partners) + [("against", tuple(others))]
    return ", ".join(
        f"{word} {words.listed([game.names[s] for s in seats])}" for word, seats in said
    )


def _remarks(game: GameSummary, user_id: int) -> list[str]:
    changes = [c.after - c.before for c in game.rating_changes if c.user_id == user_id]
    remarks = {
        "counts for nobody": game.voided,
        "practice": game.practice,
        "imported" if game.imported else "in person": not game.hands,
        "score corrected": bool(game.first_score),
        "left early": game.participant(user_id).left,
        "conceded": game.ending is Ending.CONCEDED,
        "unrated": not (changes or game.voided or game.practice),
    }
    ratings = [f"rating {change:+d}" for change in changes if not game.voided]
    return ratings + [remark for remark, applies in remarks.items() if applies]


def _entry(game: GameSummary, user_id: int) -> str:
    details = [f"game #{game.id}", words.rules_line(game.rules), *_remarks(game, user_id)]
    mark = "🚫" if game.voided else _MARKS[game.finish(user_id)]
    when = f"<t:{int(game.ended_at)}:R>"
    return (
        f"{mark} **{_result(game, user_id)}** · {when}\n"
        f"{safe(_company(game, user_id))}\n"
        f"-# {' · '.join(details)}"
    )


def history_screen(
    games: Sequence[GameSummary], user_id: int, page: int, may_correct: bool = False
) -> Screen:
    """`games` has one more than a page, if there are older ones."""
    shown = games[:PAGE]
    if not shown:
        who = mention(user_id, "That player")
        return notice(f"{who} has no finished games here. `/euchre start` opens a table.")
    offers = [
        option(f"Game {game.id}: {_result(game, user_id)}", str(game.id), _company(game, user_id))
        for game in shown
    ]
    options = [offer for game, offer in zip(shown, offers, strict=True) if game.hands]
    paging = row(
        button("◀ Newer", f"history:{user_id}:{page - 1}", disabled=not page),
        button("Older ▶", f"history:{user_id}:{page + 1}", disabled=len(games) <= PAGE),
    )
    name = safe(shown[0].participant(user_id).name)
    screen = box(
        text(f"### {name}'s games" + f" · page {page + 1}" * bool(page)),
        *(text(_entry(game, user_id)) for game in shown),
        menu("history-open", "Open a game", options) if options else None,
        menu("history-correct", "Correct a score", offers) if may_correct else None,
        paging if page or len(games) > PAGE else None,
    )
    return Screen([screen])
