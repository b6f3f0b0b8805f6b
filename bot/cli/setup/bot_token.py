"""Step 1: a token that Discord accepts."""

import asyncio
import re
from dataclasses import replace

from bot.cli.setup import asking, env_file
from bot.cli.setup.asking import say
from bot.operation import contact
from bot.operation.application import Application
from bot.operation.exits import CannotRun, Exit
from bot.settings import ENV_FILE, PORTAL, Settings, SettingsError, parse

STEPS = (
    "Press New Application, name it (that is the bot's name), and press Create.",
    "Press Bot on the left, then Reset Token, then Copy. Leave the switches as they are.",
)
#: What else the portal offers to copy.
LOOKALIKES = {
    r"\d{17,20}": "That is the Application ID.",
    r"[0-9a-f]{64}": "That is the Public Key.",
    r"[\w-]{32}": "That looks like the Client Secret.",
    r"https?:.*": "That is a link.",
    r"(?!.*\..*\.).*": "That is not a whole token, which has three parts with dots between.",
}


async def application_of(settings: Settings) -> Application:
    async with contact.logged_in(settings) as http:
        return await http.application_info()


def _name_of(settings: Settings) -> str | None:
    """None if Discord refuses the token."""
    while True:
        try:
            return str(asyncio.run(application_of(settings))["name"])
        except CannotRun as error:
            if error.status is Exit.TOKEN:
                return None
            say(str(error))
            input("Press Enter to try again: ")


def _ask() -> str:
    while True:
        text = asking.secret("the token")
        try:
            token = parse("DISCORD_TOKEN", text.removeprefix("DISCORD_TOKEN="))
        except SettingsError:
            cause = "That has spaces or odd signs in it." if text else "Nothing was pasted."
        else:
            causes = (words for form, words in LOOKALIKES.items() if re.fullmatch(form, token))
            if not (cause := next(causes, "")):
                return str(token)
        say(f"{cause} The token is on the Bot page: press Reset Token, then Copy.")


def get_token(settings: Settings) -> Settings:
    if settings.token:
        if not (name := _name_of(settings)):
            say("Discord refuses the token that is saved. It may have been reset.")
        elif asking.yes(f"The saved token works, and belongs to {name}. Keep it?", usually=True):
            return settings
    say("Open Discord's developer portal, and sign in:")
    asking.show_page(PORTAL)
    asking.numbered(STEPS)
    say("If you made the application before, click it, and do only the second.")
    while not (name := _name_of(settings := replace(settings, token=_ask()))):
        say("Discord refused that token. Only the newest works: press Reset Token, then Copy.")
    env_file.save(DISCORD_TOKEN=settings.token)
    say(f"That is {name}'s token. It is saved in {ENV_FILE.resolve()}, for you alone to read.")
    return settings
