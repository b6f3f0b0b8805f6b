"""Private questions and answers about a table: leaving it, ending it, and help."""

from bot.chat.screens.common.parts import Part, Screen, Style, box, button, notice, row, text
from bot.chat.screens.table import ids
from bot.tables.projection import Projection
from bot.tables.setup import Status, Vote
from bot.text import notices

_LEFT_THE_NIGHT = "You have left the night too. **Join** seats you again from the next round."
_STAY = button("Keep playing", "dismiss")


def left(table: Projection) -> Screen:
    if table.kept_seat is not None:
        back = button("Take my seat back", f"back:{table.id}", Style.GOOD)
        return notice("You left the table.", notices.seat_offer(table), buttons=[back])
    return notice(
        "You left the table.",
        "The game was under way, so it counts as a loss." if table.has_forfeited else None,
        _LEFT_THE_NIGHT if table.owner else None,
    )


def confirm_end(table: Projection, *, moderator: bool) -> Screen:
    def ends(label: str, how: str) -> Part:
        return button(label, f"end:{table.id}:{how}", Style.DANGER)

    if moderator:
        said = "End this game as a moderator? It will count for nobody."
        return notice(said, buttons=[ends("End the game", "moderator"), _STAY])
    if not table.needs_agreement:
        said = "End this game? It will count for nobody."
        return notice(said, buttons=[ends("End the game", Vote.CALL_OFF), _STAY])
    lines = ["**Concede** is a loss for your side, once every person on it agrees."]
    buttons = [ends("Concede", Vote.CONCEDE)]
    if table.may_call_off:
        lines.append("**Call it off** counts for nobody, once someone on each side agrees.")
        buttons.append(ends("Call it off", Vote.CALL_OFF))
    return notice("This game now counts. End it?", *lines, buttons=[*buttons, _STAY])


def after_vote(table: Projection) -> Screen:
    if table.status is Status.OVER:
        return notice("The game is over.")
    if table.seat is None:
        return left(table)
    return notice("Your offer stands until this hand ends. Play goes on meanwhile.")


def help_screen(*, pings_on: bool) -> Screen:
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
                    "**At the table**",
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
                    "`/euchre-admin` settings, presets and seasons",
                ),
                row(button("Learn to play", "learn:0", Style.PRIMARY), ids.pings(not pings_on)),
            )
        ]
    )
