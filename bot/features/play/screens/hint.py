"""A hint: the best move, why, and what the others are worth."""

from bot.chat.widgets.faces import Faces
from bot.text.words import move_words, signed
from euchre.ai.conventions import allowed
from euchre.ai.evaluation import Evaluation
from euchre.coach.reasons import is_for_the_score, reason
from euchre.moves import Move
from euchre.views import View

ALTERNATIVES = 4
#: Points. A smaller gap is not worth a player's worry, however well it is measured.
TOO_CLOSE = 0.02


def hint_text(view: View, evaluation: Evaluation, faces: Faces, open_hands: bool = False) -> str:
    best, points = evaluation.best, evaluation.points
    for_the_score = is_for_the_score(evaluation)

    def line(move: Move) -> str:
        said = f"-# `{signed(points[move])}` {move_words(move, view.board, faces)}"
        if move not in allowed(view):
            return f"{said} · breaks your convention"
        if for_the_score:
            return f"{said} · wins {evaluation.wins[move]:.0%}"
        gap = abs(points[best] - points[move])
        close = move != best and gap <= max(TOO_CLOSE, 2 * evaluation.error(best, move))
        return said + " · about as good" * close

    others = sorted((move for move in view.legal if move != best), key=lambda move: -points[move])
    lines = [f"💡 **Hint: {move_words(best, view.board, faces)}**", reason(view, evaluation)]
    if others:
        lines += map(line, [best, *others[:ALTERNATIVES]])
        lines.append("-# Expected points this hand: your side's, less your opponents'.")
        if open_hands:
            lines.append("-# As in a real game, this ignores the other players' open hands.")
    return "\n".join(lines)
