"""Step 2: the application's settings."""

import asyncio

import discord

from bot.cli.setup import asking
from bot.cli.setup.asking import say
from bot.cli.setup.bot_token import application_of
from bot.operation import contact
from bot.operation.application import Application, lacks, obstacles, who_can_invite
from bot.settings import PORTAL, Settings


async def _mend(settings: Settings) -> Application:
    """One at a time, so that a refusal costs only its own, and believing only what comes back."""
    async with contact.logged_in(settings) as http:
        application = await http.application_info()
        if not (found := lacks(application)):
            say("There is nothing to change.")
        for lack in found:
            refusal = "Discord did not change that."
            if lack.wrong in _wrongs(application):
                try:
                    application = await http.edit_application_info(reason=None, payload=lack.edit)
                except discord.HTTPException as error:
                    refusal = f"Discord refused to change that ({error.status} {error.text})."
            if lack.wrong in _wrongs(application):
                say(f"{lack.wrong} {refusal} You can, in the portal.", "  ! ")
            else:
                say(lack.mended, "  + ")
        return application


def _wrongs(application: Application) -> list[str]:
    return [lack.wrong for lack in lacks(application)]


def set_application(settings: Settings) -> int:
    """Returns its id."""
    application = asyncio.run(_mend(settings))
    while found := list(obstacles(application)):
        for finding in found:
            say(finding.words, "  ! ")
        asking.show_page(f"{PORTAL}/{application['id']}")
        input("Save the change there, then press Enter: ")
        application = asyncio.run(application_of(settings))
    say(who_can_invite(application))
    return int(application["id"])
