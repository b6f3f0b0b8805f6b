"""The host's settings, from the environment and `.env`. The environment wins."""

import difflib
import io
import math
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream

from euchre.files.lines import text_in

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
HOW_TO_GET_A_TOKEN = (
    "Create an application at https://discord.com/developers/applications, press Reset Token on "
    "its Bot page, and save the line DISCORD_TOKEN=<the token> in a file named .env"
)
LARGEST_FILE = 64 * 1024
LONGEST_WEB_URL = 140
_QUOTES = "\"'`“”‘’"
#: Left by copying from a web page, by joining files, or by PowerShell's `>>`, which adds UTF-16.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a\0"))
_SHELL_PREFIX = re.compile(r"(?i)^[ \t]*(set[ \t]+|\$env:)")


class SettingsError(Exception):
    """A setting is wrong. The message says which, and never holds its value."""


@dataclass(frozen=True, slots=True)
class Settings:
    database: Path = Path("euchre.db")
    pace: float = 1.2
    #: Channel requests a second that the bot allows itself. Discord's limit is 50.
    request_rate: int = 45
    token: str = field(default="", repr=False)
    log_level: str = "INFO"
    #: None for Discord's own. A proxy's address may hold a password.
    api_url: str | None = field(default=None, repr=False)
    gateway_url: str | None = field(default=None, repr=False)
    #: 0 for no scheduled backups.
    backup_hours: float = 24
    backup_keep: int = 7
    #: 0 for no health endpoint.
    health_port: int = 0
    health_host: str = "127.0.0.1"
    #: What looks like a slip, but does not stop the bot.
    warnings: tuple[str, ...] = ()
    #: 0 for no card table in the browser.
    web_port: int = 0
    web_host: str = "127.0.0.1"
    web_url: str | None = None

    @property
    def web_address(self) -> str:
        """Where players reach the card table. Without `web_url`, only from this machine."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.web_host, self.web_host)
        return self.web_url or f"http://{f'[{host}]' if ':' in host else host}:{self.web_port}"


def unquoted(text: str) -> str:
    text = text.translate(_INVISIBLE).strip()
    if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES:
        return text[1:-1].strip()
    return text


def _token(text: str) -> str:
    token = unquoted(re.sub(r"(?i)^bot\s+", "", text)).strip("<>")
    if not re.fullmatch(r"[!-~]+", token):
        raise ValueError("one word of plain letters, digits and signs; copy it again")
    return token


def _number(low: float, high: float, kind: type = float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            # A decimal comma, unless it could be marking thousands.
            value = float(re.sub(r",(?=\d\d?$)", ".", text))
        except ValueError:
            value = math.nan
        if not low <= value <= high or kind(value) != value:
            raise ValueError(f"a {'whole ' * (kind is int)}number from {low} to {high}")
        return int(value) if kind is int else value

    return parse


def _url(*schemes: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        try:
            parts = urlsplit(text)
            if parts.scheme in schemes and parts.hostname and parts.port != 0:
                return text.rstrip("/")
        except ValueError:
            pass
        raise ValueError(f"an address that starts with {schemes[0]}:// or {schemes[1]}://")

    return parse


def _web_url(text: str) -> str:
    url = _url("https", "http")(text)
    # A link is this and a fragment, in a button that holds 512 characters.
    if re.search(r"[\s@?#;'\"<>\\]", url) or len(url) > LONGEST_WEB_URL:
        raise ValueError("a short, plain address such as https://euchre.example.org")
    return url


def _host(text: str) -> str:
    if not re.fullmatch(r"[\w.-]+|\[?[0-9a-fA-F.]*(:[0-9a-fA-F.]*){2,}\]?", text):
        raise ValueError("an address to listen on, such as 127.0.0.1, with no http:// or port")
    return text.strip("[]")


def _log_level(text: str) -> str:
    level = "WARNING" if text.upper() == "WARN" else text.upper()
    if level not in LOG_LEVELS:
        raise ValueError(f"one of {', '.join(LOG_LEVELS)}")
    return level


def _path(text: str) -> Path:
    try:
        os.fsencode(text)
        return Path(text).expanduser()
    except UnicodeError:
        raise ValueError("a path that this system's locale can spell") from None
    except RuntimeError:
        raise ValueError("a path whose home folder exists") from None


#: Each variable's field, and its reader. A reader's ValueError says what the value must be.
VARIABLES: dict[str, tuple[str, Callable[[str], object]]] = {
    "DISCORD_TOKEN": ("token", _token),
    "EUCHRE_DATABASE": ("database", _path),
    "EUCHRE_PACE": ("pace", _number(0, 60)),
    "EUCHRE_LOG_LEVEL": ("log_level", _log_level),
    "EUCHRE_BACKUP_HOURS": ("backup_hours", _number(0, 8760)),
    "EUCHRE_BACKUP_KEEP": ("backup_keep", _number(1, 1000, int)),
    "EUCHRE_HEALTH_PORT": ("health_port", _number(0, 65535, int)),
    "EUCHRE_HEALTH_HOST": ("health_host", str),
    "EUCHRE_WEB_PORT": ("web_port", _number(0, 65535, int)),
    "EUCHRE_WEB_HOST": ("web_host", _host),
    "EUCHRE_WEB_URL": ("web_url", _web_url),
    "EUCHRE_REQUEST_RATE": ("request_rate", _number(1, 100_000, int)),
    "EUCHRE_API_URL": ("api_url", _url("https", "http")),
    "EUCHRE_GATEWAY_URL": ("gateway_url", _url("wss", "ws")),
}


def read_env_file(path: Path) -> dict[str, str]:
    """The names, in capitals, that have a value. No file is an empty one."""
    # Some people name their virtual environment .env.
    if not path.exists() or path.is_dir():
        return {}
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise SettingsError(f"{path} is over 64 KB, so it is not a settings file.")
    values = {}
    for number, line in enumerate(text_in([data]).read().translate(_INVISIBLE).splitlines(), 1):
        # Backslashes are hidden from the parser: "C:\new" is a Windows path, not an escape.
        line = _SHELL_PREFIX.sub("", line).replace("\\", "\0")
        for name, value, _, error_found in parse_stream(io.StringIO(line)):
            if error_found or (name and value is None):
                raise SettingsError(
                    f"Line {number} of {path} must look like NAME=value, as in DISCORD_TOKEN=abc."
                )
            if name and value and (value := unquoted(value.replace("\0", "\\"))):
                values[name.upper()] = value
    return values


def _slips(given: Mapping[str, str], saved: Mapping[str, str], env_file: Path) -> list[str]:
    slips = []
    for name in sorted(given.keys() - VARIABLES.keys()):
        # A name in the file could be anything, even a pasted token, so only likely ones are shown.
        if name.startswith("EUCHRE_") or (name in saved and name.endswith("TOKEN")):
            close = difflib.get_close_matches(name, VARIABLES, n=1, cutoff=0.5)
            slips.append(f"{name} is not a setting." + "".join(f" Is it {c}?" for c in close))
    if saved.get("DISCORD_TOKEN") not in (None, given.get("DISCORD_TOKEN")):
        slips.append(f"DISCORD_TOKEN in the environment overrides the one in {env_file}.")
    if not env_file.exists():
        for misnamed in (env_file.with_name(".env.txt"), env_file.with_name("env.txt")):
            if misnamed.exists():
                slips.append(f"{misnamed} is not read: rename it to {env_file.name}.")
    return slips


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """Raises a `SettingsError` that names the setting. An empty value counts as unset."""
    saved = read_env_file(env_file)
    # Quotes survive `docker run --env-file` and Windows's `set`.
    given = saved | {name: unquoted(text) for name, text in os.environ.items() if unquoted(text)}
    values: dict[str, Any] = {}
    for name, (key, parse) in VARIABLES.items():
        if name in given:
            try:
                values[key] = parse(given[name])
            except ValueError as error:
                # Never the value itself: it may be a token on the wrong line.
                raise SettingsError(f"{name} must be {error}.") from None
    return Settings(**values, warnings=tuple(_slips(given, saved, env_file)))
