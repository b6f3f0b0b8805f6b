"""What `euchre-bot doctor` looks at. Each finding that is not OK says how to mend it."""

import time
from collections.abc import AsyncIterator, Iterator
from importlib.util import find_spec
from typing import Any

from discord.app_commands import CommandTree

from bot.art.emojis import VERSION
from bot.chat.delivery.permissions import invite_link
from bot.chat.private_api import HTTPClient
from bot.chat.widgets.faces import KEYS, emoji_name
from bot.operation import commands, contact, tunnel
from bot.operation.application import findings as portal_findings
from bot.operation.exits import CannotRun, Exit
from bot.operation.findings import FAIL, NOTE, OK, Finding
from bot.operation.restart_loops import wait_for_allowance
from bot.settings import Settings
from bot.web import probe
from db.backup import backups_of
from db.checkup import Checkup, check_up
from db.errors import StorageError

LOW_DISK = 200_000_000


async def examine(settings: Settings, tree: CommandTree[Any]) -> list[Finding]:
    findings = [Finding(NOTE, "settings", warning) for warning in settings.warnings]
    findings = findings or [Finding(OK, "settings", "All are valid.")]
    findings += [finding async for finding in card_table(settings)]
    noted = None
    try:
        state = check_up(settings.database)
    except StorageError as error:
        mend = "Point EUCHRE_DATABASE elsewhere, mend its permissions, or `euchre-bot restore` it."
        findings.append(Finding(FAIL, "database", f"{error} {mend}"))
    else:
        findings += _database(settings, state)
        noted = dict(state.notes).get(commands.NOTE)
    try:
        async with contact.logged_in(settings) as http:
            async for finding in _discord(http, settings, tree, noted):
                findings.append(finding)
    except CannotRun as error:
        subject = "token" if error.status is Exit.TOKEN else "discord"
        findings.append(Finding(FAIL, subject, str(error)))
        findings.append(Finding(NOTE, "commands", "Commands and emojis can be checked after that."))
    return findings


async def card_table(settings: Settings) -> AsyncIterator[Finding]:
    port, url = settings.web_port, settings.web_address
    if not port:
        if settings.web_url:
            yield Finding(NOTE, "web", "The card table is off: EUCHRE_WEB_PORT is not set.")
        return
    if port == settings.health_port:
        yield Finding(FAIL, "web", "EUCHRE_WEB_PORT and EUCHRE_HEALTH_PORT must differ.")
        return
    if settings.ngrok_token and not find_spec("ngrok"):
        yield Finding(FAIL, "ngrok", tunnel.NOT_INSTALLED)
    if settings.ngrok_token and not settings.web_url:
        yield Finding(FAIL, "ngrok", tunnel.NO_ADDRESS)
    elif not settings.web_url:
        yield Finding(NOTE, "web", f"Links lead to {url}. Set EUCHRE_WEB_URL for other machines.")
    elif not url.lower().startswith("https:"):
        risk = "so others on a player's network could read their cards and sign-in"
        yield Finding(NOTE, "web", f"EUCHRE_WEB_URL is not https, {risk}. See docs/setup.md.")
    try:
        free = await probe.port_is_free(settings)
    except (OSError, UnicodeError):
        mend = "Change EUCHRE_WEB_HOST to an address of this machine, or EUCHRE_WEB_PORT."
        yield Finding(FAIL, "web", f"Nothing can listen on {settings.web_host}:{port}. {mend}")
        return
    if free:
        yield Finding(OK, "web", f"Port {port} is free. Run this beside the bot to try {url}.")
    elif obstacle := await probe.obstacle(settings):
        mend = "Check the proxy and EUCHRE_WEB_URL, and that it is the bot that has the port."
        if settings.ngrok_token:
            mend = "See what ngrok says in the bot's log, and your usage on its dashboard."
        yield Finding(FAIL, "web", f"Port {port} is in use, but at {url} {obstacle}. {mend}")
    else:
        yield Finding(OK, "web", f"The card table answers at {url}.")


def _database(settings: Settings, state: Checkup) -> Iterator[Finding]:
    path = settings.database.resolve()
    if state.free_bytes < LOW_DISK + state.size:
        left = f"Only {state.free_bytes / 1e6:.0f} MB is free beside {path}."
        yield Finding(NOTE, "disk", f"{left} Free some: a full disk stops every game.")
    if not state.size:
        yield Finding(OK, "database", f"{path} will be created at the first start.")
        return
    upgrade = " The next start backs it up and upgrades it." * state.needs_upgrade
    about = f"{state.size / 1e6:.1f} MB, open tables: {state.open_tables}"
    yield Finding(OK, "database", f"{path} is intact ({about}).{upgrade}")
    if state.damaged_tables:
        games = ", ".join(map(str, state.damaged_tables))
        yield Finding(NOTE, "database", f"Set aside as damaged: game {games}. The rest are fine.")
    if not (found := backups_of(settings.database)):
        yield Finding(NOTE, "backups", "There is none yet. `euchre-bot backup` makes one.")
    elif (hours := (time.time() - found[-1].made_at) / 3600) > 2 * (settings.backup_hours or 24):
        mend = "Run `euchre-bot backup`, and check EUCHRE_BACKUP_HOURS and the log."
        yield Finding(NOTE, "backups", f"The newest is {hours:.0f} hours old. {mend}")
    else:
        yield Finding(OK, "backups", f"The newest is {found[-1].path}.")


async def _discord(
    http: HTTPClient, settings: Settings, tree: CommandTree[Any], noted: str | None
) -> AsyncIterator[Finding]:
    application = await http.application_info()
    application_id = int(application["id"])
    yield Finding(OK, "token", f"It belongs to {application['name']}.")
    yield Finding(OK, "invite", invite_link(application_id))
    for finding in portal_findings(application):
        yield finding

    gateway = await contact.find_gateway(http, settings)
    left = f"{gateway.starts_left} of today's connections are left"
    if wait_for_allowance(gateway):
        yield Finding(NOTE, "discord", f"Only {left}. See in the log why the bot keeps restarting.")
    else:
        yield Finding(OK, "discord", f"The gateway answers, and {left}.")

    if noted == commands.fingerprint(tree, await http.get_global_commands(application_id)):
        yield Finding(OK, "commands", "Discord has the current ones.")
    else:
        yield Finding(NOTE, "commands", "They are not synced. Start or restart the bot.")

    uploaded = await http.get_application_emojis(application_id)
    wanted = {emoji_name(key, VERSION) for key in KEYS}
    if missing := wanted - {emoji["name"] for emoji in uploaded["items"]}:
        lack = f"{len(missing)} of {len(wanted)} are missing, so cards show as text."
        yield Finding(NOTE, "emojis", f"{lack} Start or restart the bot, which uploads them.")
    else:
        yield Finding(OK, "emojis", f"All {len(wanted)} are uploaded.")
