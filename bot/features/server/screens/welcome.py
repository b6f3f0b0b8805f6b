"""What the bot says when it joins a server."""

from bot.chat.widgets.parts import Screen, Style, box, button, row, text


def welcome_screen() -> Screen:
    words = text(
        "## Euchre is here",
        "Friends or computers take the seats, and you play each card with one tap.",
        "-# `/euchre start` opens a table at any time. New to the game? `/euchre learn`",
    )
    return Screen([box(words, row(button("Start a game", "new-game", Style.GOOD)))])
