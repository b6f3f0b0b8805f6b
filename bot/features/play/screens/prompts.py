"""Private questions and answers about a table: leaving it, ending it, and help."""

from dataclasses import replace

from bot.chat.widgets import table_ids
from bot.chat.widgets.parts import (
    Part,
    Screen,
    Style,
    box,
    button,
    notice,
    row,
    rows,
    text,
)
from bot.features.play.screens.menu import preference_parts
from bot.tables.projection import Projection
from bot.tables.setup import Happening, Status
from bot.text import notices
from db.preferences import Preferences

_LEFT_THE_NIGHT = "You have left the night too. **Join** seats you again from the next round."


def with_way_back(screen: Screen, table: Projection) -> Screen:
    """For a player, with a button that turns the message into their panel."""
    if table.seat is None:
        return screen
    back = button("Back to my hand", f"hand:{table.id}", Style.PRIMARY)
    return replace(screen, parts=[*screen.parts, *rows([back])])


def without_a_seat(table: Projection) -> list[Part]:
    """The panel of someone who waits for a seat, or no longer has one."""
    own = [n.what for n in table.notices if n.person and n.person.id == table.viewer_id]
    buttons, said = [table_ids.refresh(table)], ["You have no seat at this table."]
    if table.holds_place:
        said = ["Your hand will appear here at the next deal."]
    elif Happening.REPLACED in own:
        said = ["You were away, and someone else has taken your seat."]
    elif table.kept_seat is not None and table.status is Status.PLAYING:
        said = ["**You left the table.**", notices.seat_offer(table)]
        buttons.insert(0, table_ids.come_back(table, "Take my seat back"))
    elif table.has_played or Happening.LEFT in own:
        said = ["**You left the table.**"]
        said += ["The game was under way, so it counts as a loss."] * table.has_forfeited
        said += [_LEFT_THE_NIGHT] * bool(table.owner and table.owner.kind == "night")
    return [text(*said), *rows(buttons)]


def confirm_end_as_moderator(table: Projection) -> Screen:
    buttons = [table_ids.end(table, "End the game", "moderator"), button("Keep playing", "dismiss")]
    return notice("End this game as a moderator? It will count for nobody.", buttons=buttons)


def help_screen(wants: Preferences) -> Screen:
    return Screen(
        [
            box(
                text(
                    "## Euchre",
                    "`/euchre start` opens a table. Friends press **Join**, and **Start** fills "
                    "the other seats with computers. Your hand is in a message that only you see.",
                ),
                text(
                    "**New to the game?**",
                    "`/euchre learn` a short lesson",
                    "`/euchre practice` open hands, and take-backs",
                    "`/euchre rules` rules, words and strategy",
                ),
                text(
                    "**At any hour**",
                    "`/euchre daily` today's four hands, against everyone",
                    "`/euchre tables` games to join or watch",
                    "`/euchre find` get pinged when others are free",
                ),
                text(
                    "**At the table**, or under **More** on your hand",
                    "`/euchre hand` your cards again",
                    "`/euchre status` the score and whose turn",
                    "`/euchre pause` and `/euchre resume` for the host",
                    "`/euchre leave` a computer takes your seat",
                    "`/euchre end` concede, or call it off",
                    "-# Once a hand has been scored, leaving is a loss.",
                ),
                text(
                    "**Afterwards**",
                    "`/leaderboard` and `/stats` how everyone is doing",
                    "`/euchre history` step through old games",
                    "`/euchre review` the coach's view of a game",
                    "`/privacy` see or delete what is stored",
                ),
                text(
                    "**For organisers**",
                    "`/night start` a tournament of many tables",
                    "`/league create` a season, with fixtures and play-offs",
                    "`/euchre-admin` settings, presets and seasons",
                ),
                row(button("Learn to play", "learn:0", Style.PRIMARY)),
                *preference_parts(wants),
            )
        ]
    )
