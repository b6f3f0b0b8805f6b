"""The host's private answer to **Invite**."""

from functools import partial

from bot.art.qr import qr_png
from bot.chat.widgets.parts import (
    GOLD,
    IN_A_MENU,
    Screen,
    Style,
    Upload,
    box,
    button,
    menu,
    notice,
    option,
    picture,
    row,
    safe,
    text,
)
from bot.features.guests.hosting import Party, WayBack
from bot.text.words import listed
from db.guests import Guest


def party_screen(party: Party, page: int | None = None) -> Screen:
    """It does not follow arrivals, so it says that none has come only if asked for a `page`."""
    where, nobody = f"{party.kind}:{party.subject}", page is not None and not party.guests
    came = listed([f"**{safe(guest.name)}**" for guest in party.guests]) if party.guests else ""
    who = text(f"Guests: {came}") if came else text("No guest has come yet.") if nobody else None
    page = page or 0
    shown = party.guests[page * IN_A_MENU :][:IN_A_MENU] or party.guests[:IN_A_MENU]
    options = [option(guest.name, str(guest.id)) for guest in shown]
    choice = menu(f"guest-at:{where}", "Choose a guest", options) if came else None
    more = party.guests[(page + 1) * IN_A_MENU :]
    update = button(
        "More guests" if more else "Who came?", f"party:{where}:{page + 1 if more else 0}"
    )
    if not party.link:
        new = button("New link", f"invite:{where}", Style.PRIMARY)
        heading = text("### Guests", "No link is open.")
        return Screen([box(heading, who, choice, row(new, update), colour=GOLD)])
    code = Upload("invitation.png", "A QR code of the link", partial(qr_png, party.link))
    about = text(
        "### Invite guests",
        "Text this link to anyone without Discord, or let them scan the code.",
        f"<{party.link}>",
        f"-# Several people can use it, until <t:{int(party.until)}:f>. A game with a guest is "
        "unrated until an organiser admits them.",
    )
    buttons = row(update, button("Withdraw the link", f"uninvite:{where}"))
    return Screen([box(about, picture(code), who, choice, buttons, colour=GOLD)], (code,))


def guest_screen(kind: str, subject: int, guest: Guest, *, organiser: bool) -> Screen:
    where = f"{kind}:{subject}"
    buttons = [
        button("Give their seat back", f"guest-back:{where}:{guest.id}"),
        button("Remove", f"guest-remove:{where}:{guest.id}", Style.DANGER),
        *[button("Admit…", f"guest:{guest.id}")] * (organiser and not guest.admitted),
        button("Back", f"party:{where}:0"),
    ]
    unrated = "-# Their games are unrated until an organiser presses Invite and admits them."
    return notice(
        f"### {safe(guest.name)}",
        "If they have changed phones, give their seat back.",
        None if guest.admitted or organiser else unrated,
        buttons=buttons,
    )


def way_back_screen(way: WayBack) -> Screen:
    to = f"Text this link to **{safe(way.name)}**, and to nobody else."
    return notice(to, f"<{way.link}>", f"-# {way.terms}")
