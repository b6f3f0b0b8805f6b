"""Who won each game. Where the winners and the score disagree, or neither tells, it asks."""

from collections.abc import Iterator, Sequence

from bot.core.names import spelling_of
from bot.features.importing.reading.model import LEAVE_OUT, LIKEWISE, Reading
from bot.features.importing.reading.scores import UNCLEAR, Entry
from bot.text.words import score_words


def settled(entries: Sequence[Entry], reading: Reading) -> Iterator[Entry]:
    """Each with its winners first, and its score in the order of its sides."""
    doubts = sum(not _is_clear(entry) for entry in entries)
    always = ""
    for entry in entries:
        score, winner = entry.score, entry.winner
        if not _is_clear(entry):
            ways = _ways(entry, doubts > 1)
            answer = always if always in ways else _ask_who_won(entry, ways, reading)
            always = answer if answer.startswith("always") else always
            if (winner := ways[answer][1]) is None:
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
    choices = {"tie": "A tie", LEAVE_OUT: "Leave it out"}
    details = entry.line.words(), LIKEWISE
    return reading.ask("tie", asked, choices, *details) == "tie"


def _is_clear(entry: Entry) -> bool:
    score, winner = entry.score, entry.winner
    if len(set(score)) == 1:
        return True
    if winner is None or winner == UNCLEAR:
        return winner is None and not entry.ranked
    return score[0 if entry.ranked else winner] == max(score)


def _ways(entry: Entry, many: bool) -> dict[str, tuple[str, int | None]]:
    """Each answer's label, and the winner that it gives."""
    ways: dict[str, tuple[str, int | None]] = {
        str(at): (" & ".join(side), at) for at, side in enumerate(entry.sides)
    }
    ways[LEAVE_OUT] = "Leave it out", None
    if many:
        if entry.winner not in (None, UNCLEAR):
            ways["always named"] = "Always the named winners", entry.winner
        elif entry.ranked:
            ways["always first"] = "Always the first named", 0
        if not entry.ranked:
            ways["always score"] = "Always the higher score", entry.score.index(max(entry.score))
        ways["always out"] = "Leave out all such rows", None
    return ways


def _ask_who_won(entry: Entry, ways: dict[str, tuple[str, int | None]], reading: Reading) -> str:
    line, named = entry.line, entry.winner not in (None, UNCLEAR)
    score = score_words(sorted(entry.score, reverse=True))
    return reading.ask(
        f"won:{line.table.key}:{line.place}",
        f"Who won {line.where}?",
        {answer: label for answer, (label, _) in ways.items()},
        line.words(),
        "The named winners have the lower score."
        if named
        else "The row does not say whose score is whose.",
        f"Whoever you choose will have won {score}.",
    )
