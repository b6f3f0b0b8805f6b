"""Who is in a night: joining, leaving, and the organiser's changes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.core.refusal import Refusal
from bot.features.nights.model import Night
from bot.features.nights.rules import knockout
from bot.features.nights.sittings import Sitting
from bot.gathering.model import Entrant, Presence, Stage, as_pair
from bot.tables.setup import Person
from euchre.tournaments.charts import MOST_PLAYERS, Seating

#: Counting those who have come and gone, so that the standings stay a bounded size.
MOST_ENTRANTS = 2 * MOST_PLAYERS


def join(night: Night, entrant: Entrant) -> Night:
    """Once play has begun, a newcomer is seated from the next round. To join while check-in is
    open is to check in."""
    night.require(Stage.SIGN_UP, Stage.PLAYING)
    player = night.player(entrant.user_id)
    if player is not None and player in night.present:
        checked_in = replace(night.entrants[player], checked_in=True)
        return night.with_entrant(checked_in) if night.checking_in else night
    if night.seeds and night.entry_of(player) is None:
        knockout.require_room(night, player)
    if player is not None and night.entrants[player].presence is Presence.REMOVED:
        raise Refusal("The organiser has removed you from this night.")
    if night.rounds and len(night.rounds) == night.length:
        raise Refusal("The last round has begun, so it is too late to join this night.")
    return _admit(night, replace(entrant, checked_in=night.checking_in))


def arrive(night: Night, who: Person) -> Night:
    """To be in the room is to have checked in, however early."""
    night = join(night, _as_known(night, who))
    entrant = night.entrants[present_player(night, who.id)]
    return night.with_entrant(replace(entrant, checked_in=True))


def add(night: Night, people: Sequence[Person]) -> Night:
    """The organiser says that they are in the room, even someone who was removed."""
    for who in people:
        if (player := night.player(who.id)) is not None and player not in night.present:
            night = night.with_entrant(replace(night.entrants[player], presence=Presence.LEFT))
        night = arrive(night, who)
    return night


def _as_known(night: Night, who: Person) -> Entrant:
    player = night.player(who.id)
    known = Entrant(*who) if player is None else night.entrants[player]
    return replace(known, presence=Presence.HERE)


def _admit(night: Night, entrant: Entrant) -> Night:
    player = night.player(entrant.user_id)
    crowded = player is None and len(night.entrants) >= MOST_ENTRANTS
    if crowded or (player not in night.present and len(night.present) >= MOST_PLAYERS):
        raise Refusal(f"This night is full: it seats {MOST_PLAYERS} players.")
    return night.with_entrant(entrant)


def choose_partner(night: Night, entrant: Entrant, partner_id: int | None) -> Night:
    if partner_id == entrant.user_id:
        raise Refusal("You cannot be your own partner.")
    night = join(night, entrant)
    player = present_player(night, entrant.user_id)
    if night.entry_of(player) is not None:
        raise Refusal("You already have a team, and teams stay the same all night.")
    team = night.entry_of(night.player(partner_id))
    if team is not None and all(member in night.present for member in night.teams[team]):
        raise Refusal("They already have a partner. Choose someone else, or I will find you one.")
    return night.with_entrant(replace(night.entrants[player], wish=partner_id, pair_name=""))


def set_pair(night: Night, one: Entrant, other: Entrant) -> Night:
    """The organiser signs two up as partners. Each still checks in for themself."""
    night.require(Stage.SIGN_UP)
    for entrant in as_pair(one, other):
        known = night.player(entrant.user_id)
        checked_in = known is not None and night.entrants[known].checked_in
        night = _admit(night, replace(entrant, checked_in=checked_in))
    return night


def present_player(night: Night, user_id: int | None, who: str = "You are") -> int:
    player = night.player(user_id)
    if player is None or player not in night.present:
        raise Refusal(f"{who} not playing in this night.")
    return player


def leave(night: Night, user_id: int) -> Night:
    night.require(Stage.SIGN_UP, Stage.PLAYING)
    player = present_player(night, user_id)
    if night.stage is Stage.SIGN_UP:
        return night.misprinted().without_entrant(user_id)
    return depart(night, player, Presence.LEFT)


def remove(night: Night, user_id: int, by: int) -> Night:
    night.require(Stage.SIGN_UP, Stage.PLAYING)
    player = present_player(night, user_id, "They are")
    # An organiser who could remove themself would be excused a round that was going badly.
    return leave(night, user_id) if user_id == by else depart(night, player, Presence.REMOVED)


def _dealt(night: Night) -> list[tuple[int, Sitting]]:
    """The tables where a change of player counts at once. At real ones it waits for a new round."""
    return [] if night.in_person else night.unfinished


def depart(night: Night, player: int, why: Presence) -> Night:
    for index, sitting in _dealt(night):
        seated = tuple(None if other == player else other for other in sitting.seated)
        night = night.with_sitting(index, seated=seated)
    return night.with_entrant(replace(night.entrants[player], presence=why))


def substitute(night: Night, user_id: int, newcomer: Entrant, by: int) -> Night:
    """The newcomer takes the user's seat at once, even if the user has already left it."""
    night.require(Stage.PLAYING)
    player, known = night.player(user_id), night.player(newcomer.user_id)
    if player is None:
        raise Refusal("They have not played in this night.")
    if known == player:
        raise Refusal("Nobody can be their own substitute.")
    if _dealt(night) and any(known in dict(sitting.held) for sitting in night.sittings):
        why = ", and has seen its deals" if night.secret else ""
        raise Refusal(f"The substitute has already had a seat in this round{why}.")
    if night.in_teams and known in night.present and night.entry_of(known) is not None:
        raise Refusal("The substitute is already in a team.")
    if player in night.present:
        night = depart(night, player, Presence.LEFT if user_id == by else Presence.REPLACED)
    night = _admit(night, newcomer)
    stand_in = present_player(night, newcomer.user_id)
    if night.in_person and known is None and not night.in_teams:
        night = _in_place_of(night, player, stand_in)
    for index, sitting in _dealt(night):
        seat = dict(sitting.held).get(player)
        if seat is not None and sitting.seated[seat] is None:
            seated = (*sitting.seated[:seat], stand_in, *sitting.seated[seat + 1 :])
            held = (*sitting.held, (stand_in, seat))
            night = night.with_sitting(index, seated=seated, held=held)
    swap: dict[int | None, int | None] = {stand_in: None, player: stand_in}
    return replace(night, teams=tuple(tuple(swap.get(p, p) for p in team) for team in night.teams))


def _in_place_of(night: Night, player: int, stand_in: int) -> Night:
    """In the rounds to come, so that everyone else's printed card stays right."""

    def swapped(players: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(stand_in if one == player else one for one in players)

    plan = tuple(Seating(tuple(map(swapped, one.tables)), swapped(one.byes)) for one in night.plan)
    planned, printed = (tuple(sorted(swapped(f))) for f in (night.planned_for, night.printed_for))
    return replace(night, plan=plan, planned_for=planned, printed_for=printed)


def forget(night: Night, user_id: int, stand_in: Person) -> Night:
    """Their scores stay, under no name. If a restore has them playing, they leave."""
    if (
        night.stage is not Stage.OVER
        and not night.ending
        and night.player(user_id) in night.present
    ):
        night = leave(night, user_id)
    return replace(night, unsure=()).anonymised(user_id, stand_in)
