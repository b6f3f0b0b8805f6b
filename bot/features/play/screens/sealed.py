"""A duplicate table in its thread, which a moderator at another table can read."""

from bot.chat.widgets import table_ids
from bot.chat.widgets.parts import GREEN, GREY, Screen, box, rows, safe, text
from bot.chat.widgets.phrases import SIDE_MARKS
from bot.tables.projection import Projection
from bot.tables.setup import Status

NOT_YET = "Other tables have yet to play these cards, so only this table's players see them."


def sealed_screen(table: Projection) -> Screen:
    rules, over = table.rules, table.status is Status.OVER
    sides = (
        f"{SIDE_MARKS[side]} {' & '.join(safe(table.names[s]) for s in rules.seats_of(side))}"
        for side in range(rules.sides)
    )
    hand = f"Hand {min(table.game.hands_scored + 1, rules.hands)} of {rules.hands}"
    state, said = hand, "Press **My hand** to see the cards and play."
    buttons = [table_ids.my_hand(table)]
    if table.game.hands_scored:
        buttons.append(table_ids.last_hand(table.id))
    if any(seat.away for seat in table.seats) and not table.hurried:
        buttons.append(table_ids.come_back(table))
    if over:
        state, said, buttons = "Finished", "The scores come to the night's channel.", []
    elif table.paused or table.stalled:
        state = f"{hand} · {'paused' if table.paused else 'everyone is away'}"
    body = text(
        f"## {state}",
        f"-# {safe(table.title)}",
        *sides,
        said,
        "-# 🔒 Every table plays the same cards, so this thread shows none.",
    )
    return Screen([box(body, *rows(buttons), colour=GREY if over else GREEN)])
