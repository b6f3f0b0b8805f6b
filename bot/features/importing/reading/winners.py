"""Who won each game. Where the winners and the score disagree, or neither tells, it asks."""

from collections.abc import Iterator, Sequence

from bot.core.names import spelling_of
from bot.features.importing.reading.model import LEAVE_OUT, LIKEWISE, Reading
from bot.features.importing.reading.scores import UNCLEAR, Entry
from bot.text.words import score_words


def settled(entries: Sequence[Entry], reading: Reading) -> Iterator[Entry]:
    """Each with its winners first, and its score in the order of its sides."""
    doubts = sum(not _is_clear(entry) for entry in entries)
    for entry in entries:
        score, winner = entry.score, entry.winner
        if not _is_clear(entry):
            if (winner := _ask_who_won(entry, doubts > 1, reading)) is None:
                reading.skip(entry.line.place, "no clear winner")
                continue
        elif winner is None or len(set(score)) == 1:
            if winner not in (None, UNCLEAR) and not _is_tie(entry, reading):
                reading.skip(entry.line.place, "a winner, and a level score")
                continue
            winner = score.index(max(score))
        if entry.ranked or score[winner] < max(score):
            high, *rest = sorted(score, reverse=True)
            score = (*rest[:winner], high, *rest[winner:])
        order = sorted(range(len(score)), key=lambda at: (at != winner, -score[at]))
        sides, score = [entry.sides[at] for at in order], tuple(score[at] for at in order)
        yield entry._replace(sides=sides, score=score, first=spelling_of(entry.sides[0][0]))


def _is_tie(entry: Entry, reading: Reading) -> bool:
    asked = f"{entry.line.place} has a winner, and a level score. Was it a tie?"
    details = entry.line.words(), LIKEWISE
    return reading.agrees("tie", asked, *details, yes="A tie", no="Leave it out")


def _is_clear(entry: Entry) -> bool:
    score, winner = entry.score, entry.winner
    if len(set(score)) == 1:
        return True
    if winner is None or winner == UNCLEAR:
        return winner is None and not entry.ranked
    return score[0 if entry.ranked else winner] == max(score)


def _ask_who_won(entry: Entry, many: bool, reading: Reading) -> int | None:
    line, score, named = entry.line, entry.score, entry.winner not in (None, UNCLEAR)
    choices = {str(at): " & ".join(side) for at, side in enumerate(entry.sides)}
    choices[LEAVE_OUT] = "Leave it out"
    if many:
        if named:
            choices["all named"] = "Always the named winners"
        elif entry.ranked:
            choices["all 0"] = "Always the first named"
        if not entry.ranked:
            choices["all higher"] = "Always the higher score"
        choices[f"all {LEAVE_OUT}"] = "Leave out all such rows"
    answer = reading.ask_each(
        f"won:{line.table.key}",
        line.place,
        f"Who won {line.where}?",
        choices,
        line.words(),
        "The named winners have the lower score."
        if named
        else "The row does not say whose score is whose.",
        f"Whoever you choose will have won {score_words(sorted(score, reverse=True))}.",
    )
    meant = {"named": entry.winner, "higher": score.index(max(score)), LEAVE_OUT: None}
    return meant[answer] if answer in meant else int(answer)
