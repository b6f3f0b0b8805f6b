"""Step 4: the card table in the browser, and an address that players can reach."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec

from bot.cli.setup import asking, env_file
from bot.cli.setup.asking import say
from bot.operation import tunnel
from bot.settings import Settings, SettingsError, local_address, parse
from bot.web import probe

FIRST_PORT = 8000
AUTHTOKEN_PAGE = "https://dashboard.ngrok.com/get-started/your-authtoken"
ABOUT = (
    "The card table shows the same games in a browser, and lets in guests who have no Discord "
    "account. Games in Discord work without it. It needs an address that players can reach."
)
WAYS = (
    "Through ngrok: a free account gives a fixed address, with no domain or open port",
    "At an https address of your own, which you point at this computer",
)
ABOUT_NGROK = (
    "ngrok, a company, then carries the card table's traffic and could read it, cards included. "
    "Its free plan allows 1 GB and 20,000 requests a month, and shows each browser a warning page "
    "on its first visit. If the tunnel fails or runs out, games in Discord go on."
)


def _port(settings: Settings) -> int:
    if settings.web_port:
        return settings.web_port
    for port in range(FIRST_PORT, FIRST_PORT + 100):
        with suppress(OSError, UnicodeError):
            free = asyncio.run(probe.port_is_free(replace(settings, web_port=port)))
            if free and port != settings.health_port:
                return port
    raise SettingsError(f"Nothing can listen on {settings.web_host}. Change EUCHRE_WEB_HOST.")


def _ask_address(example: str) -> str:
    while text := input(f"The address, such as {example} (Enter to go back): ").strip():
        try:
            url = str(parse("EUCHRE_WEB_URL", text if "://" in text else f"https://{text}"))
        except SettingsError:
            say("That is not a plain web address: it has a space, ?, # or @, or is very long.")
            continue
        if not url.lower().startswith("https:"):
            say("Without https, others on a player's network could read their cards.")
        elif "." not in url:
            say("That has no domain, such as example.org, so players could not reach it.")
        else:
            return url
    return ""


def _own_address(settings: Settings) -> bool:
    if url := _ask_address("euchre.example.org"):
        port = _port(settings)
        env_file.save(EUCHRE_WEB_PORT=port, EUCHRE_WEB_URL=url, EUCHRE_NGROK_TOKEN="")
        inside = local_address(settings.web_host, port)
        say(f"Saved. Have your proxy pass {url} to {inside}, as docs/setup.md shows.")
    return bool(url)


async def _try_tunnel(token: str, url: str | None) -> str:
    """Returns its address, or says why there is none."""
    try:
        async with tunnel.listening(token, url) as listener:
            return listener.url()
    except tunnel.TunnelError as error:
        say(str(error))
        return ""


def _ask_authtoken() -> str:
    """The page also offers whole commands to copy, which end in it."""
    while words := asking.secret("the authtoken").split():
        try:
            token = str(parse("EUCHRE_NGROK_TOKEN", words[-1]))
        except SettingsError:
            say("That is not an authtoken, which has only letters, digits and _. Copy it again.")
        else:
            return token
    return ""


def _through_ngrok(settings: Settings) -> bool:
    if not find_spec("ngrok"):
        say(tunnel.NOT_INSTALLED)
        return False
    say(ABOUT_NGROK)
    say("Sign up or sign in here, and press Copy beside Your Authtoken. Enter alone goes back.")
    asking.show_page(AUTHTOKEN_PAGE)
    while token := _ask_authtoken():
        if not (url := asyncio.run(_try_tunnel(token, None))):
            continue
        # The bot will ask for it by name, which works only for an address that is the account's.
        while url and not asyncio.run(_try_tunnel(token, url)):
            say("That address is not yours to keep. Yours is under Domains on ngrok's dashboard.")
            url = _ask_address("name.ngrok-free.dev")
        if url:
            port = _port(settings)
            env_file.save(EUCHRE_WEB_PORT=port, EUCHRE_WEB_URL=url, EUCHRE_NGROK_TOKEN=token)
            say(f"Saved. Whenever the bot runs, the card table is at {url}")
        return bool(url)
    return False


def offer_card_table(settings: Settings) -> None:
    if settings.web_port:
        say(f"The card table is on, at {settings.web_address}")
        if asking.yes("Keep it so?", usually=True):
            return
    else:
        say(ABOUT)
    ways = (*WAYS, "Turn it off") if settings.web_port else WAYS
    while (way := asking.pick("Which way?", ways)) is not None:
        if way == len(WAYS):
            env_file.save(EUCHRE_WEB_PORT="", EUCHRE_WEB_URL="", EUCHRE_NGROK_TOKEN="")
            say("The card table is off.")
            return
        if (_through_ngrok, _own_address)[way](settings):
            return
