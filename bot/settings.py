"""The host's settings, from the environment and `.env`. The environment wins."""

# ruff: noqa: RUF009 (each of those calls returns a `field`)

import difflib
import io
import os
import re
import sys
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any

import msgspec
from dotenv.parser import parse_stream
from yarl import URL

from euchre.files.text import text_of

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
ENV_FILE = Path(".env")
PORTAL = "https://discord.com/developers/applications"
_SETUP = r"double-click scripts\setup.cmd" if sys.platform == "win32" else "run `scripts/run setup`"
RUN_SETUP = f"{_SETUP} (or `euchre-bot setup`)"
LARGEST_FILE = 64 * 1024
LONGEST_WEB_URL = 140
_QUOTES = "\"'`“”‘’"
#: Left by copying from a web page, by joining files, or by PowerShell's `>>`, which adds UTF-16.
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a\0"))
_SHELL_PREFIX = re.compile(r"(?i)^[ \t]*(set[ \t]+|\$env:)")


class SettingsError(Exception):
    """A setting is wrong. The message says which, and never holds its value."""


def _setting(default: Any, must_be: str, tidy: Callable[[str], Any] = str, **limits: Any) -> Any:
    """`limits` are msgspec's. Text stays out of the repr: it may hold a token or a password."""
    about = {"must_be": must_be, "tidy": tidy, "limits": msgspec.Meta(**limits)}
    return field(default=default, repr="pattern" not in limits, metadata=about)


def _number(default: float, low: int, high: int, kind: str = "whole number") -> Any:
    def tidy(text: str) -> float:  # A decimal comma, unless it could be marking thousands.
        return float(re.sub(r",(?=\d\d?$)", ".", text))

    return _setting(default, f"a {kind} from {low} to {high}", tidy, ge=low, le=high)


def _url(must_be: str, pattern: str, **limits: int) -> Any:
    def tidy(text: str) -> str:
        return text.rstrip("/") if URL(text).host and URL(text).port else ""

    return _setting(None, must_be, tidy, pattern=f"(?i)^{pattern}", **limits)


def _path(text: str) -> Path:
    # A database that already lives in a folder named $HOME must not be left behind.
    text = text if Path(text).is_file() else os.path.expandvars(text)
    if not Path(text).is_file() and (text[:1] in "$%" or not os.fsencode(text)):
        raise ValueError
    return Path(text).expanduser()


@dataclass(frozen=True, slots=True)
class Settings:
    database: Path = _setting(
        Path("euchre.db"), "a path that this locale can spell, whose ~ or $NAME exists", _path
    )
    pace: float = _number(1.2, 0, 60, "number")
    #: Channel requests a second that the bot allows itself. Discord's limit is 50.
    request_rate: int = _number(45, 1, 100_000)
    token: str = _setting(
        "",
        "one word of plain letters, digits and signs; copy it again",
        lambda text: unquoted(re.sub(r"(?i)^bot\s+", "", text)).strip("<>"),
        pattern="^[!-~]+$",
    )
    log_level: str = _setting(
        "INFO",
        f"one of {', '.join(LOG_LEVELS)}",
        lambda text: re.sub("^WARN$", "WARNING", text.upper()),
        pattern=f"^({'|'.join(LOG_LEVELS)})$",
    )
    #: None for Discord's own.
    api_url: str | None = _url("an address that starts with https:// or http://", "https?://")
    gateway_url: str | None = _url("an address that starts with wss:// or ws://", "wss?://")
    #: 0 for no scheduled backups.
    backup_hours: float = _number(24, 0, 8760, "number")
    backup_keep: int = _number(7, 1, 1000)
    #: 0 for no health endpoint.
    health_port: int = _number(0, 0, 65535)
    health_host: str = _setting("127.0.0.1", "an address to listen on")
    #: What looks like a slip, but does not stop the bot.
    warnings: tuple[str, ...] = ()
    #: 0 for no card table in the browser.
    web_port: int = _number(0, 0, 65535)
    web_host: str = _setting(
        "127.0.0.1",
        "an address to listen on, such as 127.0.0.1, with no http:// or port",
        lambda text: text.strip("[]"),
        pattern=r"^([\w.-]+|[0-9a-fA-F.]*(:[0-9a-fA-F.]*){2,})$",
    )
    #: A link is this and a fragment, in a button that holds 512 characters.
    web_url: str | None = _url(
        "a short, plain address that starts with https://, such as https://euchre.example.org",
        r"https?://[^\s@?#;'\"<>\\]+$",
        max_length=LONGEST_WEB_URL,
    )
    #: With it, ngrok carries the card table at `web_url`.
    ngrok_token: str = _setting("", "ngrok's authtoken; copy it again", pattern=r"^[\w-]+$")

    @property
    def web_address(self) -> str:
        """Where players reach the card table. Without `web_url`, only from this machine."""
        return self.web_url or f"http://{local_address(self.web_host, self.web_port)}"


def local_address(host: str, port: int) -> str:
    """Where this machine reaches what listens there."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def unquoted(text: str) -> str:
    text = text.translate(INVISIBLE).strip()
    if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES:
        return text[1:-1].strip()
    return text


VARIABLES = {
    "DISCORD_TOKEN" if one.name == "token" else f"EUCHRE_{one.name.upper()}": one
    for one in fields(Settings)
    if one.metadata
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
    for number, line in enumerate(text_of(data).translate(INVISIBLE).splitlines(), 1):
        for name, value, _, faulty in parse_stream(io.StringIO(_SHELL_PREFIX.sub("", line))):
            if faulty or (name and value is None):
                raise SettingsError(
                    f"Line {number} of {path} must look like NAME=value, as in DISCORD_TOKEN=abc."
                )
            # Quoted text is taken as written: "C:\new" holds no line break.
            quoted = re.match(r"[^=]*=\s*([\"'])(.*?)\1", line)
            if name and value and (value := unquoted(quoted[2] if quoted else value)):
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


def parse(name: str, text: str) -> Any:
    """One setting's value. Raises a `SettingsError` that names the setting."""
    one = VARIABLES[name]
    kind: Any = Annotated[str if one.default is None else one.type, one.metadata["limits"]]
    try:
        return msgspec.convert(one.metadata["tidy"](unquoted(text)), kind, strict=False)
    except (ValueError, RuntimeError, OSError, msgspec.ValidationError):
        # Never the value itself: it may be a token on the wrong line.
        raise SettingsError(f"{name} must be {one.metadata['must_be']}.") from None


def load_settings(env_file: Path = ENV_FILE, forgiving: Collection[str] = ()) -> Settings:
    """An empty value counts as unset, as does a wrong one that is named in `forgiving`."""
    saved = read_env_file(env_file)
    # Quotes survive `docker run --env-file` and Windows's `set`.
    given = saved | {name: unquoted(text) for name, text in os.environ.items() if unquoted(text)}
    values, slips = {}, _slips(given, saved, env_file)
    for name, one in VARIABLES.items():
        try:
            if name in given:
                values[one.name] = parse(name, given[name])
        except SettingsError as error:
            if name not in forgiving:
                raise
            slips.append(str(error))
    return Settings(**values, warnings=tuple(slips))
