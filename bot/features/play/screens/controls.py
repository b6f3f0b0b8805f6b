"""A viewer's offers, as buttons."""

from bot.chat.widgets.parts import Part, Style, button
from bot.features.play.views.offers import offers
from bot.tables.offers import Offer
from bot.tables.projection import Projection, between_moves
from bot.tables.setup import Vote

#: The id, to be filled with the table's id, its decision and its timer.
_BUTTONS = {
    Offer.START: ("start:{0}", Style.GOOD),
    Offer.INVITE: ("party-open:table:{0}", Style.PLAIN),
    Offer.BACK: ("back:{0}", Style.GOOD),
    Offer.SIT_IN: ("seats:{0}", Style.PLAIN),
    Offer.PAUSE: ("pause:{0}:1", Style.PLAIN),
    Offer.RESUME: ("pause:{0}:0", Style.GOOD),
    Offer.LEAVE: ("quit:{0}", Style.PLAIN),
    Offer.END: (f"end:{{0}}:{Vote.CALL_OFF}", Style.DANGER),
    Offer.CONCEDE: (f"end:{{0}}:{Vote.CONCEDE}", Style.DANGER),
    Offer.CALL_OFF: (f"end:{{0}}:{Vote.CALL_OFF}", Style.DANGER),
    Offer.WITHDRAW: ("withdraw:{0}", Style.PLAIN),
    Offer.HINT: ("hint:{0}:{1}:0", Style.PLAIN),
    Offer.UNDO: ("undo:{0}:{1}", Style.PLAIN),
    Offer.REMATCH: ("again:{0}:{2}", Style.GOOD),
}


def buttons(table: Projection, *wanted: Offer) -> list[Part]:
    """For those of `wanted` that the viewer has."""
    offered, drawn = offers(table), []
    for offer in wanted:
        if offer in offered:
            pattern, style = _BUTTONS[offer]
            custom_id = pattern.format(table.id, table.decision, table.timer)
            idle = offer is Offer.HINT and not table.legal
            drawn.append(button(offered[offer].label, custom_id, style, disabled=idle))
    return drawn


@between_moves
def pressing(table: Projection) -> list[Part]:
    """Those that answer what the viewer is being told."""
    wanted = [offer for offer, control in offers(table).items() if control.pressing]
    drawn = buttons(table, *wanted)
    return [b | {"label": "Concede too"} if b["label"] == "Concede" else b for b in drawn]
