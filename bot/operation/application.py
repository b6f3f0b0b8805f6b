"""The application's settings in Discord's portal: what is amiss, and what a token can mend."""

import base64
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from bot.art.icon import draw_icon
from bot.chat.delivery.permissions import PERMISSIONS
from bot.operation.findings import FAIL, NOTE, OK, Finding
from bot.settings import RUN_SETUP

#: As Discord sends it.
Application = Mapping[str, Any]

GUILD_INSTALL, USER_INSTALL = "0", "1"
SCOPES = {"applications.commands", "bot"}
DESCRIPTION = (
    "Euchre with friends, or against computers. Type /euchre start, then tap your cards. "
    "New to the game? /euchre learn"
)


class Lack(NamedTuple):
    wrong: str
    #: The fields that mend it, and what to say once they have.
    edit: dict[str, Any]
    mended: str


def lacks(application: Application) -> list[Lack]:
    """Scopes and permissions that the host has added are kept."""
    contexts = application.get("integration_types_config") or {}
    given = (contexts.get(GUILD_INSTALL) or {}).get("oauth2_install_params") or {}
    scopes, permissions = set(given.get("scopes", ())), int(given.get("permissions", 0))
    wanted = {
        "scopes": sorted(scopes | SCOPES),
        "permissions": str(permissions | PERMISSIONS.value),
    }
    install: dict[str, Any] = {
        "integration_types_config": {GUILD_INSTALL: {"oauth2_install_params": wanted}}
    }
    if application.get("install_params"):  # Set where there is none, it would add a button.
        install["install_params"] = wanted

    found = []
    if SCOPES - scopes:
        wrong = "Add App lacks the scope bot, so a server would get commands but no table."
        found.append(Lack(wrong, install, "Add App now brings the bot, with its commands."))
    if PERMISSIONS.value & ~permissions:
        wrong = "Add App does not ask for every permission that games need."
        found.append(Lack(wrong, install, "Add App now asks for the permissions that games need."))
    if USER_INSTALL in contexts:
        wrong = "User Install is on, and people who pick it get no table."
        found.append(Lack(wrong, install, "User Install is now off: a game needs a server."))
    if not application["description"]:
        edit = {"description": DESCRIPTION}
        found.append(Lack("It has no description.", edit, "It now has a description."))
    if not application["icon"]:
        edit = {"icon": f"data:image/png;base64,{base64.b64encode(draw_icon()).decode()}"}
        found.append(Lack("It has no icon.", edit, "It now has an icon."))
    return found


def obstacles(application: Application) -> Iterator[Finding]:
    """What stops the bot working, and is for the host to change."""
    if application.get("interactions_endpoint_url"):
        mend = "Clear Interactions Endpoint URL on the application's General Information page."
        yield Finding(FAIL, "discord", f"Commands and clicks are sent elsewhere. {mend}")
    if application["bot_require_code_grant"]:
        mend = "Turn off Requires OAuth2 Code Grant on the application's Bot page."
        yield Finding(FAIL, "invite", f"The invite link will not work yet. {mend}")


def who_can_invite(application: Application) -> str:
    if application["bot_public"]:
        return (
            "Anyone can invite it to a server that they manage. To stop that, set Install Link to "
            "None on its Installation page, then turn off Public Bot on its Bot page."
        )
    owner = "the application's team" if application.get("team") else "the application's owner"
    return f"Only {owner} can invite it, since Public Bot is off."


def findings(application: Application) -> Iterator[Finding]:
    yield Finding(OK, "invite", who_can_invite(application))
    yield from obstacles(application)
    if wrong := [lack.wrong for lack in lacks(application)]:
        yield from (Finding(NOTE, "portal", words) for words in wrong)
        yield Finding(NOTE, "portal", f"To mend that, {RUN_SETUP}.")
    else:
        yield Finding(OK, "portal", "It installs to servers only, with the right permissions.")
