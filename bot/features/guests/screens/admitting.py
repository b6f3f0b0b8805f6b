"""A server's guests, for its organisers."""

from collections.abc import Sequence

import discord
from rapidfuzz import fuzz

from bot.chat.widgets.forms import form
from bot.chat.widgets.parts import (
    IN_A_MENU,
    USER_MENU,
    Screen,
    Style,
    box,
    button,
    menu,
    notice,
    option,
    picker,
    row,
    safe,
    text,
)
from bot.people.accounts import mention
from bot.people.guests import LONGEST_NAME
from db.guests import Guest
from db.people import PersonRecord

ALL_GUESTS = button("All guests", "guests:0")


def guests_screen(guests: Sequence[Guest], page: int, news: str = "") -> Screen:
    shown = guests[page * IN_A_MENU :][:IN_A_MENU] or guests[:IN_A_MENU]
    options = [option(g.name, str(g.id), "Admitted" if g.admitted else "Unrated") for g in shown]
    about = text(
        "### This server's guests",
        news,
        "A game with a guest is unrated. Admit one to the club, and their next games count."
        if guests
        else "Nobody has come yet. The host of a lobby or a night can press Invite.",
    )
    more = button("More", f"guests:{page + 1}") if guests[(page + 1) * IN_A_MENU :] else None
    choice = menu("guest-chosen", "Choose a guest", options) if options else None
    return Screen([box(about, choice, row(more, ALL_GUESTS if page else None))])


def club_guest_screen(guest: Guest, names: Sequence[PersonRecord]) -> Screen:
    about = text(
        f"### {safe(guest.name)}",
        f"-# Invited by {mention(guest.invited_by, 'someone who has gone')} · "
        f"last here <t:{int(guest.seen_at)}:R>",
        "Admitted to the club." if guest.admitted else "Admit only someone whom you know.",
    )
    alike = sorted(names, key=lambda one: -fuzz.WRatio(one.name.casefold(), guest.name.casefold()))
    options = [option(one.name, str(one.id)) for one in alike[:IN_A_MENU]]
    admitting = [
        row(button("Admit as a new name", f"admit-name:{guest.id}", Style.GOOD)),
        menu(f"admit-ask:{guest.id}", "Admit as a name that the club has", options)
        if options
        else None,
    ]
    member = picker(USER_MENU, f"guest-member:{guest.id}", "Link to a member…")
    rest = row(button("Link for a new phone", f"guest-phone:{guest.id}"), ALL_GUESTS)
    return Screen([box(about, *([] if guest.admitted else admitting), member, rest)])


def name_form(guest: Guest) -> discord.ui.Modal:
    fields = {"name": ("Their name on the leaderboard", guest.name)}
    return form("Admit to the club", f"admit-new:{guest.id}", fields, LONGEST_NAME)


def confirm_same(guest: Guest, other: str, custom_id: str) -> Screen:
    return notice(
        f"**Is the guest {safe(guest.name)} the club's {safe(other)}?**",
        "They become one person, with the games and ratings of both. This cannot be undone.",
        buttons=[
            button("The same person", custom_id, Style.DANGER),
            button("No", f"guest:{guest.id}"),
        ],
    )
