"""What happens to the people at a table, in sentences. `show` makes a person's name safe."""

from collections.abc import Callable
from typing import TypeAlias

from bot.tables.projection import Projection
from bot.tables.setup import Happening, Notice, Status, Vote, computer_name
from bot.text.cards import CardText
from bot.text.words import listed, move_made
from euchre.scorebook.results import Ending

Show: TypeAlias = Callable[[str], str]

#: Of someone else, and of the viewer.
_SENTENCES = {
    Happening.TIMED_OUT: (
        "{name} ran out of time: the timer {move}.",
        "You ran out of time: the timer {move}.",
    ),
    Happening.AWAY: ("A computer is playing for {name}.", "A computer is playing for you."),
    Happening.BACK: ("{name} is back.", ""),
    Happening.LEFT: ("{name} left.{takes_over}", "You left.{takes_over}"),
    Happening.REPLACED: (
        "{name} was away, and lost the seat.",
        "You were away, and lost the seat.",
    ),
    Happening.RETURNED: ("{name} took the seat from {computer}.", ""),
    Happening.SAT_IN: ("{name} sat in.", ""),
    Happening.HOSTS: ("{name} is the host now.", "You are the host now."),
    Happening.RESUMED: ("{name} resumed the game.", ""),
    Happening.WITHDREW: ("{name} withdrew the offer.", "You withdrew your offer."),
    Happening.ENDED: ("{name} ended the game.", "You ended the game."),
    Happening.DECLINED: ("{name} is not playing this one.", ""),
}
_OFFERS = {Vote.CONCEDE: "to concede", Vote.CALL_OFF: "to call the game off"}


def sentence(notice: Notice, table: Projection, faces: CardText, show: Show = str) -> str:
    """Empty where the viewer needs no telling."""
    if notice.person is None or notice.what not in _SENTENCES:
        return ""
    computer = computer_name(notice.seat or 0)
    playing = table.status is Status.PLAYING and notice.decision > 0
    return _SENTENCES[notice.what][notice.person.id == table.viewer_id].format(
        name=show(notice.person.name),
        computer=computer,
        takes_over=f" {computer} plays on." * playing,
        move=notice.move and move_made(notice.move, table.rules, faces),
    )


def recent(table: Projection, faces: CardText, show: Show = str) -> list[str]:
    """The oldest first. Of a seat's comings and goings, only the latest is told."""
    apart = (Happening.TIMED_OUT, Happening.HOSTS, Happening.WITHDREW, Happening.RESUMED)
    latest = {
        (n.what if n.what in apart else None, n.what is not Happening.HOSTS and n.person): n
        for n in table.notices
    }
    in_order = sorted(latest.values(), key=lambda notice: notice.number)
    return [said for notice in in_order if (said := sentence(notice, table, faces, show))]


def offers(table: Projection, show: Show = str) -> list[str]:
    """Each open offer to end the game."""
    said = []
    for choice, what in _OFFERS.items():
        voters = [who for who, vote in table.votes if vote is choice]
        names = [
            "You" if who == table.viewer_id else show(table.names[table.seat_of(who) or 0])
            for who in sorted(voters, key=lambda who: who != table.viewer_id)
        ]
        if names:
            verb = "offers" if len(voters) == 1 and voters != [table.viewer_id] else "offer"
            said.append(f"{listed(names)} {verb} {what}.")
    return said


def seat_offer(table: Projection) -> str:
    """To a viewer for whom a seat is kept: `ComeBack` takes it."""
    if table.kept_seat is None:
        return ""
    if table.status is Status.LOBBY or not table.has_played:
        return "A seat is held for you."
    until = "before the table closes" if table.deserted else "until this hand ends"
    cost = " After that, it counts as a loss." if table.has_forfeited else ""
    return f"You can take your seat back at no cost {until}.{cost}"


def sitting_in_terms(table: Projection) -> str:
    if table.has_forfeited:
        return "You left this game, so it stays a loss for you even if your side wins."
    if table.is_rated:
        return "A loss would count for you, and a win would not. The others are rated as usual."
    return "This game is unrated."


def leaving_terms(table: Projection) -> str:
    """To a seated viewer, before they leave."""
    if table.status is Status.LOBBY:
        return "Leaving gives up your seat."
    cost = "is a loss for you" if table.has_stakes and table.is_rated else "costs no rating"
    if table.policy.run_by_players and not table.has_forfeited:
        return f"Leaving {cost}. You can take your seat back until the hand ends."
    return f"Leaving {cost}, and cannot be undone."


def rating_exceptions(table: Projection, show: Show) -> list[str]:
    """Whose rating does not follow their side's result, and why."""
    if not (table.closing and table.is_rated) or table.closing.ending is Ending.CALLED_OFF:
        return []
    ranks, said = table.closing.ranks, []
    for place, p in enumerate(table.participants):
        if p.left:
            said.append(f"{show(p.name)} left, which is a loss.")
        elif p.helped and ranks and ranks[table.rules.side(p.seat)] == 0:
            why = "sat in" if place >= len(table.seats) else "had a hint or a computer's help"
            said.append(f"{show(p.name)} {why}, so the win is unrated.")
    return said
