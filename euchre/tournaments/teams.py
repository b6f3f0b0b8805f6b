"""Making up the teams of a teams night."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from euchre.tournaments.mixing import Seats
from euchre.tournaments.sheets import Sheet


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


def whole_teams(teams: Sequence[Seats], wishes: Mapping[int, int | None]) -> tuple[Seats, ...]:
    """`form_teams` for real tables, where no computer can partner anyone.

    Those left alone pair up under the earlier team's number, and an odd one out makes a third
    in the last team. A team that nobody is left in stays, so that no number changes.
    """
    formed = form_teams(teams, wishes)
    members = [[player for player in dict.fromkeys(team) if player in wishes] for team in formed]
    alone = [team for team in members if len(team) == 1]
    for three in (team for team in members if len(team) > 2):
        if alone:
            alone.pop(0).append(three.pop())
    while len(alone) > 1:
        alone.pop(0).append(alone.pop().pop())
    if alone and (pairs := [team for team in members if len(team) == 2]):
        pairs[-1].append(alone[0].pop())
    return tuple(
        tuple(now) if now else tuple(None if player in wishes else player for player in was)
        for number, (was, now) in enumerate(zip(formed, members, strict=True))
        if now or number < len(teams)
    )


def line_up(team: Seats, present: Collection[int], earlier: Sequence[Seats]) -> Seats:
    """The two who play next. Of three, whoever has played longest without a rest sits out.

    `earlier` is the players at every table so far, in order.
    """
    members = [player for player in team if player in present]
    played = [seats for seats in earlier if set(seats) & set(members)]

    def last_rest(player: int | None) -> int:
        return max((at for at, seats in enumerate(played) if player not in seats), default=-1)

    return tuple(sorted(sorted(members, key=last_rest)[-2:], key=team.index))


def ranked_with(teams: Sequence[Seats], sheets: Sequence[Sheet]) -> dict[int, int]:
    """Each player's team in the standings, where `whole_teams` may have moved them since.

    It is the one that they played most for, or the first of those. Someone who is in no team now
    keeps it only if they played half of its games.
    """
    held = Counter(team for sheet in sheets for team in sheet.teams)
    played = Counter((p, s.teams[seat % 2]) for s in sheets for seat, p in enumerate(s.players))
    now = {player: team for team, players in enumerate(teams) for player in players}
    most: dict[int | None, int | None] = {}
    for (player, team), games in played.most_common():
        if player in now or 2 * games >= held[team]:
            most.setdefault(player, team)
    return {p: team for p, team in (now | most).items() if p is not None and team is not None}
