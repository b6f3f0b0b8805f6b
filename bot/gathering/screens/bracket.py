"""A bracket, as a picture and as text, for a knockout night or a league's play-offs."""

from collections.abc import Mapping
from functools import partial

from bot.art.bracket import draw_bracket
from bot.chat.widgets.parts import Upload
from bot.gathering.screens.words import shown
from bot.text.words import score_words
from euchre.tournaments.bracket import Bracket, Slot
from euchre.tournaments.matches import Match


def match_line(match: Match, names: Mapping[int, str], through: int | None = None) -> str:
    """With its winners in bold."""
    winners = through if match.winner is None or through is not None else match.sides[match.winner]
    a, b = (
        "?"
        if team is None
        else f"**{shown(names[team])}**"
        if team == winners
        else shown(names[team])
        for team in match.sides
    )
    between = score_words(match.score) if match.score else "v"
    notes = ["corrected"] * any(leg.corrected for leg in match.counted)
    if match.settled and not match.played_out and match.winner is None:
        notes.append("not played")
    gave_up = {side: "walked out or never came" for leg in match.counted for side in leg.absent}
    if match.settled and not match.played_out and match.winner is not None:
        gave_up = {1 - match.winner: "forfeit"}
    # Each note stands by the side that it is about.
    a, b = (f"{name} ({gave_up[n]})" if n in gave_up else name for n, name in enumerate((a, b)))
    return f"{a} {between} {b}" + f" ({', '.join(notes)})" * bool(notes)


def _slot_line(slot: Slot, names: Mapping[int, str]) -> str | None:
    if slot.bye and slot.through is not None:
        return f"**{shown(names[slot.through])}** (bye)"
    unknown = slot.match.sides == (None, None)
    return None if unknown else match_line(slot.match, names, slot.through)


def bracket_lines(bracket: Bracket, names: Mapping[int, str]) -> list[str]:
    lines = []
    for number, slots in enumerate(bracket.rounds):
        if known := [line for slot in slots if (line := _slot_line(slot, names))]:
            lines += [f"-# {bracket.round_name(number)}", *known]
    return lines


def bracket_picture(title: str, bracket: Bracket, names: Mapping[int, str]) -> Upload:
    """Its alt text is the matches still to play, or else who won."""
    coming = (
        f"{names[a]} against {names[b]}."
        for a, b in (match.sides for match in bracket.playable)
        if a is not None and b is not None
    )
    state = " ".join(coming) if bracket.champion is None else f"{names[bracket.champion]} won."
    return Upload(
        "bracket.png", f"The bracket. {state}"[:600], partial(draw_bracket, title, bracket, names)
    )
