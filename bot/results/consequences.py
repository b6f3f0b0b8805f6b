"""What a void or a correction would change, in sentences with no markup."""

from collections.abc import Callable, Mapping

from euchre.tournaments.bracket import Bracket

MOST_MOVES = 6


def ordinal(place: int | None) -> str:
    if place is None:
        return "unplaced"
    endings = {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{'th' if 11 <= place % 100 <= 13 else endings.get(place % 10, 'th')}"


def moves(
    before: Mapping[int, int | None], after: Mapping[int, int | None], name: Callable[[int], str]
) -> list[str]:
    """Each mapping is places by entrant, best first."""
    moved = [
        f"{name(entrant)} from {ordinal(before.get(entrant))} to {ordinal(after.get(entrant))}"
        for entrant in {**before, **after}
        if before.get(entrant) != after.get(entrant)
    ]
    more = f", and {len(moved) - MOST_MOVES} more" * (len(moved) > MOST_MOVES)
    return [f"Places change: {', '.join(moved[:MOST_MOVES])}{more}."] if moved else []


def bracket_changes(before: Bracket, after: Bracket, name: Callable[[int], str]) -> list[str]:
    said = []
    for number, (old_slots, new_slots) in enumerate(zip(before.rounds, after.rounds, strict=True)):
        title = after.round_name(number)
        for old, new in zip(old_slots, new_slots, strict=True):
            if old.through is not None and new.through is None:
                said.append(f"{title}: {name(old.through)} are no longer through.")
            elif new.through is not None and new.through != old.through:
                said.append(f"{title}: {name(new.through)} go through.")
            elif new.through is not None and old.match.winner != new.match.winner:
                said.append(f"{title}: {name(new.through)} have played on, so they stay through.")
    return said
