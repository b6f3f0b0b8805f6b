"""Making up the teams of a teams night."""

from collections.abc import Mapping, Sequence

from euchre.tournaments.mixing import Seats


def form_teams(teams: Sequence[Seats], wishes: Mapping[int, int | None]) -> tuple[Seats, ...]:
    """`teams`, with a place for everyone in `wishes`: each player here, and whom they asked for.

    Two who ask for each other come first, then whoever asks for someone with no wish. The rest
    join a player who has no partner, the one they asked for if they can, or pair up in order.
    A team never changes its number.
    """
    formed = list(teams)
    single = [player for player in wishes if not any(player in team for team in formed)]
    for mutual in (True, False):
        for player in single.copy():
            wish = wishes[player]
            if wish is None or wish == player or player not in single or wish not in single:
                continue
            if wishes[wish] == player if mutual else wishes[wish] not in single:
                formed.append((player, wish))
                single.remove(player)
                single.remove(wish)

    def has_room(team: Seats) -> bool:
        return sum(member in wishes for member in team) == 1

    def is_wanted(team: Seats, player: int) -> bool:
        return has_room(team) and wishes[player] is not None and wishes[player] in team

    # Those who asked for a place take it before it can be given away.
    for player in sorted(single, key=lambda p: not any(is_wanted(team, p) for team in formed)):
        if places := [number for number, team in enumerate(formed) if has_room(team)]:
            number = max(places, key=lambda n: is_wanted(formed[n], player))
            formed[number] = tuple(one if one in wishes else player for one in formed[number])
        else:
            formed.append((player, None))
    return tuple(formed)
