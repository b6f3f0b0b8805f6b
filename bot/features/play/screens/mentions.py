"""The public messages that call on a player by name. Only a new message can ping."""

from bot.chat.widgets import table_ids
from bot.chat.widgets.markup import marked_up
from bot.chat.widgets.parts import Screen, Style, button, rows, safe, text
from bot.features.play.views.notices import closing_warning
from bot.people.accounts import mention
from bot.tables.projection import Projection
from bot.tables.setup import Happening, Notice
from bot.text.words import listed

#: What is worth a message that stays.
MENTIONED = (Happening.AWAY, Happening.REPLACED, Happening.INVITED, Happening.REMINDED)


def ping_screen(table: Projection, user_id: int) -> Screen:
    line = text(f"{mention(user_id, 'Guest')}, it's your turn.")
    return Screen(
        [line, *rows([table_ids.my_hand(table), table_ids.pings(False)])], pings=(user_id,)
    )


def mention_screen(table: Projection, notices: list[Notice]) -> Screen:
    """For notices of one kind."""
    what, people = notices[0].what, [notice.person for notice in notices if notice.person]
    if what is Happening.REMINDED:
        people = [seat.person for seat in table.seats if seat.person]
        warning = marked_up(closing_warning(table, None))
        said = f"this game is {'still paused' if table.paused else 'waiting'}. {warning}"
        buttons = [table_ids.resume(table) if table.paused else table_ids.my_hand(table)]
    elif what is Happening.INVITED:
        said = "a rematch is waiting, and your seat is held for a few minutes."
        buttons = [
            button("Join", f"join:{table.id}", Style.PRIMARY),
            button("Not this time", f"leave:{table.id}"),
        ]
    elif what is Happening.AWAY:
        said = "you were away, so a computer is playing for you."
        buttons = [table_ids.come_back(table)]
    else:
        said, buttons = "you were away, so someone else has taken your seat.", []
    line = text(f"{listed([mention(person.id, safe(person.name)) for person in people])}, {said}")
    return Screen([line, *rows(buttons)], pings=tuple(person.id for person in people))
