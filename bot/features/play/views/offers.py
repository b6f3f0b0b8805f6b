"""The controls that a viewer has, besides their moves, and what each one promises."""

from msgspec import Struct

from bot.features.play.views.result import ended
from bot.tables.offers import Effect, Offer
from bot.tables.projection import Projection, between_moves
from bot.tables.schedule import SECOND_THOUGHTS
from bot.tables.setup import Status, Vote
from euchre.scorebook.results import NIGHT


class Control(Struct, frozen=True):
    label: str
    #: What it would do, to be read before it is pressed.
    terms: str = ""
    #: It answers what the viewer is being told, so it belongs beside the game and not in a menu.
    pressing: bool = False


_USUAL = {
    Offer.JOIN: Control("Join", pressing=True),
    Offer.RULES: Control("Rules"),
    Offer.START: Control("Start", pressing=True),
    Offer.INVITE: Control("Invite"),
    Offer.BACK: Control("I'm back", pressing=True),
    Offer.SIT_IN: Control("Sit in"),
    Offer.PAUSE: Control("Pause"),
    Offer.RESUME: Control("Resume", pressing=True),
    Offer.LEAVE: Control("Leave"),
    Offer.END: Control("End the game", "It will count for nobody."),
    Offer.CONCEDE: Control("Concede", "A loss for your side, once every person on it agrees."),
    Offer.CALL_OFF: Control(
        "Call it off", "It counts for nobody, once someone on each side agrees."
    ),
    Offer.WITHDRAW: Control("Withdraw my offer", pressing=True),
    Offer.HINT: Control("Hint"),
    Offer.UNDO: Control("Take back"),
    Offer.REMATCH: Control("Rematch"),
}


def _leaving_terms(table: Projection, effect: Effect) -> str:
    if table.status is Status.LOBBY:
        return "Leaving gives up your seat."
    cost = "is a loss for you" if effect.forfeits else "costs no rating"
    if not effect.keeps_seat:
        night = " You leave the night too." * bool(table.owner and table.owner.kind == NIGHT)
        return f"Leaving {cost}, and cannot be undone.{night}"
    closes = f"for {SECOND_THOUGHTS // 60} minutes, and then the table closes"
    until = closes if effect.deserts else "until the hand ends"
    return f"Leaving {cost}. You can take your seat back {until}."


def sitting_in_terms(table: Projection) -> str:
    if table.has_forfeited:
        return "You left this game, so it stays a loss for you even if your side wins."
    if table.is_rated:
        return "A loss would count for you, and a win would not. The others are rated as usual."
    return "This game is unrated."


def _answers(table: Projection, seat: int) -> list[Offer]:
    """To a partner's offer to concede, and to an opponent's to call the game off."""
    side = table.rules.side
    made = {(vote, side(table.seat_of(who) or 0) == side(seat)) for who, vote in table.votes}
    answers = {(Vote.CONCEDE, True): Offer.CONCEDE, (Vote.CALL_OFF, False): Offer.CALL_OFF}
    return [answer for kind, answer in answers.items() if kind in made]


@between_moves
def offers(table: Projection) -> dict[Offer, Control]:
    if table.status is Status.OVER:
        return {Offer.REMATCH: _USUAL[Offer.REMATCH]} if ended(table).has_rematch else {}
    allowed = table.allowed
    found = {offer: _USUAL[offer] for offer in allowed}
    for offer, effect in allowed.items():
        if effect.unseats:  # With three sides, so does conceding.
            means = "You leave, and the others play on. " * (offer is Offer.CONCEDE)
            found[offer] = Control(found[offer].label, means + _leaving_terms(table, effect))
    if Offer.INVITE in found and table.status is Status.PLAYING:
        found[Offer.INVITE] = Control("Guests")
    if table.may_take_back:
        found[Offer.UNDO] = _USUAL[Offer.UNDO]
    if table.seat is None:
        if Offer.SIT_IN in found:
            found[Offer.SIT_IN] = Control("Sit in", sitting_in_terms(table))
        if Offer.BACK in found and table.kept_seat is not None:
            found[Offer.BACK] = Control("Take my seat" + " back" * table.has_played, pressing=True)
            cost = " The game counts as a loss for you." * table.has_forfeited
            found[Offer.LEAVE] = Control("Give up my seat", f"It will no longer be held.{cost}")
    elif table.votes and Offer.WITHDRAW not in found:
        for offer in found.keys() & _answers(table, table.seat):
            found[offer] = Control(found[offer].label, found[offer].terms, pressing=True)
    return found
