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
from bot.features.play.screens import controls
from bot.features.play.screens.menu import preference_parts
from bot.features.play.screens.viewpoint import Viewpoint
from bot.features.play.views.notices import Holds, notices
from bot.tables.offers import Offer
from bot.tables.projection import Projection
from db.preferences import Preferences


def with_way_back(screen: Screen, table: Projection) -> Screen:
    """For a player, with a button that turns the message into their panel."""
    if table.seat is None:
        return screen
    back = button("Back to my hand", f"hand:{table.id}", Style.PRIMARY)
    return replace(screen, parts=[*screen.parts, *rows([back])])


def without_a_seat(eye: Viewpoint) -> list[Part]:
    """The panel of someone who waits for a seat, or no longer has one."""
    table = eye.table
    said = [eye.say(words) for holds, words in notices(table) if holds is Holds.WHILE_UNSEATED]
    buttons = [*controls.buttons(table, Offer.BACK), table_ids.refresh(table)]
    return [text(*said or ["You have no seat at this table."]), *rows(buttons)]


def confirm_end_as_moderator(table: Projection) -> Screen:
    buttons = [
        button("End the game", f"end:{table.id}:moderator", Style.DANGER),
        button("Keep playing", "dismiss"),
    ]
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
                    "`/study` puzzles, any hand analysed, and your habits",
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
