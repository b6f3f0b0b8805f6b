"""A finished game, as one of its players had it."""

from bot.text import words
from db.results import GameSummary
from euchre.scorebook.results import Ending


def result_words(game: GameSummary, user_id: int) -> str:
    """Such as "Won 10–6", with the player's own score first."""
    own = game.rules.side(game.participant(user_id).seat)
    score = [game.score[own], *(points for side, points in enumerate(game.score) if side != own)]
    finish = game.finish(user_id)
    shown = words.score_words(score)
    return f"{'Void' if game.voided else (finish or game.ending).capitalize()} {shown}"


def company(game: GameSummary, user_id: int) -> str:
    seat = game.participant(user_id).seat
    partners = game.rules.partners(seat)
    others = [s for s in range(game.rules.players) if s != seat and s not in partners]
    said = [("with", partners)] * bool(partners) + [("against", tuple(others))]
    return ", ".join(
        f"{word} {words.listed([game.names[s] for s in seats])}" for word, seats in said
    )


def remarks_on(game: GameSummary, user_id: int) -> list[str]:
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
