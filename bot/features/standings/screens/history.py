"""A player's finished games, a page at a time."""

from collections.abc import Sequence

from bot.chat.widgets.parts import BY_AGE, Screen, box, menu, notice, option, paging, safe, text
from bot.features.standings.views.history import company, remarks_on, result_words
from bot.people.accounts import mention
from bot.text import words
from db.results import GameSummary
from euchre.scorebook.ladder import Finish

PAGE = 6
_MARKS = {Finish.WON: "🏆", Finish.LOST: "▫️", Finish.TIED: "🤝", None: "▫️"}


def _entry(game: GameSummary, user_id: int) -> str:
    details = [
        f"game #{game.id}",
        words.rules_line(game.rules, game.minutes),
        *remarks_on(game, user_id),
    ]
    mark = "🚫" if game.voided else _MARKS[game.finish(user_id)]
    when = f"<t:{int(game.ended_at)}:R>"
    return (
        f"{mark} **{result_words(game, user_id)}** · {when}\n"
        f"{safe(company(game, user_id))}\n"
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
        option(
            f"Game {game.id}: {result_words(game, user_id)}", str(game.id), company(game, user_id)
        )
        for game in shown
    ]
    options = [offer for game, offer in zip(shown, offers, strict=True) if game.hands]
    name = safe(shown[0].participant(user_id).name)
    screen = box(
        text(f"### {name}'s games" + f" · page {page + 1}" * bool(page)),
        *(text(_entry(game, user_id)) for game in shown),
        menu("history-open", "Open a game", options) if options else None,
        menu("history-correct", "Correct a score", offers) if may_correct else None,
        paging(f"history:{user_id}", page, len(games) > PAGE, BY_AGE),
    )
    return Screen([screen])
