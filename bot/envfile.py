"""Reading `.env` as editors and shells really save it."""

import codecs
import io
import re
from pathlib import Path

from dotenv.parser import parse_stream

LARGEST = 64 * 1024
_QUOTES = "\"'`“”‘’"
#: Left by copying from a web page, or by joining files.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_SHELL_PREFIX = re.compile(r"(?im)^[ \t]*(set[ \t]+|\$env:)")


class SettingsError(Exception):
    """A setting is wrong. The message says which, and never holds its value."""


def unquoted(text: str) -> str:
    text = text.translate(_INVISIBLE).strip()
    if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES:
        return text[1:-1].strip()
    return text


def _decode(data: bytes) -> str:
    # PowerShell's `>` writes UTF-16, and its `>>` adds UTF-16 to a file that was not.
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    data = data.replace(b"\0", b"")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def read_env_file(path: Path) -> dict[str, str]:
    """The names, in capitals, that have a value. No file is an empty one."""
    # Some people name their virtual environment .env.
    if not path.exists() or path.is_dir():
        return {}
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > LARGEST:
        raise SettingsError(f"{path} is over {LARGEST // 1024} KB, so it is not a settings file.")
    text = "\n".join(_decode(data).translate(_INVISIBLE).splitlines())
    # Backslashes are hidden from the parser: "C:\new" is a Windows path, not an escape.
    text = _SHELL_PREFIX.sub("", text).replace("\\", "\0")
    values = {}
    for binding in parse_stream(io.StringIO(text)):
        source = binding.original.string
        if (
            binding.error
            or (binding.key and binding.value is None)
            or "\n" in (binding.value or "")
        ):
            line = binding.original.line + source[: -len(source.lstrip())].count("\n")
            raise SettingsError(
                f"Line {line} of {path} must look like NAME=value, as in DISCORD_TOKEN=abc."
            )
        value = unquoted((binding.value or "").replace("\0", "\\"))
        if binding.key and value and not re.search(r"^[^=]*=\s+#", source):
            values[binding.key.upper()] = value
    return values
